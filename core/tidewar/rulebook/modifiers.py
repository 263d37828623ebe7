"""Checks the values that a modifier sets, so that a bad one is reported against its plugin."""

from collections.abc import Callable, Mapping
from math import isfinite
from numbers import Real

from tidewar.base.errors import RubbishError
from tidewar.base.spelling import quoted
from tidewar.engine.battle import Battle
from tidewar.engine.ecs.hits import Hit, Homing, Movement, ToHit
from tidewar.engine.ecs.units import Unit
from tidewar.engine.events.reactions import Modifier, Reaction

Need = tuple[str, Callable[[object], bool]]

_NUMBER: Need = "a number", lambda value: isinstance(value, Real) and isfinite(value)
_UNIT: Need = "a unit", lambda value: isinstance(value, Unit)
_UNIT_OR_NONE: Need = "a unit or None", lambda value: isinstance(value, Unit | None)
_NEEDS: Mapping[type, Mapping[str, Need]] = {
    Hit: {"points": _NUMBER, "target": _UNIT, "source": _UNIT_OR_NONE},
    Homing: {"target": _UNIT_OR_NONE},
    Movement: {"distance": _NUMBER},
    ToHit: {"bonus": _NUMBER},
}


def checked(owner: str, modifier: Modifier) -> Reaction:
    """The modifier's function, followed by a check of the fields that the engine will read."""
    needs = _NEEDS.get(modifier.subject, {})

    def change(battle: Battle, subject: object) -> None:
        modifier.change(battle, subject)
        for field, (wanted, passes) in needs.items():
            if not passes(value := getattr(subject, field)):
                raise RubbishError(
                    f"a modifier of plugin {owner} set {type(subject).__name__}.{field} to "
                    f"{quoted(value)}, and it must be {wanted}"
                )

    return change if needs else modifier.change
