"""The shared parts are in play only where something uses them, so other battles pay nothing."""

from collections.abc import Mapping

from tidewar.base.spelling import fold
from tidewar.engine.ecs.types import UnitType
from tidewar.rulebook.discovery import PARTS


def uses_parts(given: object) -> bool:
    """Whether a scenario's data, or a plugin's types, hold a craft or name `tidewar.craft`."""
    if isinstance(given, UnitType):
        return given.made_of_parts
    if isinstance(given, Mapping):
        types = given.get("types")
        return (isinstance(types, Mapping) and PARTS in types) or any(
            _names_craft(value) if key in ("base", "type") else uses_parts(value)
            for key, value in given.items()
        )
    return isinstance(given, list) and any(_names_craft(it) or uses_parts(it) for it in given)


def _names_craft(value: object) -> bool:
    return isinstance(value, str) and fold(value).removeprefix(f"{PARTS}.") == "craft"
