"""How a plugin reacts to what other rules do."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

from tidewar.engine.events import Event

if TYPE_CHECKING:
    from tidewar.engine.battle import Battle

Reaction = Callable[["Battle", Any], object]


@dataclass(frozen=True, slots=True)
class Listener:
    """Declares that `react(battle, event)` follows each event of a class or its subclasses."""

    event: type[Event]
    react: Reaction


@dataclass(frozen=True, slots=True)
class Modifier:
    """Declares that `change(battle, subject)` may alter each `Hit`, `Homing`, `Sighting`...

    The subject is anything that a rule passes to `battle.modify`.
    """

    subject: type
    change: Reaction


@dataclass(frozen=True, slots=True)
class Statistic:
    """Declares figures for `sim`: `count(event)` returns amounts to add, by label."""

    name: str
    event: type[Event]
    count: Callable[[Any], Mapping[str, float]]
    description: str = ""


class Reactions(dict[type, tuple[Reaction, ...]]):
    """The reactions to each class, with those declared for its bases, in the order given."""

    def __init__(self, declared: Iterable[tuple[type, Reaction]] = ()) -> None:
        self._declared = tuple(declared)

    def __missing__(self, kind: type) -> tuple[Reaction, ...]:
        found = self[kind] = tuple(each for base, each in self._declared if issubclass(kind, base))
        return found


def tallying(name: str, statistic: Statistic) -> Reaction:
    """The listener that keeps a statistic."""
    count = statistic.count

    def tally(battle: Battle, event: Event) -> None:
        totals = battle._tallies[name]
        for label, amount in count(event).items():
            totals[label] = totals.get(label, 0) + amount

    return tally
