"""Reads `[sea]`: the table and its scenery."""

import shapely

from tidewar.base import limits
from tidewar.engine.space.sea import Scenery, Sea
from tidewar.scenario.reading.keys import SceneryKeys, SeaKeys
from tidewar.scenario.reading.reader import Reader


def read_sea(section: object, reader: Reader) -> tuple[Sea, SeaKeys]:
    """The sea, and its keys, which also list the units on no side."""
    keys = reader.lenient(SeaKeys, reader.known(section, "sea", SeaKeys.model_fields), "sea")
    if len(keys.scenery) > limits.SCENERY:
        reader.error("sea.scenery", f"a table is limited to {limits.SCENERY:,} pieces")
    table, scenery = shapely.box(0, 0, keys.width, keys.height), []
    for number, entry in enumerate(keys.scenery[: limits.SCENERY], 1):
        place = f"sea.scenery.{number}"
        if (given := reader.strict(SceneryKeys, entry, place)) is None:
            continue
        piece = Scenery(given.name, given.points, given.layers)
        if not piece.outline.is_valid:
            fix = "List its corners in order round the outside"
            reader.error(f"{place}.points", f"the polygon crosses itself or has no area. {fix}")
            continue
        if not piece.outline.intersects(table):
            reader.warn(f"{place}.points", "the polygon lies wholly off the table")
        scenery.append(piece)
    return Sea(keys.width, keys.height, keys.edges, tuple(scenery)), keys
