"""Every event of H2O, for listeners and statistics. Each is defined beside its rule."""

from tidewar_h2o.objectives.race import BuoyRounded
from tidewar_h2o.rules.crew.attacks import PunkAttacked
from tidewar_h2o.rules.crew.boarding import Boarded
from tidewar_h2o.rules.crew.fates import FateMet
from tidewar_h2o.rules.crew.jobs import Dashed, SailWorked, Shredded
from tidewar_h2o.rules.crew.wounds import BoardersLeft, PunkHurt, ShipTaken
from tidewar_h2o.rules.damage import CritRolled, FubarRolled, HullDamaged
from tidewar_h2o.rules.gunnery import ShotFired
from tidewar_h2o.rules.handling import HandlingTested
from tidewar_h2o.rules.megdapus import MegdapusAttacked, MegdapusHurt, MegdapusSurfaced
from tidewar_h2o.rules.repairs import RepairTried
from tidewar_h2o.rules.rounds import FlagHoisted, InitiativeRolled
from tidewar_h2o.rules.sailing import Blocked
from tidewar_h2o.rules.weather import WeatherSet, WindSet

__all__ = [
    "Blocked",
    "Boarded",
    "BoardersLeft",
    "BuoyRounded",
    "CritRolled",
    "Dashed",
    "FateMet",
    "FlagHoisted",
    "FubarRolled",
    "HandlingTested",
    "HullDamaged",
    "InitiativeRolled",
    "MegdapusAttacked",
    "MegdapusHurt",
    "MegdapusSurfaced",
    "PunkAttacked",
    "PunkHurt",
    "RepairTried",
    "SailWorked",
    "ShipTaken",
    "ShotFired",
    "Shredded",
    "WeatherSet",
    "WindSet",
]
