"""The crew's jobs that need no roll: the sail, the dash before the wind, and Shredding."""

from dataclasses import dataclass
from math import ceil

import tidewar as tw
from tidewar.decisions import Fault, OrderRule
from tidewar_h2o.components import Activation, Deck, Elements, Rig
from tidewar_h2o.options import H2O
from tidewar_h2o.orders import Dash, Sail, Shred
from tidewar_h2o.rules.d20 import count, some
from tidewar_h2o.rules.sailing import sail_ahead, sail_bonus, show_run, wind_at_back
from tidewar_h2o.rules.targets import crew_bounds


@dataclass(slots=True)
class SailWorked(tw.Event):
    rule = "H2O-11"
    ship: tw.UnitName
    punks: int
    bonus: int
    later: int | None = None
    """What will be left of `bonus` next round, when last round's work has lapsed."""

    def tell(self) -> str:
        effect = f"its turns and tricks are {self.bonus} easier, this round and next"
        if not self.bonus:
            effect = "it does no good"
        elif self.later is not None and self.later < self.bonus:
            now = f"its turns and tricks are still {self.bonus} easier from last round"
            effect = f"{now}, and will be {self.later} easier next round"
        return f"{self.ship} puts {count(self.punks, 'punk')} on the sail: {effect}"


@dataclass(slots=True)
class Shredded(tw.Event):
    rule = "H2O-12"
    ship: tw.UnitName
    punks: int
    bonus: int

    def tell(self) -> str:
        return f"{self.ship} has {count(self.punks, 'punk')} Shred: +{self.bonus} to its next d20"


@dataclass(slots=True)
class Dashed(tw.Event):
    rule = "H2O-20"
    ship: tw.UnitName

    def tell(self) -> str:
        return f"{self.ship} runs before the wind with all hands on the sail: an extra move"


def work_sail(battle: tw.Battle, ship: tw.Unit, order: Sail) -> None:
    """H2O-11: easier handling, from now to the end of the next activation."""
    left = ship[Activation]
    if punks := left.spend_hands(order.punks):
        left.on_sail += punks
        if battle.observes(SailWorked):
            options = battle.options(H2O)
            bonus = sail_bonus(options, ship[Rig], left.on_sail)
            later = min(bonus, left.on_sail * options.sail_bonus)
            battle.emit(SailWorked, ship.name, punks, bonus, later)


def shred(battle: tw.Battle, ship: tw.Unit, order: Shred) -> None:
    """H2O-12: a bonus that waits for the ship's next d20."""
    options, rig, punks = battle.options(H2O), ship[Rig], ship[Activation].spend_hands(order.punks)
    rig.shred = min(options.shred_most, rig.shred + punks * options.shred_bonus)
    battle.emit(Shredded, ship.name, punks, rig.shred)


def check_dash(battle: tw.Battle, ship: tw.Unit, order: Dash) -> Fault | None:
    """H2O-20: once a battle, with the wind at its back and all hands on the sail."""
    rig, left = ship[Rig], ship[Activation]
    if rig.dashed:
        return Fault("it has had its extra move this battle", "H2O-20")
    if rig.sail_damaged:
        return Fault("its sail is damaged", "H2O-20")
    if not wind_at_back(battle.options(H2O), battle.state(Elements), rig, ship.heading):
        return Fault("the wind is not at its back", "H2O-20")
    if len(left.hands) + left.on_sail < len(ship[Deck].defenders):
        return Fault("not all of its crew are free to work the sail", "H2O-20")
    return None


def dash(battle: tw.Battle, ship: tw.Unit, order: Dash) -> None:
    """H2O-20: one extra move, at full Movement."""
    work_sail(battle, ship, Sail(None))
    ship[Rig].dashed = True
    battle.emit(Dashed, ship.name)
    sail_ahead(battle, ship, ship[Rig].movement, "H2O-20")


def _useful(ship: tw.Unit, most: int, each: int) -> range:
    """The numbers of punks that are worth giving a job which is worth `each`, up to `most`."""
    return range(1, min(len(ship[Deck].roster), ceil(most / each)) + 1)


def _check_hands(battle: tw.Battle, ship: tw.Unit, order: Sail | Shred) -> Fault | None:
    return ship[Activation].short_of(order.punks)


ORDER_RULES = [
    OrderRule(
        Sail,
        work_sail,
        _check_hands,
        lambda battle, ship: map(
            Sail, _useful(ship, battle.options(H2O).sail_most, battle.options(H2O).sail_bonus)
        ),
        bounds=crew_bounds,
        describe=lambda order: (
            f"Work the sail with {some(order.punks)}, for easier turns and tricks"
        ),
        title="Crew: sail",
    ),
    OrderRule(
        Shred,
        shred,
        _check_hands,
        lambda battle, ship: map(
            Shred, _useful(ship, battle.options(H2O).shred_most, battle.options(H2O).shred_bonus)
        ),
        bounds=crew_bounds,
        describe=lambda order: f"Shred with {some(order.punks)}, for a bonus to the next d20",
        title="Crew: Shred",
    ),
    OrderRule(
        Dash,
        dash,
        check_dash,
        preview=lambda battle, ship, _: show_run(battle, ship, ship[Rig].movement),
        describe=lambda _: "All hands to the sail: an extra move before the wind",
        title="Crew: sail",
    ),
]
