"""Turn arcs, hulls and scenery."""

from tidewar.engine.space.arcs import TurnArc
from tidewar.engine.space.hulls import Footprint, alongside, clear_run
from tidewar.engine.space.sea import Edge, Scenery

__all__ = ["Edge", "Footprint", "Scenery", "TurnArc", "alongside", "clear_run"]
