"""Scenery in words, for the narration and the handout."""

from tidewar.engine.events.standard import place
from tidewar.engine.space.scenery import Scenery
from tidewar.records.format import Scenery as RecordedScenery

MOST_PIECES = 30
"""How many pieces of scenery are described. Any more are only counted."""


def extent(piece: Scenery | RecordedScenery) -> str:
    """The corners of the box that holds it."""
    xs, ys = zip(*piece.points or [(0, 0)], strict=True)
    return f"{place((min(xs), min(ys)))} to {place((max(xs), max(ys)))}"


def effects(piece: Scenery | RecordedScenery) -> str:
    """What it does to moves and shots."""
    found = []
    if piece.layers:
        shots = "but is low enough to shoot over" if piece.low else "and fire"
        found.append(f"blocks moves ({', '.join(piece.layers)}) {shots}")
    if piece.slows > 1:
        found.append(f"each inch in it costs {piece.slows:g}")
    return "; ".join(found) or "has no effect"
