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
    "Craft",
    "Steering",
    "ChooseMove",
    "FreeHelm",
    "Move",
    "Fire",
    "Guns",
    "Mount",
    "OpenFire",
    "shots_ordered",
    "Aim",
    "Gun",
    "SalvoFired",
    "ARMOUR",
    "CREW",
    "DRIVE",
    "Hull",
    "HullDamaged",
    "Hulled",
    "Systems",
    "ThresholdChecked",
    "crew_sheet",
    "harm_as_fields",
    "lose_system",
    "restore_system",
    "systems_sheet",
    "tell_position",
    "thrust_left",
    "MendSystems",
    "Repair",
    "RepairTried",
    "modified_run",
    "POINT",
    "Handling",
    "Helm",
    "WriteHelm",
    "WrittenHelm",
    "helm_fault",
    "plot",
]
