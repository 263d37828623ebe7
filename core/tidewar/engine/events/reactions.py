"""How a plugin reacts to what other rules do."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

from tidewar.engine.events.standard import Event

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
    """Declares figures for `sim`: `count(event)` returns amounts to add, by label.

    A `detail` is left out of the terminal's summary unless that is asked for in full.
    """

    name: str
    event: type[Event]
    count: Callable[[Any], Mapping[str, float]]
    description: str = ""
    detail: bool = False


class Reactions(dict[type, tuple[Reaction, ...]]):
    """The reactions to each class, with those declared for its bases, in the order given."""

    def __init__(self, declared: Iterable[tuple[type, Reaction]] = ()) -> None:
        self._declared = tuple(declared)

    def with_one_more(self, kind: type, reaction: Reaction) -> Reactions:
        return Reactions((*self._declared, (kind, reaction)))

    def __missing__(self, kind: type) -> tuple[Reaction, ...]:
        found = self[kind] = tuple(each for base, each in self._declared if issubclass(kind, base))
        return found


Count = tuple[str, Callable[[Any], Mapping[str, float]]]
"""A statistic's full name, and its `count`."""


class Audiences(dict[type, tuple[tuple[Count, ...], tuple[Reaction, ...]]]):
    """The statistics and the listeners that each class of event has."""

    def __init__(self, statistics: Mapping[str, Statistic], listeners: Iterable[Listener]) -> None:
        self._statistics = statistics
        listeners = tuple(listeners)
        self._listeners = Reactions((each.event, each.react) for each in listeners)
        self.uncounted: Audiences = Audiences({}, listeners) if statistics else self
        """The same without the statistics, for battles that are only imagined."""
        self.silent: set[object] = set()
        """The classes that have been looked up, and have neither."""

    def __missing__(self, kind: type) -> tuple[tuple[Count, ...], tuple[Reaction, ...]]:
        named = self._statistics.items()
        counts = tuple((name, each.count) for name, each in named if issubclass(kind, each.event))
        audience = self[kind] = counts, self._listeners[kind]
        if not any(audience):
            self.silent.add(kind)
        return audience
