"""The crew's jobs that need no roll: the sail, the dash before the wind, and Shredding."""

from dataclasses import dataclass
from math import ceil
from typing import Annotated

import tidewar as tw
from tidewar.decisions import Fault, Preview
from tidewar_h2o.components import Activation, Deck, Elements, Rig
from tidewar_h2o.options import H2O
from tidewar_h2o.rules.actions import PunkAction, free_hands, punks_up_to
from tidewar_h2o.rules.d20 import count, party
from tidewar_h2o.rules.sailing import sail_ahead, sail_bonus, show_run, wind_at_back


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


def _useful(ship: tw.Unit, most: int, each: int) -> range:
    """The numbers of punks that are worth giving a job which is worth `each`, up to `most`."""
    return range(1, min(len(ship[Deck].roster), ceil(most / each)) + 1)


def _sailors(battle: tw.Battle, ship: tw.Unit) -> range:
    return _useful(ship, battle.options(H2O).sail_most, battle.options(H2O).sail_bonus)


def _shredders(battle: tw.Battle, ship: tw.Unit) -> range:
    return _useful(ship, battle.options(H2O).shred_most, battle.options(H2O).shred_bonus)


@dataclass(slots=True)
class Sail(PunkAction):
    """Punks work the sail."""

    title, notation, example = "Crew: sail", "[{punks} ]sail", "3 sail"
    housekeeping = True
    punks: Annotated[int | None, punks_up_to(free_hands, _sailors)] = 1

    def check(self, battle: tw.Battle, ship: tw.Unit) -> Fault | None:
        return ship[Activation].short_of(self.punks)

    def carry_out(self, battle: tw.Battle, ship: tw.Unit) -> None:
        """H2O-11: easier handling, from now to the end of the next activation."""
        left = ship[Activation]
        if punks := left.spend_hands(self.punks):
            left.on_sail += punks
            if battle.observes(SailWorked):
                options = battle.options(H2O)
                bonus = sail_bonus(options, ship[Rig], left.on_sail)
                later = min(bonus, left.on_sail * options.sail_bonus)
                battle.emit(SailWorked, ship.name, punks, bonus, later)

    def describe(self) -> str:
        return f"Work the sail with {party(self.punks)}, for easier turns and tricks"


@dataclass(slots=True)
class Shred(PunkAction):
    """Punks Shred."""

    title, notation, example = "Crew: Shred", "[{punks} ]shred", "3 shred"
    housekeeping = True
    punks: Annotated[int | None, punks_up_to(free_hands, _shredders)] = 1

    def check(self, battle: tw.Battle, ship: tw.Unit) -> Fault | None:
        return ship[Activation].short_of(self.punks)

    def carry_out(self, battle: tw.Battle, ship: tw.Unit) -> None:
        """H2O-12: a bonus that waits for the ship's next d20."""
        options, rig = battle.options(H2O), ship[Rig]
        punks = ship[Activation].spend_hands(self.punks)
        rig.shred = min(options.shred_most, rig.shred + punks * options.shred_bonus)
        battle.emit(Shredded, ship.name, punks, rig.shred)

    def describe(self) -> str:
        return f"Shred with {party(self.punks)}, for a bonus to the next d20"


@dataclass(slots=True)
class Dash(PunkAction):
    """The whole crew works the sail, for the extra move before the wind."""

    title = "Crew: sail"

    def check(self, battle: tw.Battle, ship: tw.Unit) -> Fault | None:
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

    def carry_out(self, battle: tw.Battle, ship: tw.Unit) -> None:
        """H2O-20: one extra move, at full Movement."""
        Sail(None).carry_out(battle, ship)
        ship[Rig].dashed = True
        battle.emit(Dashed, ship.name)
        sail_ahead(battle, ship, ship[Rig].movement, "H2O-20")

    def preview(self, battle: tw.Battle, ship: tw.Unit) -> Preview:
        return show_run(battle, ship, ship[Rig].movement)

    def describe(self) -> str:
        return "All hands to the sail: an extra move before the wind"
