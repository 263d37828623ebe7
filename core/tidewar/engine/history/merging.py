"""A three-way merge of rules' state: what `was` set up, what play has made it `now`, and `new`."""

import copy
import pickle
from collections import deque
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import is_dataclass
from typing import Any

from tidewar.base.copying import Copier
from tidewar.engine.battle import Battle
from tidewar.engine.decisions.views import Contact, View
from tidewar.engine.dice import Dice
from tidewar.engine.ecs.units import Unit
from tidewar.engine.history.forking import _SHARED
from tidewar.engine.setup import Setup

_ABSENT = object()
_ENGINE = (Battle, Setup, Dice, View, Contact)
"""What a plugin may keep a hold of, and is never merged."""


class Merger:
    """Merges in place where it can. `conflicts` are what both play and the new set-up changed."""

    def __init__(self, copier: Copier) -> None:
        self._copy = copier
        self._done: dict[int, object] = {}
        self._pairs: list[tuple[Any, Any]] = []
        self.conflicts: list[str] = []

    def merge(self, now: Any, was: Any, new: Any, place: str) -> Any:
        """Merge one component or state, and return it."""
        self._pairs = list(_paired(was, new, ()))
        return self._merge(now, was, new, place)

    def _merge(self, now: Any, was: Any, new: Any, place: str) -> Any:
        if id(now) in self._done:
            return now
        if type(now) is type(was) is type(new):
            if _fields(now) is not None:
                return self._record(now, was, new, place)
            if type(now) in (list, tuple, deque) and len(was) == len(new):
                items = list(self._items(now, was, new, place))
                if isinstance(now, tuple):
                    return tuple(items)
                now.clear()
                now.extend(items)
                return self._copy.keep(new, now)
        if same(was, new) or same(now, new):
            return now
        if same(now, was):
            return self._copy(new)
        self.conflicts.append(place)
        return now

    def _record(self, now: Any, was: Any, new: Any, place: str) -> Any:
        held, old, fresh = (_fields(it) or {} for it in (now, was, new))
        if not _is_frozen(now):
            self._done[id(now)] = self._copy.keep(new, now)
        old, fresh = ({self._copy(key): it[key] for key in it} for it in (old, fresh))
        changes = {}
        for key in old | fresh:
            part, before, after = (it.get(key, _ABSENT) for it in (held, old, fresh))
            merged = self._merge(part, before, after, f"{place}.{key}".lstrip("."))
            if merged is not part:
                changes[key] = merged
        if isinstance(now, tuple):
            return now._replace(**changes)  # type: ignore[attr-defined]
        made = copy.copy(now) if _is_frozen(now) else now
        for key, value in changes.items():
            if value is _ABSENT:
                del (made if isinstance(made, dict) else vars(made))[key]
            elif isinstance(made, dict):
                made[key] = value
            else:
                object.__setattr__(made, key, value)
        return made

    def _items(self, now: Any, was: Any, new: Any, place: str) -> Iterator[Any]:
        """Play may have moved an item, as from working guns to broken. It goes by its likeness."""
        in_step, untouched, differs = len(now) == len(was), same(now, was), not same(was, new)
        for at, item in enumerate(now):
            pairs = [(was[at], new[at])] if in_step else []
            if not untouched and _fields(item) is not None and (differs or _is_frozen(item)):
                pairs += [pair for pair in self._pairs if type(pair[0]) is type(item)]
            if pairs:
                best = max(pairs, key=lambda it: (_likeness(item, it[0]), _likeness(*it)))
                yield self._merge(item, *best, place)
            else:
                self.conflicts += [place] * differs
                yield item


def same(one: object, other: object) -> bool:
    """Whether two values hold the same, even if they belong to different battles."""
    return bool(_plain(one, ()) == _plain(other, ()))


def _fields(value: Any) -> dict[Any, Any] | None:
    """The parts by name of a dict, a named tuple or a plain object. None for anything else."""
    if isinstance(value, dict):
        return value
    if isinstance(value, tuple):
        return value._asdict() if hasattr(value, "_asdict") else None
    kind: Any = type(value)
    if issubclass(kind, (*_SHARED, *_ENGINE, Unit)) or kind.__new__ is not object.__new__:
        return None
    state: Any = object.__getstate__(value)
    if isinstance(state, tuple):
        return {**(state[0] or {}), **state[1]}
    return state or ({} if hasattr(value, "__dict__") or is_dataclass(value) else None)


def _is_frozen(value: Any) -> bool:
    return isinstance(value, tuple) or (is_dataclass(value) and value.__dataclass_params__.frozen)  # type: ignore[union-attr]


def _plain(value: Any, within: tuple[int, ...]) -> Any:
    """A value as data that `==` can compare. `within` are the ids of the values that hold it."""
    if isinstance(value, Unit):
        return Unit, value.name
    if isinstance(value, _ENGINE) or id(value) in within:
        return type(value).__name__ if id(value) in within else _ENGINE
    within = (*within, id(value))
    if (parts := _fields(value)) is not None:
        return type(value), {_key(key): _plain(it, within) for key, it in parts.items()}
    if isinstance(value, list | tuple | deque):
        return [_plain(it, within) for it in value]
    if isinstance(value, set | frozenset):
        return set(map(_key, value))
    if not isinstance(value, (*_SHARED, str, int, float)) and value is not _ABSENT:
        with suppress(pickle.PicklingError, TypeError, AttributeError):
            return pickle.dumps(value)  # Such as an array, whose `==` gives no plain answer.
    return value


def _key(key: object) -> object:
    return (Unit, key.name) if isinstance(key, Unit) else key


def _paired(was: Any, new: Any, within: tuple[int, ...]) -> Iterator[tuple[Any, Any]]:
    """The objects that stand in the same place in two set-ups."""
    if type(was) is not type(new) or id(was) in within:
        return
    within = (*within, id(was))
    if (old := _fields(was)) is not None:
        yield was, new
        fresh = _fields(new) or {}
        for key in filter(fresh.__contains__, old):
            yield from _paired(old[key], fresh[key], within)
    elif isinstance(was, list | tuple | deque):
        for one, other in zip(was, new, strict=False):
            yield from _paired(one, other, within)


def _likeness(one: Any, other: Any) -> int:
    theirs = _fields(other) or {}
    return sum(same(it, theirs.get(key, _ABSENT)) for key, it in (_fields(one) or {}).items())
