"""Before a ship's first round: its initiative and its flag."""

from collections import Counter
from dataclasses import dataclass, field
from operator import itemgetter

import tidewar as tw
from tidewar_h2o.components import Deck, Flag, Hull
from tidewar_h2o.rules.d20 import d20


@dataclass(slots=True)
class Initiative:
    """The ships' totals and names, in the order in which they act."""

    order: list[tuple[int, str]] = field(default_factory=list)
    newest: int = 0
    """The entity of the last ship to have rolled."""


@dataclass(slots=True)
class InitiativeRolled(tw.Event):
    """`place` counts from 1. `tied` says that dice settled it among equal totals."""

    rule = "H2O-2"
    ship: str
    die: int
    agility: int
    place: int
    tied: bool

    def tell(self) -> str:
        tie = ", after a roll-off" if self.tied else ""
        roll = d20(self.die, Agility=self.agility)
        return f"{self.ship} rolls initiative: {roll}, and acts in place {self.place}{tie}"


@dataclass(slots=True)
class FlagHoisted(tw.Event):
    rule = "H2O-21"
    ship: str
    scores: tuple[int, int, int]
    design: str
    extra: str
    colour: str

    def tell(self) -> str:
        flag = f"{self.design} with {self.extra}, on {self.colour}"
        return f"{self.ship} hoists its Rebel Rita {list(self.scores)}: {flag}"


def roll_initiative(battle: tw.Battle) -> None:
    """Each ship rolls d20 + Agility, once. Dice break ties."""
    ships, initiative = battle.units_with(Hull), battle.state(Initiative)
    if not ships or ships[-1].entity <= initiative.newest:
        return
    dice, order = battle.dice("h2o.muster"), initiative.order
    rolls = {
        ship.name: (dice.d(20), ship[Deck].defenders[0].agility)
        for ship in ships
        if ship.entity > initiative.newest and ship.active
    }
    initiative.newest = ships[-1].entity
    fresh = [(sum(roll), name) for name, roll in rolls.items()]
    totals = Counter(total for total, _ in fresh)
    order += [entry for entry in fresh if totals[entry[0]] == 1]
    order += dice.shuffled(entry for entry in fresh if totals[entry[0]] > 1)
    order.sort(key=itemgetter(0), reverse=True)
    for place, (total, name) in enumerate(order, 1):
        if name in rolls:
            battle.emit(InitiativeRolled, name, *rolls[name], place, totals[total] > 1)


def hoist_flags(battle: tw.Battle) -> None:
    """H2O-21: each ship rolls the design, extra and colour of its Rebel Rita."""
    for ship in battle.units_with(Flag):
        dice, flag = battle.dice("h2o.muster"), ship[Flag]
        first, flag.design = battle.table("h2o.flag_design").roll(dice)
        second, flag.extra = battle.table("h2o.flag_extra").roll(dice)
        third, flag.colour = battle.table("h2o.flag_colour").roll(dice)
        scores = first, second, third
        battle.emit(FlagHoisted, ship.name, scores, flag.design, flag.extra, flag.colour)
