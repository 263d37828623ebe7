"""Moving, and what the wind and the sail do for a ship."""

from dataclasses import dataclass
from math import dist
from typing import Annotated, cast

import tidewar as tw
from tidewar.decisions import Between, Course, Fault, Movement, Preview
from tidewar.space import TurnArc, clear_run
from tidewar_h2o.components import Activation, Elements, Rig
from tidewar_h2o.objectives.race import Racer, log_passage
from tidewar_h2o.options import H2O
from tidewar_h2o.rules.actions import MoveAction
from tidewar_h2o.rules.d20 import count
from tidewar_h2o.types import Ship

_FEW = 30
"""Up to this many units, trying every hull is quicker than finding the near ones."""


@dataclass(slots=True)
class Traffic:
    """The length of the longest unit on the table, which bounds the search for hulls."""

    longest: float = 0.0


@dataclass(slots=True)
class Blocked(tw.Event):
    rule = "H2O-2"
    ship: tw.UnitName
    by: tw.UnitName

    def tell(self) -> str:
        return f"{self.ship} must stop short of the hull of {self.by}"


def _move_range(battle: tw.Battle, ship: tw.Unit) -> tuple[float, float]:
    left = ship[Activation]
    return 0 if left.moved else 1, left.lengths


def _half_lengths(battle: tw.Battle, ship: tw.Unit) -> list[float]:
    return [halves / 2 for halves in range(1, 2 * cast(Ship, ship.type).movement + 1)]


@dataclass(slots=True)
class Move(MoveAction):
    """Go straight ahead so many lengths, or as far as the ship may."""

    example = "move 2"
    lengths: Annotated[float | None, Between(_move_range, ever=_half_lengths, binding=False)] = None

    def check(self, battle: tw.Battle, ship: tw.Unit) -> Fault | None:
        """H2O-2, H2O-3: at least one length at first, and within its Movement."""
        least, most = _move_range(battle, ship)
        if most <= tw.TOLERANCE:
            return Fault("it has no Movement left", "H2O-3")
        lengths = self._lengths(most)
        if lengths > most + tw.TOLERANCE:
            return Fault(f"it has Movement left for {most:g}", "H2O-3")
        if lengths >= least - tw.TOLERANCE:
            return None
        return Fault("a ship must move at least one length", "H2O-2")

    def carry_out(self, battle: tw.Battle, ship: tw.Unit) -> None:
        left = ship[Activation]
        lengths, rule = self._lengths(left.lengths), "H2O-3" if left.moved else "H2O-2"
        left.moved = True
        if battle.options(H2O).movement == "per_round":
            left.lengths -= lengths
        sail_ahead(battle, ship, lengths, rule)

    def preview(self, battle: tw.Battle, ship: tw.Unit) -> Preview:
        return show_run(battle, ship, self._lengths(ship[Activation].lengths))

    @classmethod
    def area(cls, battle: tw.Battle, ship: tw.Unit) -> list[TurnArc]:
        least, most = (
            _allowed(battle, ship, lengths * ship.length) for lengths in _move_range(battle, ship)
        )
        return [TurnArc(ship.at, ship.heading, 0, least, most)]

    def describe(self) -> str:
        return "Full ahead" if self.lengths is None else f"Ahead {count(self.lengths, 'length')}"

    def _lengths(self, most: float) -> float:
        return most if self.lengths is None else self.lengths


def wind_at_back(options: H2O, elements: Elements, rig: Rig, heading: float) -> bool:
    """H2O-20: whether a ship on this heading gains from the wind."""
    downwind = elements.downwind
    if downwind is None or rig.sail_damaged:
        return False
    return abs((heading - downwind + 180) % 360 - 180) <= options.wind_arc + tw.TOLERANCE


def sail_bonus(options: H2O, rig: Rig, working: int = 0) -> int:
    """H2O-11: of last round's work on the sail and this round's, the greater counts."""
    punks = 0 if rig.sail_damaged else max(working, rig.on_sail)
    return min(options.sail_most, punks * options.sail_bonus)


def survey_traffic(battle: tw.Battle) -> None:
    """In a crowd, note for the round how far off a hull may be and still be in the way."""
    crowd = battle.units if len(battle.units) > _FEW else ()
    battle.state(Traffic).longest = max([max(it.length, it.beam) for it in crowd], default=0)


def sail_ahead(battle: tw.Battle, ship: tw.Unit, lengths: float, rule: str) -> None:
    """Go so many lengths, as other plugins allow, and stop short of any hull."""
    start, wanted = ship.at, lengths * ship.length
    if (allowed := _allowed(battle, ship, wanted)) != wanted:
        changed = f'{ship.name} has its move changed from {wanted:.3g}" to {allowed:.3g}"'
        battle.say(changed, rule, unit=ship)
    course, blocker = _plot(battle, ship, allowed, rule)
    if blocker:
        battle.emit(Blocked, ship.name, blocker.name)
    course.follow(battle, ship)
    ship.position.speed += dist(start, ship.at)
    if Racer in ship:
        log_passage(battle, ship)


def show_run(battle: tw.Battle, ship: tw.Unit, lengths: float) -> Preview:
    """What `sail_ahead` would do. A ship's speed is the distance that it has gone this round."""
    course, _ = _plot(battle, ship, _allowed(battle, ship, lengths * ship.length))
    shown = course.preview(battle, ship)
    return shown._replace(speed=ship.position.speed + dist(ship.at, shown.path[-1]))


def _allowed(battle: tw.Battle, ship: tw.Unit, inches: float) -> float:
    if not battle.rules.modifiers[Movement]:
        return inches
    return max(0.0, battle.modify(Movement(ship, inches)).distance)


def _plot(
    battle: tw.Battle, ship: tw.Unit, inches: float, rule: str = ""
) -> tuple[Course, tw.Unit | None]:
    """A run straight ahead, and the hull that cuts it short."""
    near, layer = battle.units, ship.layer
    if len(near) > _FEW and (longest := battle.state(Traffic).longest):
        near = battle.units_within(ship, inches + 2 * longest)
    at, reach = ship.at, inches + ship.length + ship.beam
    hulls = [
        it
        for it in near
        if it is not ship
        and it.layer == layer
        and it.kind == "vessel"
        and dist(at, it.at) <= reach + it.length + it.beam
    ]
    run, blocker = clear_run(ship, inches, hulls) if hulls else (inches, None)
    return Course([tw.ahead(at, ship.heading, run)], rule=rule), blocker
