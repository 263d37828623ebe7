"""Turns and tricks, and the Agility test for those that may fail."""

from collections.abc import Callable
from dataclasses import dataclass
from math import ceil
from typing import Literal

import tidewar as tw
from tidewar.decisions import Fault, OrderRule, Preview
from tidewar.space import TurnArc
from tidewar_h2o.components import Activation, Deck, Elements, Punk, Rig
from tidewar_h2o.options import H2O
from tidewar_h2o.orders import Dodge, HardTurn, Surge, TrickTurn, Turn
from tidewar_h2o.rules.d20 import d20, terms
from tidewar_h2o.rules.sailing import sail_ahead, sail_bonus, show_run, wind_at_back

Feat = Literal["turn", "surge", "dodge", "hard turn"]
Swing = Turn | TrickTurn | HardTurn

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


def turn(battle: tw.Battle, ship: tw.Unit, order: Swing, rule: str = "H2O-4") -> None:
    """H2O-4: up to 45 degrees, with no roll."""
    battle.move(ship, heading=ship.heading + order.degrees, rule=rule)


def trick_turn(battle: tw.Battle, ship: tw.Unit, order: TrickTurn) -> None:
    """H2O-5: a handling test for a turn of up to 90 degrees."""
    if _trick(battle, ship, "turn"):
        turn(battle, ship, order, "H2O-5")


def surge(battle: tw.Battle, ship: tw.Unit, order: Surge) -> None:
    """H2O-5: a handling test for one more length."""
    if _trick(battle, ship, "surge"):
        sail_ahead(battle, ship, battle.options(H2O).trick_lengths, "H2O-5")


def dodge(battle: tw.Battle, ship: tw.Unit, order: Dodge) -> None:
    """H2O-5: a handling test to spoil attacks on the ship until its next activation."""
    if _trick(battle, ship, "dodge"):
        ship[Rig].dodge = battle.options(H2O).trick_dodge


def check_hard_turn(battle: tw.Battle, ship: tw.Unit, order: HardTurn) -> Fault | None:
    """H2O-10: more than a plain turn, once a round, for a crew action."""
    left, plain = ship[Activation], battle.options(H2O).turn_angle
    if abs(order.degrees) <= plain + tw.TOLERANCE:
        return Fault(f"a hard turn is more than {plain:g}°", "H2O-10")
    if left.hard_turned:
        return Fault("a ship tries one hard turn a round", "H2O-10")
    return left.short_of(1)


def hard_turn(battle: tw.Battle, ship: tw.Unit, order: HardTurn) -> None:
    """H2O-10: a punk tests handling for a turn of more than 45 degrees."""
    left, dc = ship[Activation], hard_turn_dc(battle.options(H2O), order.degrees)
    left.hard_turned = True
    if _test(battle, ship, left.hands.pop(0), "hard turn", dc):
        turn(battle, ship, order, "H2O-10")


def hard_turn_dc(options: H2O, degrees: float) -> int:
    """H2O-10: the base DC, and more for each further 45 degrees or part of it."""
    further = max(0.0, abs(degrees) - options.hard_turn_angle - tw.TOLERANCE)
    return options.hard_turn_dc + options.hard_turn_step_dc * ceil(further / options.hard_turn_step)


def _trick(battle: tw.Battle, ship: tw.Unit, feat: Feat) -> bool:
    return _test(battle, ship, ship[Deck].defenders[0], feat, battle.options(H2O).trick_dc)


def _test(battle: tw.Battle, ship: tw.Unit, punk: Punk, feat: Feat, dc: int) -> bool:
    options, elements, rig = battle.options(H2O), battle.state(Elements), ship[Rig]
    sail = sail_bonus(options, rig, ship[Activation].on_sail)
    wind = options.wind_bonus * wind_at_back(options, elements, rig, ship.heading)
    adjustments = -sail, -wind, rig.nav_penalty, elements.handling
    die, shred = battle.dice("h2o.crew", f"handling/{ship.name}").d(20), rig.spend_shred()
    passed = die + punk.agility + shred >= dc + sum(adjustments)
    roll = die, punk.agility, shred, dc, adjustments
    rule = "H2O-10" if feat == "hard turn" else "H2O-5"
    battle.emit(HandlingTested, ship.name, punk.name, feat, *roll, passed, rule)
    return passed


def _turning(
    kind: type[Swing],
    carry_out: Callable[..., None],
    most: Callable[[H2O], float],
    rule: str,
    title: str,
    also: Callable[..., Fault | None] | None = None,
) -> OrderRule:
    """The rule of an order that turns a ship on the spot, by up to `most` degrees."""

    def arc(battle: tw.Battle, ship: tw.Unit) -> TurnArc:
        return TurnArc(ship.at, ship.heading, most(battle.options(H2O)))

    def check(battle: tw.Battle, ship: tw.Unit, order: Swing) -> Fault | None:
        if not (limit := arc(battle, ship)).allows(order.degrees):
            return Fault(f"this turn is at most {limit.degrees:g}°", rule)
        return also(battle, ship, order) if also else None

    def offer(battle: tw.Battle, ship: tw.Unit) -> list[Swing]:
        limit = arc(battle, ship).degrees
        sizes = [*map(float, range(_STEP, ceil(limit), _STEP)), round(limit, 9)]
        return [kind(degrees) for degrees in (*(-size for size in reversed(sizes)), *sizes)]

    def bounds(battle: tw.Battle, ship: tw.Unit) -> dict[str, tuple[float, float]]:
        return {"degrees": (-(limit := arc(battle, ship).degrees), limit)}

    def describe(order: Swing) -> str:
        way = f"{abs(order.degrees):.4g}° to {'port' if order.degrees < 0 else 'starboard'}"
        return f"{title.removeprefix('Crew: ').capitalize()} {way}"

    return OrderRule(
        kind,
        carry_out,
        check,
        offer,
        bounds,
        preview=lambda _, ship, order: Preview((ship.at,), (ship.heading + order.degrees) % 360),
        area=lambda battle, ship: [arc(battle, ship)],
        describe=describe,
        title=title,
    )


ORDER_RULES = [
    _turning(Turn, turn, lambda options: options.turn_angle, "H2O-4", "Turn"),
    _turning(TrickTurn, trick_turn, lambda options: options.trick_angle, "H2O-5", "Trick turn"),
    _turning(HardTurn, hard_turn, lambda _: 180, "H2O-10", "Crew: hard turn", check_hard_turn),
    OrderRule(
        Surge,
        surge,
        preview=lambda battle, ship, _: show_run(battle, ship, battle.options(H2O).trick_lengths),
        describe=lambda _: "Try to surge ahead",
        title="Tricks",
    ),
    OrderRule(Dodge, dodge, describe=lambda _: "Try to dodge, and spoil attacks", title="Tricks"),
]
