"""What a side sees, as a vector of fixed size. docs/learning.md gives the layout."""

from contextlib import suppress
from dataclasses import fields, is_dataclass
from math import cos, dist, radians, sin, tanh

import numpy as np
from numpy.typing import NDArray

from tidewar.engine import control
from tidewar.engine.battle import Battle
from tidewar.engine.decisions.fog import known_to
from tidewar.engine.decisions.views import Contact, View
from tidewar.engine.events.display import Note, SheetPart
from tidewar.engine.setup import Setup
from tidewar.engine.space.geometry import turn_towards
from tidewar.env.sheets import CODE, TEXT, Layout, code, padded, share, words
from tidewar.game.request import Request
from tidewar.records.display import badge

Vector = NDArray[np.float32]

ROW = (
    *("seen", "in command", "friend", "enemy", "active", "ordnance", "strength", "x", "y"),
    *("heading sine", "heading cosine", "speed", "range", "bearing sine", "bearing cosine"),
    *("aspect sine", "aspect cosine"),
)
WAYPOINT = ("set", "range", "bearing sine", "bearing cosine", "radius", "speed")
AIMS = (*(f"badge {name}" for name in TEXT), *(f"waypoint {name}" for name in WAYPOINT))
FIGURES = 8
"""How many of a decision's fields are shown, and lines of a sheet that has no places of its own."""
BRIEF = (*(f"line {n}" for n in range(1, FIGURES + 1)), *CODE)
OTHERS = 8
"""How many of the nearest things that the scenario did not deploy are shown."""
_INCHES = 24.0


class Observer:
    """`labels[n]` says what place `n` of an observation holds. Every value is from -1 to 1."""

    def __init__(self, scenario: Setup) -> None:
        self._turns = scenario.turns
        asked = (rule.kind.decision.__name__ for rule in scenario.rules.orders.declared)
        self._decisions = list(dict.fromkeys(asked))
        with Battle(scenario, seed=0) as battle, battle.entered():
            self._sheets = {it.name: Layout(battle[it.name].sheet()) for it in scenario.units}
            self._conditions = Layout(_conditions(battle))
        rows = [
            ("in command", BRIEF),
            *((name, layout.labels) for name, layout in self._sheets.items()),
            *((f"other {n}", BRIEF) for n in range(1, OTHERS + 1)),
        ]
        self.labels = (
            *("turn", "arrow sine", "arrow cosine", "page", "orders given"),
            *(f"decision {name}" for name in self._decisions),
            *(f"field {n}" for n in range(1, FIGURES + 1)),
            *(f"conditions: {name}" for name in self._conditions.labels),
            *(f"prospects {n}" for n in range(1, len(scenario.objectives) + 1)),
            *(
                f"{row}: {column}"
                for row, sheet in rows
                for column in (*ROW, *AIMS, *(f"sheet {name}" for name in sheet))
            ),
        )

    def observe(self, view: View, request: Request | None, page: int = 0) -> Vector:
        """`request` is the side's own, if it has one, and `page` is that of its spare actions."""
        battle = control.battle_of(view)
        with battle.entered(), known_to(battle, view.side):
            values = self._situation(view, request, page)
            values += self._conditions.values(_conditions(battle)) + _prospects(battle, view.side)
            values += self._rows(battle, view, request)
        vector = np.zeros(len(self.labels), np.float32)
        vector[: len(values)] = values
        return vector.clip(-1, 1)

    def _rows(self, battle: Battle, view: View, request: Request | None) -> list[float]:
        seen = {contact.name: contact for contact in (*view.units, *view.objects)}
        me = seen.get(request.unit) if request else None
        centre = me or next(iter(view.friends), None)
        others = [contact for name, contact in seen.items() if name not in self._sheets]
        if centre is not None:
            others.sort(key=lambda contact: dist(contact.at, centre.at))
        values: list[float] = []
        for contact, layout in (
            (me, None),
            *((seen.get(name), layout) for name, layout in self._sheets.items()),
            *((contact, None) for contact in others[:OTHERS]),
        ):
            if contact is None:
                values += [0.0] * (len(ROW) + len(AIMS) + len(layout.labels if layout else BRIEF))
                continue
            sheet = control.sheet_for(view.side, battle[contact.name])
            values += _row(view, contact, me, centre) + _aims(battle, view, contact)
            values += layout.values(sheet) if layout else _brief(sheet)
        return values

    def _situation(self, view: View, request: Request | None, page: int) -> list[float]:
        arrows = [it.towards for it in view.conditions.values() if it.towards is not None]
        values = [view.turn / self._turns, *(_compass(arrows[0]) if arrows else (0.0, 0.0))]
        if request is None:
            return values + [0.0] * (2 + len(self._decisions) + FIGURES)
        values += [tanh(page / 4), tanh(len(request.given) / 4)]
        values += [float(name == request.decision) for name in self._decisions]
        decision = request.question.decision
        facts: list[object] = (
            [getattr(decision, it.name) for it in fields(decision)]
            if is_dataclass(decision)
            else []
        )
        return values + padded(map(_figure, facts), FIGURES)


def _conditions(battle: Battle) -> list[SheetPart]:
    return [Note(name, it.text) for name, it in battle.conditions.items()]


def _prospects(battle: Battle, side: str | None) -> list[float]:
    """What each objective makes of a side's position: 0 if that needs what the side cannot see."""
    values = [0.0] * len(battle.scenario.objectives)
    for at, objective in enumerate(battle.scenario.objectives):
        with suppress(Exception):
            values[at] = objective.prospects(battle, side or "") or 0.0
    return values


def _aims(battle: Battle, view: View, it: Contact) -> list[float]:
    """A unit's badge, and where its objective takes it."""
    values = words(badge(battle, battle[it.name]))
    if not (it.active and (goal := view.waypoint(it))):
        return padded(values, len(AIMS))
    values += [1.0, tanh(dist(it.at, goal.at) / _INCHES)]
    values += _compass(turn_towards(it.at, it.heading, goal.at))
    most = 1.0 if goal.speed is None else tanh(goal.speed / _INCHES)
    return [*values, tanh(goal.radius / _INCHES), most]


def _brief(sheet: list[SheetPart]) -> list[float]:
    return [*padded(map(share, sheet), FIGURES), *code("".join(map(repr, sheet[FIGURES:])))]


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
