"""What any ruleset's captains share."""

from tidewar.captains.default.tactic import by_default
from tidewar.captains.kit import foes, is_foe, prize, threats
from tidewar.captains.ordnance import Hazard, hazards
from tidewar.captains.outlook import Outlook
from tidewar.captains.perception import (
    danger,
    foes_near,
    points_left,
    quarry,
    rating,
    weapons_against,
)
from tidewar.captains.room import Escape, clearance, sea_room
from tidewar.captains.ties import TIE, least, rounded
from tidewar.engine.ecs.components import HOSTILE, PRIZE, PROTECTED
from tidewar.engine.space.routes import Route, route

__all__ = [
    "HOSTILE",
    "PRIZE",
    "PROTECTED",
    "TIE",
    "Escape",
    "Hazard",
    "Outlook",
    "Route",
    "by_default",
    "clearance",
    "danger",
    "foes",
    "foes_near",
    "hazards",
    "is_foe",
    "least",
    "points_left",
    "prize",
    "quarry",
    "rating",
    "rounded",
    "route",
    "sea_room",
    "threats",
    "weapons_against",
]
