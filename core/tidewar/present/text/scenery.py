"""Scenery in words, for the narration and the handout."""

from math import dist
from statistics import fmean

from tidewar.engine.events.standard import place
from tidewar.engine.space.scenery import Scenery
from tidewar.records.format import Scenery as RecordedScenery

MOST_PIECES = 30
"""How many pieces of scenery are described. Any more are only counted."""


def extent(piece: Scenery | RecordedScenery, most_corners: int = 0) -> str:
    """A circle's centre and radius, or its corners if it has few, or else the box that holds it."""
    points = piece.points or ((0, 0),)
    xs, ys = zip(*points, strict=True)
    centre = fmean(xs), fmean(ys)
    radii = [dist(centre, point) for point in points]
    if len(points) >= 12 and max(radii) - min(radii) < 0.01:
        return f'centre {place(centre)}, radius {round(radii[0], 2):g}"'
    if len(points) <= most_corners:
        return f"corners {', '.join(map(place, points))}"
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
