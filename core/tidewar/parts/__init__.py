"""Parts that any ruleset can use: two helms, a hull with systems, and direct fire."""

from tidewar.parts.craft import Craft, Steering
from tidewar.parts.free import ChooseMove, FreeHelm, Move
from tidewar.parts.gunnery import Fire, Guns, Mount, OpenFire, shots_ordered
from tidewar.parts.guns import Aim, Gun, SalvoFired
from tidewar.parts.hull import (
    ARMOUR,
    CREW,
    DRIVE,
    Hull,
    HullDamaged,
    Hulled,
    Systems,
    ThresholdChecked,
    crew_sheet,
    harm_as_fields,
    lose_system,
    restore_system,
    systems_sheet,
    tell_position,
    thrust_left,
)
from tidewar.parts.mending import MendSystems, Repair, RepairTried
from tidewar.parts.moves import modified_run
from tidewar.parts.thrust import POINT, Handling, Helm, WriteHelm, WrittenHelm, helm_fault, plot

__all__ = [
    "ARMOUR",
    "CREW",
    "DRIVE",
    "POINT",
    "Aim",
    "ChooseMove",
    "Craft",
    "Fire",
    "FreeHelm",
    "Gun",
    "Guns",
    "Handling",
    "Helm",
    "Hull",
    "HullDamaged",
    "Hulled",
    "MendSystems",
    "Mount",
    "Move",
    "OpenFire",
    "Repair",
    "RepairTried",
    "SalvoFired",
    "Steering",
    "Systems",
    "ThresholdChecked",
    "WriteHelm",
    "WrittenHelm",
    "crew_sheet",
    "harm_as_fields",
    "helm_fault",
    "lose_system",
    "modified_run",
    "plot",
    "restore_system",
    "shots_ordered",
    "systems_sheet",
    "tell_position",
    "thrust_left",
]
