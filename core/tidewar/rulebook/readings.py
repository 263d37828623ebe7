"""Options that are our reading of an unclear rule, or a house rule. `audit` switches them."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from tidewar.base.errors import PluginError, Problem
from tidewar.base.settings import Settings, choices, validate
from tidewar.base.spelling import unknown


@dataclass(frozen=True, slots=True)
class Reading:
    """Declares that one of the plugin's options is a reading of an unclear rule, or a `house` rule.

    `alternatives` are other values that a fair player might choose. An option that is true or
    false, or a choice among words, needs none.
    """

    option: str
    alternatives: Sequence[Any] = ()
    house: bool = False


def check_readings(
    declared: Sequence[tuple[str, Reading]], options: Mapping[str, type[Settings]]
) -> dict[str, Reading]:
    """Each reading by its dotted key, with every value that it may take, the default first."""
    found = {}
    for owner, reading in declared:
        kind, name = options.get(owner, Settings), reading.option
        if name not in kind.model_fields:
            problem = unknown("option", name, kind.model_fields)
            raise PluginError(f"plugin {owner}: a Reading is of an {problem}")
        default = kind.model_fields[name].default
        natural = [False, True] if isinstance(default, bool) else choices(kind, name)
        given = reading.alternatives or (natural if isinstance(default, bool | str) else ())
        if not given:
            raise PluginError(f"plugin {owner}: give the Reading of {name} its alternatives.")
        values: list[Any] = []
        for value in (default, *given):
            problems: list[Problem] = []
            if (checked := validate(kind, {name: value}, "", problems)) is None:
                raise PluginError(f"plugin {owner}: an alternative in a Reading of {problems[0]}")
            if getattr(checked, name) not in values:
                values.append(getattr(checked, name))
        found[f"{owner}.{name}"] = Reading(name, tuple(values), reading.house)
    return found
