"""The Rebel Rumble's race (P). How it is run is our house rule."""

from collections.abc import Iterable
from dataclasses import dataclass
from math import cos, dist, inf, radians, sin, sqrt, tanh
from typing import ClassVar, Literal

import tidewar as tw
from tidewar.captains import PROTECTED
from tidewar_h2o import display

_A_CLEAR_LEAD = 24.0
"""Inches: two rounds for a small ship."""


class Buoy(tw.UnitType):
    """A mark of the course."""

    kind: ClassVar[Literal["objective"]] = "objective"
    shape: ClassVar[tw.Shape] = display.BUOY


@dataclass(slots=True)
class Racer:
    """A unit's place in the race: the buoys still to round, and where it was last seen."""

    course: tuple[tw.Point, ...]
    radius: float
    truce: bool
    seen_at: tw.Point
    rounded: int = 0


@dataclass(slots=True)
class Finish:
    """The name of the first unit home."""

    first: str | None = None


class Race(tw.Objective):
    """Round the buoys in order. The first unit to reach the last one wins for its side."""

    buoys: tuple[tw.Point, ...] = tw.setting(
        description="The course, as [x, y] in inches. The last buoy is home (H)",
        min_length=1,
        max_length=100,
    )
    radius: float = tw.setting(4.0, "Inches within which a buoy is rounded (H)", gt=0, le=1e6)
    guns: bool = tw.setting(False, "Whether racers may attack each other (H)")

    endings = ("race won",)

    def terms(self, scenario: tw.Scenario, side: str) -> str:
        course = ", then ".join(f"({x:g}, {y:g})" for x, y in self.buoys)
        guns = "Racers may attack each other." if self.guns else "No racer may attack another."
        return f'Be the first to take one unit within {self.radius:g}" of {course}. {guns}'

    def check(self, scenario: tw.Scenario) -> Iterable[tw.Problem]:
        for number, buoy in enumerate(self.buoys, 1):
            if scenario.sea.edge_crossed(buoy):
                yield tw.Problem(f"buoys.{number}", "is off the table")
            elif piece := scenario.sea.scenery_at(buoy, "surface"):
                yield tw.Problem(f"buoys.{number}", f"is inside the scenery {piece.name!r}")

    def begin(self, battle: tw.Battle) -> None:
        for number, at in enumerate(self.buoys, 1):
            name = "Home" if number == len(self.buoys) else f"Buoy {number}"
            buoy = battle.spawn(Buoy(), at, name=name)
            buoy.length = buoy.beam = 2 * self.radius
        for unit in battle.units:
            if unit.side is not None:
                battle.attach(unit, Racer(self.buoys, self.radius, not self.guns, unit.at))
                if not self.guns:
                    unit.tags |= {PROTECTED}

    def judge(self, battle: tw.Battle) -> tw.Verdict | None:
        watch_racers(battle)
        first = battle.state(Finish).first
        if first is None:
            return None
        return tw.Verdict(battle[first].side, f"{first} is first home", "race won")

    def prospects(self, battle: tw.Battle, side: str) -> float:
        """By how far its best racer leads the best of the others, or trails it."""
        ours = theirs = inf
        for unit, racer in battle.query(Racer):
            if unit.active:
                marks = (unit.at, *self.buoys[racer.rounded :])
                left = sum(map(dist, marks, marks[1:]))
                ours, theirs = (
                    (min(ours, left), theirs) if unit.side == side else (ours, min(theirs, left))
                )
        return 0.0 if ours == theirs else tanh((theirs - ours) / _A_CLEAR_LEAD)

    def badge(self, battle: tw.Battle, unit: tw.Unit) -> str:
        if (racer := unit.get(Racer)) is None:
            return ""
        last = len(self.buoys)
        return "home" if racer.rounded == last else f"rounded {racer.rounded} of {last - 1}"

    def waypoint(self, view: tw.View, me: tw.Contact) -> tw.Waypoint | None:
        racer = view.read(me, Racer)
        if racer is None or racer.rounded == len(self.buoys):
            return None
        return tw.Waypoint(self.buoys[racer.rounded], self.radius)


@dataclass(slots=True)
class BuoyRounded(tw.Event):
    """A racer passed its next buoy. The last is home."""

    unit: tw.UnitName
    buoy: int
    buoys: int

    def tell(self) -> str:
        if self.buoy == self.buoys:
            return f"{self.unit} is home"
        return f"{self.unit} rounds buoy {self.buoy} of {self.buoys}"


def watch_racers(battle: tw.Battle) -> None:
    """In a race, log the units that other rulesets have moved. Dice settle a dead heat."""
    moved = [unit for unit, racer in battle.query(Racer) if unit.at != racer.seen_at]
    for unit in battle.dice("h2o.race").shuffled(moved) if moved else ():
        log_passage(battle, unit)


def log_passage(battle: tw.Battle, unit: tw.Unit) -> None:
    """Count the buoys that a racer has passed, on the straight line from where it was last seen."""
    racer, finish = unit[Racer], battle.state(Finish)
    start, racer.seen_at = racer.seen_at, unit.at
    while unit.active and racer.rounded < len(racer.course):
        buoy = racer.course[racer.rounded]
        if not tw.passes_within((start, unit.at), buoy, racer.radius):
            return
        start = _first_within(start, unit.at, buoy, racer.radius)
        racer.rounded += 1
        battle.progress()
        battle.emit(BuoyRounded, unit.name, racer.rounded, len(racer.course))
        if racer.rounded == len(racer.course):
            finish.first = finish.first or unit.name


def _first_within(start: tw.Point, end: tw.Point, buoy: tw.Point, radius: float) -> tw.Point:
    """Where a run enters a buoy's circle: only the rest of it can round the next buoy."""
    heading = tw.bearing(start, end)
    off, away = radians(tw.turn_towards(start, heading, buoy)), dist(start, buoy)
    inside = sqrt(max(0.0, radius**2 - (away * sin(off)) ** 2))
    return tw.ahead(start, heading, max(0.0, away * cos(off) - inside))
