"""What any ruleset's captains share."""

from tidewar.captains.default.tactic import by_default
from tidewar.captains.kit import foes, is_foe, prize, threats
from tidewar.captains.ordnance import GUIDED, Hazard, hazards, peril
from tidewar.captains.outlook import Outlook
from tidewar.captains.perception import (
    CROWD,
    danger,
    far_foe,
    foes_near,
    points_left,
    prizes,
    quarry,
    rating,
    stake,
    weapons_against,
)
from tidewar.captains.room import Escape, clearance, sea_room, waters
from tidewar.captains.ties import TIE, least, rounded
from tidewar.engine.ecs.components import HOSTILE, PRIZE, PROTECTED
from tidewar.engine.space.routes import Route, route

__all__ = [
    "CROWD",
    "GUIDED",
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
    "far_foe",
    "foes",
    "foes_near",
    "hazards",
    "is_foe",
    "least",
    "peril",
    "points_left",
    "prize",
    "prizes",
    "quarry",
    "rating",
    "rounded",
    "route",
    "sea_room",
    "stake",
    "threats",
    "waters",
    "weapons_against",
]
