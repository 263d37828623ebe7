"""What any ruleset's captains share."""

from tidewar.captains.kit import foes, is_foe, prize, threats
from tidewar.captains.outlook import Outlook
from tidewar.captains.ties import TIE, least, rounded
from tidewar.engine.ecs.components import HOSTILE, PRIZE, PROTECTED
from tidewar.engine.space.routes import Route, route

__all__ = [
    "HOSTILE",
    "PRIZE",
    "PROTECTED",
    "TIE",
    "Outlook",
    "Route",
    "foes",
    "is_foe",
    "least",
    "prize",
    "rounded",
    "route",
    "threats",
]
