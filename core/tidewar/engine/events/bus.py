"""Carries events to listeners and observers, and subjects to modifiers."""

from collections import defaultdict
from collections.abc import Callable, Container
from typing import Any, ParamSpec, TypeVar

from tidewar.base import limits
from tidewar.base.errors import BattleError
from tidewar.engine.events.standard import Event, Told
from tidewar.engine.rules import Rules

P = ParamSpec("P")
T = TypeVar("T")


class Announcer:
    """The part of `Battle` that tells everyone what happens."""

    # CPython reads every attribute more slowly once an object's dict has more than 30.
    __slots__ = (
        "_audiences",
        "_chain",
        "_depth",
        "_heard",
        "_modifiers",
        "_observer",
        "_silent",
        "_tallies",
        "_watched",
    )

    def __init__(self, rules: Rules, observer: Callable[[Any, Event], object] | None) -> None:
        self._audiences = rules._listeners
        self._modifiers = rules._modifiers
        self._observer = observer
        self._heard: list[Event] = []
        self._watched = True
        self._silent: Container[object] = ()
        """Classes of event that nothing observes. The engine's busiest paths look here first."""
        self._tallies: defaultdict[str, dict[str, float]] = defaultdict(dict)
        self._depth = 0
        self._chain = 0

    def emit(self, kind: Callable[P, Event], /, *args: P.args, **kwargs: P.kwargs) -> None:
        """Announce `kind(*args, **kwargs)`. The event is built only if something observes it."""
        try:
            if kind in self._silent:
                return
            counts, listeners = self._audiences[kind]  # type: ignore[index]
        except TypeError:
            raise TypeError("give emit an event's class and fields: emit(Class, ...)") from None
        if not (counts or listeners or self._watched):
            return
        event = kind(*args, **kwargs)
        if self._watched:
            self._heard.append(event)
            if self._observer is not None:
                self._observer(self, event)
        for name, count in counts:
            totals = self._tallies[name]
            for label, amount in count(event).items():
                totals[label] = totals.get(label, 0) + amount
        if listeners:
            self._react(listeners, event)

    def observes(self, kind: type[Event]) -> bool:
        """Whether an event of this class would be built: ask before costly work to describe it."""
        return kind not in self._silent and (self._watched or any(self._audiences[kind]))

    def say(self, text: str, rule: str = "") -> None:
        """Add a line to the narration."""
        self.emit(Told, text, rule)

    def modify(self, subject: T) -> T:
        """Let every plugin's modifiers for this class of subject change it, and return it."""
        if modifiers := self._modifiers[type(subject)]:
            self._react(modifiers, subject)
        return subject

    def _watch(self, watched: bool) -> None:
        """Say whether every event is wanted, or only those that a plugin listens for or counts."""
        self._watched = watched
        self._silent = () if watched else self._audiences.silent

    def _react(self, reactions: tuple[Callable[[Any, Any], object], ...], cause: object) -> None:
        self._chain = self._chain + 1 if self._depth else 0
        if self._depth >= limits.EVENT_DEPTH or self._chain > limits.EVENTS_IN_A_CHAIN:
            raise BattleError(
                f"{type(cause).__name__} events keep setting off more events, past the limit of "
                f"{limits.EVENT_DEPTH} deep or {limits.EVENTS_IN_A_CHAIN:,} in all"
            )
        self._depth += 1
        try:
            for reaction in reactions:
                reaction(self, cause)
        finally:
            self._depth -= 1
