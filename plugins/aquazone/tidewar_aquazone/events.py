"""Every AquaZone event. Each is defined beside its rule."""

from tidewar_aquazone.objectives.stingray import StingrayMoved
from tidewar_aquazone.rules.damage import (
    DamageRolled,
    HullDamaged,
    PointsExchanged,
    ThresholdChecked,
)
from tidewar_aquazone.rules.guided import MissileExploded
from tidewar_aquazone.rules.missiles import MissileLaunched, MissileSpent
from tidewar_aquazone.rules.rams import RamFellShort, RamTried
from tidewar_aquazone.rules.repairs import RepairTried
from tidewar_aquazone.rules.seekers import DetonationRolled, SeekerSearched
from tidewar_aquazone.rules.tubes import TubeLoaded

__all__ = [
    "DamageRolled",
    "DetonationRolled",
    "HullDamaged",
    "MissileExploded",
    "MissileLaunched",
    "MissileSpent",
    "PointsExchanged",
    "RamFellShort",
    "RamTried",
    "RepairTried",
    "SeekerSearched",
    "StingrayMoved",
    "ThresholdChecked",
    "TubeLoaded",
]
