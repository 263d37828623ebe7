"""Moving, turning, tricks, the sail and the wind."""

from dataclasses import dataclass
from math import ceil, dist
from typing import Literal

import tidewar as tw
from tidewar.space import TurnArc, clear_run
from tidewar_h2o.components import Elements, Punk, Rig
from tidewar_h2o.objectives.race import Racer, log_passage
from tidewar_h2o.options import H2O
from tidewar_h2o.orders import Dash, Dodge, HardTurn, Move, Sail, Shred, Surge, TrickTurn, Turn
from tidewar_h2o.rules.activation import Activation, IllegalOrderError
from tidewar_h2o.rules.d20 import count, d20, terms

Feat = Literal["turn", "surge", "dodge", "hard turn"]

_FEW = 30
"""Up to this many units, trying every hull is quicker than finding the near ones."""


@dataclass(slots=True)
class Blocked(tw.Event):
    rule = "H2O-2"
    ship: str
    by: str

    def tell(self) -> str:
        return f"{self.ship} must stop short of the hull of {self.by}"


@dataclass(slots=True)
class HandlingTested(tw.Event):
    """A trick or a hard turn. `adjustments` to the DC are for sail, wind, crystal and weather."""

    ship: str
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


@dataclass(slots=True)
class SailWorked(tw.Event):
    rule = "H2O-11"
    ship: str
    punks: int
    bonus: int

    def tell(self) -> str:
        effect = f"this round's work or the last leaves DCs {self.bonus} less"
        return f"{self.ship} puts {count(self.punks, 'punk')} on the sail: {effect}"


@dataclass(slots=True)
class Shredded(tw.Event):
    rule = "H2O-12"
    ship: str
    punks: int
    bonus: int

    def tell(self) -> str:
        return f"{self.ship} has {count(self.punks, 'punk')} Shred: +{self.bonus} to its next d20"


@dataclass(slots=True)
class Dashed(tw.Event):
    rule = "H2O-20"
    ship: str

    def tell(self) -> str:
        return f"{self.ship} runs before the wind with all hands on the sail: an extra move"


def move(act: Activation, order: Move) -> None:
    """H2O-2, H2O-3: straight ahead, at least one length at first, within its Movement."""
    lengths = act.lengths if order.lengths is None else order.lengths
    if act.lengths <= tw.TOLERANCE:
        raise IllegalOrderError("it has no Movement left", "H2O-3")
    if lengths > act.lengths + tw.TOLERANCE:
        raise IllegalOrderError(f"it has Movement left for {act.lengths:g}", "H2O-3")
    if not lengths >= (0 if act.moved else 1):
        raise IllegalOrderError("a ship must move at least one length", "H2O-2")
    rule = "H2O-3" if act.moved else "H2O-2"
    act.moved = True
    if act.options.movement == "per_round":
        act.lengths -= lengths
    _sail_ahead(act, lengths, rule)


def turn(act: Activation, order: Turn) -> None:
    """H2O-4: up to 45 degrees, with no roll."""
    _check_angle(act, order.degrees, act.options.turn_angle, "H2O-4")
    _swing(act, order.degrees, "H2O-4")


def trick_turn(act: Activation, order: TrickTurn) -> None:
    """H2O-5: a handling test for a turn of up to 90 degrees."""
    _check_angle(act, order.degrees, act.options.trick_angle, "H2O-5")
    if _trick(act, "turn"):
        _swing(act, order.degrees, "H2O-5")


def surge(act: Activation, order: Surge) -> None:
    """H2O-5: a handling test for one more length."""
    if _trick(act, "surge"):
        _sail_ahead(act, act.options.trick_lengths, "H2O-5")


def dodge(act: Activation, order: Dodge) -> None:
    """H2O-5: a handling test to spoil attacks on the ship until its next activation."""
    if _trick(act, "dodge"):
        act.rig.dodge = act.options.trick_dodge


def hard_turn(act: Activation, order: HardTurn) -> None:
    """H2O-10: once a round, a punk tests handling for a turn of any size."""
    _check_angle(act, order.degrees, 180, "H2O-10")
    if act.hard_turned:
        raise IllegalOrderError("a ship tries one hard turn a round", "H2O-10")
    act.count_off(1, len(act.hands))
    act.hard_turned = True
    dc = hard_turn_dc(act.options, order.degrees)
    if _test_handling(act, act.hands.pop(0), "hard turn", dc, "H2O-10"):
        _swing(act, order.degrees, "H2O-10")


