"""The sides that a caller names."""

from collections.abc import Iterable

from tidewar.base.errors import InputError
from tidewar.base.spelling import match, unknown
from tidewar.engine.setup import Setup


def spelt(scenario: Setup, sides: Iterable[str] | str | None) -> tuple[str, ...]:
    """One name or several, as the scenario spells them. None is every side."""
    names = scenario.sides if sides is None else [sides] if isinstance(sides, str) else sides
    found = []
    for name in map(str, names):
        if not (side := name if name in scenario.sides else match(name, scenario.sides)):
            raise InputError(unknown("side", name, scenario.sides))
        found.append(side)
    return tuple(dict.fromkeys(found))
