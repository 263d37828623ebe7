"""The objectives, components and events of our house rules for any ruleset."""

from tidewar.engine.house.arrivals import Arrived, Delayed
from tidewar.engine.house.destroy import Destroy
from tidewar.engine.house.retreat import Retreating
from tidewar.engine.house.stuns import ActionLost, Stunned
from tidewar.engine.house.zone import Zone, ZoneScored, ZoneScores

__all__ = [
    "ActionLost",
    "Arrived",
    "Delayed",
    "Destroy",
    "Retreating",
    "Stunned",
    "Zone",
    "ZoneScored",
    "ZoneScores",
]
