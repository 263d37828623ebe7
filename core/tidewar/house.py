"""Our house rules for any ruleset, and how a plugin declares its own."""

from tidewar.engine.house.arrivals import Arrived, Delayed
from tidewar.engine.house.destroy import Destroy
from tidewar.engine.house.retreat import Retreating
from tidewar.engine.house.stuns import ActionLost, Stunned
from tidewar.engine.house.zone import Zone, ZoneScored, ZoneScores
from tidewar.rulebook.readings import Reading

__all__ = [
    "ActionLost",
    "Arrived",
    "Delayed",
    "Destroy",
    "Reading",
    "Retreating",
    "Stunned",
    "Zone",
    "ZoneScored",
    "ZoneScores",
]
