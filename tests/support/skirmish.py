"""The smallest battle that the engine's tests need."""

from tests.support import rafts
from tidewar import testing


def two_rafts(*plugins, count=1, **keywords):
    fleets = {
        side: testing.unit("rafts.raft", side.title(), count=count) for side in ("west", "east")
    }
    return testing.battle(plugins=[rafts, *plugins], **fleets, **keywords)
