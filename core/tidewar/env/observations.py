"""What a side sees, as a vector of fixed size. docs/learning.md gives the layout."""

from collections.abc import Sequence
from dataclasses import fields, is_dataclass
from math import cos, dist, radians, sin, tanh

import numpy as np
from numpy.typing import NDArray

from tidewar.engine.decisions.views import Contact, View
from tidewar.engine.events.display import Boxes, Checklist, Gauge, SheetPart
from tidewar.engine.setup import Setup
from tidewar.engine.space.geometry import turn_towards
from tidewar.game.request import Request

Vector = NDArray[np.float32]

ROW = (
    *("seen", "in command", "friend", "enemy", "active", "ordnance", "strength", "x", "y"),
    *("heading sine", "heading cosine", "speed", "range", "bearing sine", "bearing cosine"),
    *("aspect sine", "aspect cosine"),
)
FIGURES = 8
"""How many of a decision's fields, and of a record sheet's lines, are shown."""
OTHERS = 8
"""How many of the nearest things that the scenario did not deploy are shown."""
_INCHES = 24.0


class Observer:
    """`labels[n]` says what place `n` of an observation holds. Every value is from -1 to 1."""

    def __init__(self, scenario: Setup) -> None:
        self._turns = scenario.turns
        self._names = dict.fromkeys(placement.name for placement in scenario.units)
        asked = (rule.kind.decision.__name__ for rule in scenario.rules.orders.declared)
        self._decisions = list(dict.fromkeys(asked))
        rows = ["in command", *self._names, *(f"other {n}" for n in range(1, OTHERS + 1))]
        self.labels = (
            *("turn", "arrow sine", "arrow cosine", "orders given"),
            *(f"decision {name}" for name in self._decisions),
            *(f"{part} {n}" for part in ("field", "sheet") for n in range(1, FIGURES + 1)),
            *(f"{row}: {column}" for row in rows for column in ROW),
        )

    def observe(self, view: View, request: Request | None) -> Vector:
        """`request` is the side's own, if it has one."""
        seen = {contact.name: contact for contact in (*view.units, *view.objects)}
        me = seen.get(request.unit) if request else None
        centre = me or next(iter(view.friends), None)
        others = [contact for name, contact in seen.items() if name not in self._names]
        if centre is not None:
            others.sort(key=lambda contact: dist(contact.at, centre.at))
        values = self._situation(view, request)
        for contact in (me, *map(seen.get, self._names), *others[:OTHERS]):
            values += _row(view, contact, me, centre) if contact else [0.0] * len(ROW)
        vector = np.zeros(len(self.labels), np.float32)
        vector[: len(values)] = values
        return vector.clip(-1, 1)

    def _situation(self, view: View, request: Request | None) -> list[float]:
        arrows = [it.towards for it in view.conditions.values() if it.towards is not None]
        values = [view.turn / self._turns, *(_compass(arrows[0]) if arrows else (0.0, 0.0))]
        if request is None:
            return values + [0.0] * (1 + len(self._decisions) + 2 * FIGURES)
        values.append(tanh(len(request.given) / 4))
        values += [float(name == request.decision) for name in self._decisions]
        decision = request.question.decision
        facts: list[object] = (
            [getattr(decision, it.name) for it in fields(decision)]
            if is_dataclass(decision)
            else []
        )
        return values + _padded([*map(_figure, facts)]) + _padded([*map(_share, request.sheet())])


def _row(view: View, it: Contact, me: Contact | None, centre: Contact | None) -> list[float]:
    (x, y), heading, speed = it.motion()
    friend = it.side == view.side
    row = [1.0, it is me, friend, not friend and it.side is not None, it.active]
    row += [it.kind == "ordnance", it.strength, x / view.sea.width, y / view.sea.height]
    row += [*_compass(heading), tanh(speed / _INCHES)]
    if centre is None or centre is it:
        return [*row, 0.0, 0.0, 0.0, 0.0, 0.0]
    at, facing, _ = centre.motion()
    bearing = turn_towards(at, facing, (x, y))
    return [*row, tanh(dist(at, (x, y)) / _INCHES), *_compass(bearing), *_compass(heading - facing)]


def _compass(degrees: float) -> tuple[float, float]:
    return sin(radians(degrees)), cos(radians(degrees))


def _figure(fact: object) -> float:
    if isinstance(fact, bool):
        return float(fact)
    if isinstance(fact, int | float):
        return tanh(fact / 10)
    return tanh(len(fact) / 10) if isinstance(fact, tuple | list) else 0.0


def _share(part: SheetPart) -> float:
    if isinstance(part, Boxes):
        return 1 - part.crossed / (sum(part.rows) or 1)
    if isinstance(part, Gauge):
        return part.value / (part.maximum or 1)
    if isinstance(part, Checklist):
        return sum(working for _, working in part.items) / (len(part.items) or 1)
    return 0.0


def _padded(values: Sequence[float]) -> list[float]:
    return [*values, *[0.0] * FIGURES][:FIGURES]
