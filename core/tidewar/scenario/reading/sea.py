"""Reads `[sea]`: the table and its scenery."""

import shapely

from tidewar.base import limits
from tidewar.engine.space.geometry import Point, ahead
from tidewar.engine.space.sea import Layer, Scenery, Sea
from tidewar.scenario.reading.keys import SceneryKeys, SeaKeys
from tidewar.scenario.reading.reader import Reader

_WATER: tuple[Layer, ...] = ("surface", "shallow", "deep")
_ROUND_STEP = 5
"""Degrees between the corners of round scenery, which leaves its rim within 0.1% of true."""


def read_sea(section: object, reader: Reader) -> tuple[Sea, SeaKeys]:
    """The sea, and its keys, which also list the units on no side."""
    keys = reader.section(SeaKeys, section, "sea")
    if len(keys.scenery) > limits.SCENERY:
        reader.error("sea.scenery", f"a table is limited to {limits.SCENERY:,} pieces")
    table, scenery, corners = shapely.box(0, 0, keys.width, keys.height), [], 0
    for number, entry in enumerate(keys.scenery[: limits.SCENERY], 1):
        place = f"sea.scenery.{number}"
        given = reader.strict(SceneryKeys, entry, place)
        if given is None or not (points := _corners(given, place, reader)):
            continue
        if (corners := corners + len(given.points)) > limits.CORNERS:
            most = f"a table's scenery is limited to {limits.CORNERS:,} corners in all"
            reader.error(f"{place}.points", f"{most}. Draw it with fewer")
            break
        if piece := _piece(given, points, place, reader):
            if not piece.outline.intersects(table):
                key, shape = ("points", "polygon") if given.points else ("centre", "circle")
                reader.warn(f"{place}.{key}", f"the {shape} lies wholly off the table")
            scenery.append(piece)
    return Sea(keys.width, keys.height, keys.edges, tuple(scenery), keys.clear_corners), keys


def _corners(given: SceneryKeys, place: str, reader: Reader) -> tuple[Point, ...]:
    """Those listed, or those of a circle. None, if it is not one or the other."""
    centre, radius = given.centre, given.radius
    if given.points and centre is None and radius is None:
        return given.points
    if not given.points and centre is not None and radius is not None:
        return tuple(ahead(centre, heading, radius) for heading in range(0, 360, _ROUND_STEP))
    reader.error(place, "needs either `points`, or both `centre` and `radius`")
    return ()


def _piece(
    given: SceneryKeys, points: tuple[Point, ...], place: str, reader: Reader
) -> Scenery | None:
    # Slow ground that blocked every layer could never be entered.
    usual = () if "slows" in given.model_fields_set else _WATER
    layers = usual if given.layers is None else given.layers
    piece = Scenery(given.name, points, layers, given.low, given.slows)
    if not piece.outline.is_valid:
        fix = "List its corners in order round the outside"
        reader.error(f"{place}.points", f"the polygon crosses itself or has no area. {fix}")
        return None
    if given.slows > 1 and not any(map(piece.slows_in, _WATER)):
        reader.warn(f"{place}.slows", "has no effect, as `layers` blocks all the water there")
    return piece
