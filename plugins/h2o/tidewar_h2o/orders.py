"""Every order of H2O, for captains and plugins. Each is defined beside its rule."""

from tidewar_h2o.rules.actions import ChooseActions, CrewAction, Look, ShipAction
from tidewar_h2o.rules.crew.attacks import Attack
from tidewar_h2o.rules.crew.boarding import Board, Return
from tidewar_h2o.rules.crew.jobs import Dash, Sail, Shred
from tidewar_h2o.rules.gunnery import CrewGun, Fire
from tidewar_h2o.rules.handling import Dodge, HardTurn, Surge, TrickTurn, Turn
from tidewar_h2o.rules.repairs import Repair
from tidewar_h2o.rules.sailing import Move

__all__ = [
    "Attack",
    "Board",
    "ChooseActions",
    "CrewAction",
    "CrewGun",
    "Dash",
    "Dodge",
    "Fire",
    "HardTurn",
    "Look",
    "Move",
    "Repair",
    "Return",
    "Sail",
    "ShipAction",
    "Shred",
    "Surge",
    "TrickTurn",
    "Turn",
]

ORDERS = (
    *(Move, Sail, Shred, Dash, Turn, TrickTurn, HardTurn, Surge, Dodge),
    *(Fire, CrewGun, Repair, Attack, Board, Return, Look),
)
"""As they are listed to a player."""
