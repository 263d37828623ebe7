"""Every AquaZone order. Each is defined beside its rule."""

from tidewar_aquazone.decisions import InFlight
from tidewar_aquazone.rules.firing import Fire
from tidewar_aquazone.rules.guided import Steer
from tidewar_aquazone.rules.movement import Helm
from tidewar_aquazone.rules.rams import Ram
from tidewar_aquazone.rules.repairs import Repair
from tidewar_aquazone.rules.tubes import Load, Unload

__all__ = ["Fire", "Helm", "InFlight", "Load", "Ram", "Repair", "Steer", "Unload"]
