"""Turns and tricks, and the Agility test for those that may fail."""

from collections.abc import Callable
from dataclasses import dataclass
from math import ceil
from typing import Annotated, ClassVar, Literal, NamedTuple

import tidewar as tw
from tidewar.decisions import Course, EitherSide, Fault, Preview
from tidewar.space import TurnArc
from tidewar_h2o.components import Activation, Deck, Elements, Punk, Rig
from tidewar_h2o.options import H2O
from tidewar_h2o.rules.actions import PunkAction, ShipAction
from tidewar_h2o.rules.d20 import chance, d20, terms
from tidewar_h2o.rules.sailing import sail_ahead, sail_bonus, show_run, wind_at_back

Feat = Literal["turn", "surge", "dodge", "hard turn"]

_STEP = 15
"""Degrees between the turns on offer. Any other angle can still be given."""


@dataclass(slots=True)
class HandlingTested(tw.Event):
    """A trick or a hard turn. `adjustments` to the DC are for sail, wind, crystal and weather."""

    ship: tw.UnitName
    punk: str
    feat: Feat
    die: int
    agility: int
    shred: int
    base_dc: int
    adjustments: tuple[int, int, int, int]
    passed: bool
    rule: str

    @property
    def dc(self) -> int:
        return self.base_dc + sum(self.adjustments)

    def tell(self) -> str:
        sail, wind, crystal, weather = self.adjustments
        why = terms(sail=sail, wind=wind, nav_crystal=crystal, weather=weather)
        dc = f"DC {self.dc} ({self.base_dc}{why})" if why else f"DC {self.dc}"
        feat = self.feat if self.feat == "hard turn" else f"trick {self.feat}"
        roll = d20(self.die, Agility=self.agility, Shred=self.shred)
        result = "success" if self.passed else "failure"
        return f"{self.ship} tries a {feat} ({self.punk}): {roll} against {dc}, {result}"


class _Test(NamedTuple):
    """A handling test, before its die is rolled."""

    punk: Punk
    feat: Feat
    base_dc: int
    adjustments: tuple[int, int, int, int]
    needs: int
    """The least that the die must show."""

    @property
    def chance(self) -> float:
        return chance(self.needs, 0)

    def roll(self, battle: tw.Battle, ship: tw.Unit) -> bool:
        punk, feat, base_dc, adjustments, needs = self
        die = battle.dice("h2o.crew", f"handling/{ship.name}").d(20)
        roll = die, punk.agility, ship[Rig].spend_shred(), base_dc, adjustments, die >= needs
        rule = "H2O-10" if feat == "hard turn" else "H2O-5"
        battle.emit(HandlingTested, ship.name, punk.name, feat, *roll, rule)
        return die >= needs


def _test(battle: tw.Battle, ship: tw.Unit, feat: Feat, degrees: float = 0) -> _Test:
    """H2O-5, H2O-10: a trick falls to the most agile punk, and a hard turn to one who is free."""
    options, elements, rig = battle.options(H2O), battle.state(Elements), ship[Rig]
    left = ship[Activation]
    if feat == "hard turn":
        further = max(0.0, abs(degrees) - options.hard_turn_angle - tw.TOLERANCE)
        steps = ceil(further / options.hard_turn_step)
        punk, dc = left.hands[0], options.hard_turn_dc + options.hard_turn_step_dc * steps
    else:
        punk, dc = ship[Deck].defenders[0], options.trick_dc
    sail = sail_bonus(options, rig, left.on_sail)
    wind = options.wind_bonus * wind_at_back(options, elements, rig, ship.heading)
    adjustments = -sail, -wind, rig.nav_penalty, elements.handling
    return _Test(punk, feat, dc, adjustments, dc + sum(adjustments) - punk.agility - rig.shred)


def _turn_angle(battle: tw.Battle, ship: tw.Unit) -> float:
    return battle.options(H2O).turn_angle


def _trick_angle(battle: tw.Battle, ship: tw.Unit) -> float:
    return battle.options(H2O).trick_angle


def _up_to(most: Callable[[tw.Battle, tw.Unit], float]) -> EitherSide:
    """A field `degrees`. Every step to either side is offered, but not straight on."""

    def angles(battle: tw.Battle, ship: tw.Unit) -> list[float]:
        limit = most(battle, ship)
        sizes = [*map(float, range(_STEP, ceil(limit), _STEP)), round(limit, 9)]
        return [*(-size for size in reversed(sizes)), *sizes]

    return EitherSide(most, ever=angles, binding=False)


