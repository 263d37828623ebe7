"""Carries events to listeners and observers, and subjects to modifiers."""

from __future__ import annotations

from collections.abc import Callable, Container
from typing import TYPE_CHECKING, ParamSpec

from tidewar.base import limits
from tidewar.base.errors import BattleError
from tidewar.engine.events.reactions import Audiences, Reaction
from tidewar.engine.events.standard import Event

if TYPE_CHECKING:
    from tidewar.engine.battle import Battle

P = ParamSpec("P")

Observer = Callable[["Battle", Event], object]


class EventBus:
    """Delivers one battle's events to its observer, statistics and listeners."""

    __slots__ = ("_audiences", "_chain", "_depth", "_watched", "heard", "observer", "silent")

    def __init__(self, audiences: Audiences, observer: Observer | None) -> None:
        self._audiences = audiences
        self._watched = True
        self._depth = 0
        self._chain = 0
        self.observer = observer
        self.heard: list[Event] = []
        self.silent: Container[object] = ()
        """Classes of event that nothing observes. The engine's busiest paths look here first."""

    def watch(self, watched: bool) -> None:
        """Say whether every event is wanted, or only those that a plugin listens for or counts."""
        self._watched = watched
        self.silent = () if watched else self._audiences.silent

    def observes(self, kind: type[Event]) -> bool:
        return kind not in self.silent and (self._watched or any(self._audiences[kind]))

    def react(self, battle: Battle, reactions: tuple[Reaction, ...], cause: object) -> None:
        self._chain = self._chain + 1 if self._depth else 0
        if self._depth >= limits.EVENT_DEPTH or self._chain > limits.EVENTS_IN_A_CHAIN:
            raise BattleError(
                f"{type(cause).__name__} events keep setting off more events, past the limit of "
                f"{limits.EVENT_DEPTH} deep or {limits.EVENTS_IN_A_CHAIN:,} in all"
            )
        self._depth += 1
        try:
            for reaction in reactions:
                reaction(battle, cause)
        finally:
            self._depth -= 1


def emit(battle: Battle, kind: Callable[P, Event], /, *args: P.args, **kwargs: P.kwargs) -> None:
    """Announce `kind(*args, **kwargs)`. The event is built only if something observes it."""
    if not isinstance(kind, type):
        raise TypeError("give emit an event's class and fields: emit(Class, ...)")
    bus = battle._bus
    if kind in bus.silent:
        return
    counts, listeners = bus._audiences[kind]
    if not (counts or listeners or bus._watched):
        return
    event = kind(*args, **kwargs)
    if bus._watched:
        bus.heard.append(event)
        if bus.observer is not None:
            bus.observer(battle, event)
    for name, count in counts:
        totals = battle._state.tallies[name]
        for label, amount in count(event).items():
            totals[label] = totals.get(label, 0) + amount
    if listeners:
        bus.react(battle, listeners, event)