def hard_turn_dc(options: H2O, degrees: float) -> int:
    """H2O-10: the base DC, and more for each further 45 degrees or part of it."""
    further = max(0.0, abs(degrees) - options.hard_turn_angle - tw.TOLERANCE)
    return options.hard_turn_dc + options.hard_turn_step_dc * ceil(further / options.hard_turn_step)


def work_sail(act: Activation, order: Sail) -> None:
    """H2O-11: easier handling, from now to the end of the next activation."""
    if punks := act.spend_hands(order.punks):
        act.on_sail += punks
        act.battle.emit(
            SailWorked, act.ship.name, punks, sail_bonus(act.options, act.rig, act.on_sail)
        )


def shred(act: Activation, order: Shred) -> None:
    """H2O-12: a bonus that waits for the ship's next d20."""
    if punks := act.spend_hands(order.punks):
        options, rig = act.options, act.rig
        rig.shred = min(options.shred_most, rig.shred + punks * options.shred_bonus)
        act.battle.emit(Shredded, act.ship.name, punks, rig.shred)


def dash(act: Activation, order: Dash) -> None:
    """H2O-20: with the wind at its back and all hands on the sail, one extra move a battle."""
    if act.rig.dashed:
        raise IllegalOrderError("it has had its extra move this battle", "H2O-20")
    if act.rig.sail_damaged:
        raise IllegalOrderError("its sail is damaged", "H2O-20")
    if not wind_at_back(act.options, act.elements, act.rig, act.ship.heading):
        raise IllegalOrderError("the wind is not at its back", "H2O-20")
    if len(act.hands) + act.on_sail < len(act.deck.defenders):
        raise IllegalOrderError("not all of its crew are free to work the sail", "H2O-20")
    work_sail(act, Sail(None))
    act.rig.dashed = True
    act.battle.emit(Dashed, act.ship.name)
    _sail_ahead(act, act.rig.movement, "H2O-20")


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


def _trick(act: Activation, feat: Feat) -> bool:
    return _test_handling(act, act.deck.defenders[0], feat, act.options.trick_dc, "H2O-5")


def _test_handling(act: Activation, punk: Punk, feat: Feat, dc: int, rule: str) -> bool:
    options, ship = act.options, act.ship
    wind = options.wind_bonus * wind_at_back(options, act.elements, act.rig, ship.position.heading)
    adjustments = (
        -sail_bonus(act.options, act.rig, act.on_sail),
        -wind,
        act.rig.nav_penalty,
        act.elements.handling,
    )
    die, shred = act.battle.dice("h2o.crew").d(20), act.spend_shred()
    passed = die + punk.agility + shred >= dc + sum(adjustments)
    roll = die, punk.agility, shred, dc, adjustments
    act.battle.emit(HandlingTested, ship.name, punk.name, feat, *roll, passed, rule)
    return passed


def _check_angle(act: Activation, degrees: float, most: float, rule: str) -> None:
    if not TurnArc(act.ship.at, act.ship.heading, most).allows(degrees):
        raise IllegalOrderError(f"this turn is at most {most:g}°", rule)


def _swing(act: Activation, degrees: float, rule: str) -> None:
    act.battle.move(act.ship, heading=act.ship.position.heading + degrees, rule=rule)


def _sail_ahead(act: Activation, lengths: float, rule: str) -> None:
    battle, ship, position = act.battle, act.ship, act.ship.position
    start = position.at
    run = lengths * ship.length
    near, layer = battle.units, ship.layer
    if len(near) > _FEW:
        near = battle.units_within(ship, run + 2 * act.longest)
    hulls = [it for it in near if it.layer == layer and it is not ship and it.kind == "vessel"]
    run, blocker = clear_run(ship, run, hulls)
    if blocker:
        battle.emit(Blocked, ship.name, blocker.name)
    battle.move(ship, tw.ahead(start, position.heading, run), rule=rule)
    position.speed += dist(start, position.at)
    if Racer in ship:
        log_passage(battle, ship)
