"""Notices units that are on their way somewhere, so that the referee calls no stalemate on them."""

from __future__ import annotations

from collections.abc import Hashable, Iterator
from math import dist
from typing import TYPE_CHECKING

from tidewar.engine.ecs.components import HOSTILE
from tidewar.engine.ecs.units import Unit
from tidewar.engine.space.geometry import Point
from tidewar.engine.space.grid import Search
from tidewar.engine.space.routes import route

if TYPE_CHECKING:
    from tidewar.engine.battle import Battle

_STEP = 0.25
"""Inches by which a unit must better its record. A circling one soon stops doing so."""

_PATCH, _FAR = 32.0, 128.0
"""Friends in one square of so many inches share an enemy that is so far off, to spare a search."""


class Approaches:
    """The nearest that each unit has come to each goal, and the last turn that any came nearer."""

    __slots__ = ("_records", "last_turn")

    def __init__(self) -> None:
        self._records: dict[tuple[str, Hashable], float] = {}
        self.last_turn: int | None = None

    def measure(self, battle: Battle) -> None:
        """Take each active unit's distance from its goals, by the way round any scenery."""
        found: dict[Hashable, Unit] = {}
        for unit in battle.units:
            for goal, point in _goals(battle, unit, found) if unit.active else ():
                way = route(battle.sea, unit.at, point, unit.layer)
                gap = way.length if way else dist(unit.at, point)
                if gap < self._records.setdefault((unit.name, goal), gap) - _STEP:
                    self._records[unit.name, goal], self.last_turn = gap, battle.turn


def _goals(
    battle: Battle, unit: Unit, found: dict[Hashable, Unit]
) -> Iterator[tuple[Hashable, Point]]:
    """A unit's waypoint, and the nearest enemy that it could hurt, each under a lasting name."""
    if unit.side is None and HOSTILE not in unit.tags:
        return
    view = battle.view(unit.side)
    if view.has_objectives and (me := view.find(unit.name)) and (stop := view.waypoint(me)):
        # One record follows a waypoint that moves. The other begins afresh with each new one.
        yield from (("waypoint", stop.at), (tuple(stop.at), stop.at))
    weapons = battle.weapons(unit)

    def is_prey(other: Unit) -> bool:
        # A type that declares no weapons may still have its own ways of doing harm.
        hurts = not weapons or any(it.can_hurt(other.kind, other.layer) for it in weapons)
        return hurts and other.active and other.side not in (None, unit.side)

    patch = unit.side, unit.at[0] // _PATCH, unit.at[1] // _PATCH
    if (enemy := found.get(patch)) and dist(unit.at, enemy.at) > _FAR and is_prey(enemy):
        yield enemy.name, enemy.at
        return
    search = Search(skipping=(unit.side,))
    for enemy in battle._state.table.bodies.nearest(unit.at, is_prey, search):
        found[patch] = enemy
        yield enemy.name, enemy.at