class _Turning(tw.Order):
    """An order that turns a ship on the spot, by `degrees`: negative to port."""

    __slots__ = ()
    title: ClassVar[str]
    rule: ClassVar[str]
    most: ClassVar[Callable[[tw.Battle, tw.Unit], float]]
    degrees: float

    def check(self, battle: tw.Battle, ship: tw.Unit) -> Fault | None:
        if abs(self.degrees) <= (most := type(self).most(battle, ship)) + tw.TOLERANCE:
            return None
        return Fault(f"this turn is at most {most:g}°", self.rule)

    def course(self, battle: tw.Battle, ship: tw.Unit) -> Course:
        return Course((), ship.heading + self.degrees, ship.position.speed, self.rule)

    @classmethod
    def area(cls, battle: tw.Battle, ship: tw.Unit) -> list[TurnArc]:
        return [TurnArc(ship.at, ship.heading, cls.most(battle, ship))]

    def describe(self) -> str:
        way = f"{abs(self.degrees):.4g}° to {'port' if self.degrees < 0 else 'starboard'}"
        return f"{self.title.removeprefix('Crew: ').capitalize()} {way}"


@dataclass(slots=True)
class Turn(_Turning, ShipAction):
    """Turn on the spot."""

    title, example, rule, most = "Turn", "turn P45", "H2O-4", _turn_angle
    degrees: Annotated[float, _up_to(_turn_angle)]


@dataclass(slots=True)
class TrickTurn(_Turning, ShipAction):
    """Try for a sharper turn."""

    title, notation, example = "Trick turn", "trick [turn ]{degrees}", "trick S90"
    rule, most = "H2O-5", _trick_angle
    degrees: Annotated[float, _up_to(_trick_angle)]

    def carry_out(self, battle: tw.Battle, ship: tw.Unit) -> None:
        if _test(battle, ship, "turn").roll(battle, ship):
            self.course(battle, ship).follow(battle, ship)

    def preview(self, battle: tw.Battle, ship: tw.Unit) -> Preview:
        shown = self.course(battle, ship).preview(battle, ship)
        return shown._replace(chance=_test(battle, ship, "turn").chance)


@dataclass(slots=True)
class HardTurn(_Turning, PunkAction):
    """One punk tries to throw the ship round."""

    title, notation, example = "Crew: hard turn", "hard [turn ]{degrees}", "hard P90"
    rule, most = "H2O-10", lambda *_: 180.0
    degrees: Annotated[float, _up_to(most)]

    def check(self, battle: tw.Battle, ship: tw.Unit) -> Fault | None:
        """H2O-10: more than a plain turn, once a round, for a crew action."""
        if fault := _Turning.check(self, battle, ship):
            return fault
        left, plain = ship[Activation], _turn_angle(battle, ship)
        if abs(self.degrees) <= plain + tw.TOLERANCE:
            return Fault(f"a hard turn is more than {plain:g}°", "H2O-10")
        if left.hard_turned:
            return Fault("a ship tries one hard turn a round", "H2O-10")
        return left.short_of(1)

    def carry_out(self, battle: tw.Battle, ship: tw.Unit) -> None:
        left, test = ship[Activation], _test(battle, ship, "hard turn", self.degrees)
        left.hard_turned = True
        left.hands.remove(test.punk)
        if test.roll(battle, ship):
            self.course(battle, ship).follow(battle, ship)

    def preview(self, battle: tw.Battle, ship: tw.Unit) -> Preview:
        shown = self.course(battle, ship).preview(battle, ship)
        return shown._replace(chance=_test(battle, ship, "hard turn", self.degrees).chance)


@dataclass(slots=True)
class Surge(ShipAction):
    """Try for one more length."""

    title, notation = "Tricks", "trick surge"

    def carry_out(self, battle: tw.Battle, ship: tw.Unit) -> None:
        if _test(battle, ship, "surge").roll(battle, ship):
            sail_ahead(battle, ship, battle.options(H2O).trick_lengths, "H2O-5")

    def preview(self, battle: tw.Battle, ship: tw.Unit) -> Preview:
        shown = show_run(battle, ship, battle.options(H2O).trick_lengths)
        return shown._replace(chance=_test(battle, ship, "surge").chance)

    def describe(self) -> str:
        return "Try to surge ahead"


@dataclass(slots=True)
class Dodge(ShipAction):
    """Try to spoil attacks on the ship until it next acts."""

    title, notation = "Tricks", "trick dodge"

    def carry_out(self, battle: tw.Battle, ship: tw.Unit) -> None:
        if _test(battle, ship, "dodge").roll(battle, ship):
            ship[Rig].dodge = battle.options(H2O).trick_dodge

    def preview(self, battle: tw.Battle, ship: tw.Unit) -> Preview:
        return Preview(chance=_test(battle, ship, "dodge").chance)

    def describe(self) -> str:
        return "Try to dodge, and spoil attacks"
