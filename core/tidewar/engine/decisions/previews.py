"""What an order would do, worked out before it is given."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING, NamedTuple

from tidewar.engine.ecs.actions import passage
from tidewar.engine.ecs.units import Unit
from tidewar.engine.events.display import Mark
from tidewar.engine.space.arcs import TurnArc
from tidewar.engine.space.geometry import Point
from tidewar.engine.space.sea import Scenery

if TYPE_CHECKING:
    from tidewar.engine.battle import Battle


class Odds(NamedTuple):
    """The chance that an order hits a unit at all, and its mean points there, misses counted."""

    target: str
    chance: float
    points: float


class Preview(NamedTuple):
    """What an order would do: a `path` that ends on `heading`, and its `odds` against each unit.

    `marks` are drawn on units, and `areas` anywhere.
    """

    path: Sequence[Point] = ()
    heading: float | None = None
    marks: Sequence[Mark] = ()
    areas: Sequence[TurnArc] = ()
    odds: Sequence[Odds] = ()
    speed: float | None = None
    """The unit's speed afterwards, if the order sets that."""
    chance: float = 1.0
    """That the order comes off at all, where a roll decides."""
    ordnance: bool = False
    """Whether the path is that of something launched or steered, and not of the unit."""
    note: str = ""
    """A few words for its button, such as what is fired or what the odds assume."""

    @property
    def is_move(self) -> bool:
        """Whether it moves or turns the unit itself."""
        return not self.ordnance and (bool(self.path) or self.heading is not None)


class Course(NamedTuple):
    """A planned move, which can be shown or made. Scenery that stops the unit takes its `speed`."""

    through: Sequence[Point]
    heading: float | None = None
    speed: float | None = None
    rule: str = ""

    def follow(self, battle: Battle, unit: Unit) -> Scenery | None:
        """Make the move. Returns the scenery that stopped it, if any."""
        if self.speed is not None:
            unit.position.speed = self.speed
        met = battle.move(unit, *self.through, heading=self.heading, rule=self.rule)
        if met and self.speed:
            unit.position.speed = 0
        return met

    def preview(self, battle: Battle, unit: Unit) -> Preview:
        """Where `follow` would leave the unit."""
        path: Sequence[Point] = (unit.at, *self.through)
        met = None
        if battle.sea.scenery:
            path, met, _ = passage(battle.sea, unit, path)
        heading = unit.heading if self.heading is None else self.heading % 360
        return Preview(path, heading, speed=0 if met and self.speed else self.speed)
