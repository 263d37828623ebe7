"""TW-6: hold a place for points."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from math import inf
from typing import TYPE_CHECKING, Any

import shapely

from tidewar.base import limits
from tidewar.base.annotations import UnitName
from tidewar.base.errors import Problem
from tidewar.base.settings import setting
from tidewar.engine.ecs.types import UnitType
from tidewar.engine.events.display import Condition, Mark, Ring, Shape
from tidewar.engine.events.standard import Announced, Event, place
from tidewar.engine.objectives import Objective, Verdict, Waypoint
from tidewar.engine.space.geometry import Point, ahead

if TYPE_CHECKING:
    from tidewar.engine.battle import Battle
    from tidewar.engine.decisions.views import Contact, View


class ZoneMarker(UnitType):
    """The zone as it is drawn."""

    kind = "objective"
    shape = Shape(tuple(ahead((0, 0), heading, 0.5) for heading in range(0, 360, 10)))


@dataclass(slots=True)
class ZoneScores:
    """Each side's points, and the name of the zone's marker."""

    points: dict[str, int] = field(default_factory=dict)
    marker: str = ""

    def __str__(self) -> str:
        return ", ".join(f"{side} {points}" for side, points in self.points.items()) or "no score"


@dataclass(slots=True)
class ZoneScored(Event):
    """A turn ended with these `sides` in the zone. One alone scores, and then has `points`."""

    rule = "TW-6"

    zone: UnitName
    radius: float
    sides: Sequence[str]
    points: int

    def tell(self) -> str:
        if len(self.sides) > 1:
            return f"The zone is contested by {' and '.join(self.sides)}: nobody scores"
        return f"The zone is held by {self.sides[0]}: a point, which makes {self.points}"

    def marks(self) -> Sequence[Mark]:
        return (Ring(self.zone, self.radius, "search"),)


class Zone(Objective):
    """TW-6: the only side with an active unit in the zone as a turn ends scores a point."""

    at: Point = setting(..., "The centre of the zone (H)")
    radius: float = setting(6.0, "Inches from the centre to its rim (H)", gt=0, le=limits.INCHES)
    points_to_win: int | None = setting(
        None, "The points that win at once. At the limit, most points wins (H)", ge=1
    )

    endings = ("zone held", "zone held longest")

    def terms(self, scenario: Any, side: str) -> str:
        enough = f" The first to {self.points_to_win} wins." if self.points_to_win else ""
        return f"Hold the zone. {self._scoring()}.{enough}"

    def limit_terms(self, scenario: Any, otherwise: str) -> str:
        return f"the side with the most zone points wins. If the lead is shared, {otherwise}"

    def check(self, scenario: Any) -> Iterator[Problem]:
        sea, turns = scenario.sea, scenario.turns - scenario.first_turn + 1
        if sea.edge_crossed(self.at):
            yield Problem("at", f"is off the table: {sea.extent}")
        disc = shapely.Point(self.at).buffer(self.radius)
        for piece in sea.scenery:
            if "surface" in piece.layers and piece.outline.covers(disc):
                yield Problem("at", f"is wholly inside the scenery {piece.name!r}", warning=True)
        if self.points_to_win and self.points_to_win > turns:
            reach = f"cannot be reached at a point a turn in {turns} turns"
            yield Problem("points_to_win", reach, warning=True)

    def begin(self, battle: Battle) -> None:
        marker = battle.spawn(ZoneMarker(description="Hold it to score"), self.at, name="Zone")
        marker.length = marker.beam = 2 * self.radius
        battle.state(ZoneScores).marker = marker.name
        self._post(battle)
        battle.emit(Announced, self._scoring(), "TW-6")

    def judge(self, battle: Battle) -> Verdict | None:
        scores, inside = battle.state(ZoneScores), battle.units_within(self.at, self.radius)
        sides = sorted({unit.side for unit in inside if unit.side is not None and unit.active})
        points = 0
        if len(sides) == 1:
            points = scores.points[sides[0]] = scores.points.get(sides[0], 0) + 1
            battle.progress()
            self._post(battle)
        if sides:
            battle.emit(ZoneScored, scores.marker, self.radius, sides, points)
        if points == self.points_to_win:
            why = f"it has held the zone for the points to win: {scores}"
            return Verdict(sides[0], why, "zone held")
        return None

    def at_limit(self, battle: Battle) -> Verdict | None:
        """If the lead is shared, the scenario's `at_limit` decides."""
        scores = battle.state(ZoneScores)
        most = max(scores.points.values(), default=0)
        best = [side for side, points in scores.points.items() if points == most]
        if len(best) == 1:
            return Verdict(best[0], f"it held the zone longest: {scores}", "zone held longest")
        battle.emit(Announced, f"The zone decides nothing: {scores}", "TW-6")
        return None

    def prospects(self, battle: Battle, side: str) -> float:
        """The side's lead, as a share of the points that would settle it."""
        points = battle.state(ZoneScores).points
        best_rival = max((each for name, each in points.items() if name != side), default=0)
        turns_left = battle.scenario.turns - battle.turn
        enough = min(self.points_to_win or inf, turns_left + 1)
        return max(-1, min(1, (points.get(side, 0) - best_rival) / enough))

    def waypoint(self, view: View, me: Contact) -> Waypoint | None:
        """A side's nearest unit holds the zone, and the rest fight."""
        holder = view.nearest(self.at, lambda it: it.side == me.side and it.active)
        if me.side is None or holder is not me:
            return None
        return Waypoint(self.at, self.radius * 0.75, self.radius / 2)

    def _scoring(self) -> str:
        where = f'within {self.radius:g}" of {place(self.at)}'
        return f"The only side {where} as a turn ends scores a point"

    def _post(self, battle: Battle) -> None:
        target = f"; {self.points_to_win} to win" if self.points_to_win else ""
        battle.conditions["tidewar.zone"] = Condition(f"Zone: {battle.state(ZoneScores)}{target}")
