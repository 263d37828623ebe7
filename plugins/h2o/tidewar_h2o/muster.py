"""Before a ship's first round: its initiative and its flag."""

from collections import Counter
from dataclasses import dataclass, field
from operator import itemgetter

import tidewar as tw
from tidewar_h2o.components import Deck, Flag, Hull
from tidewar_h2o.events import FlagHoisted, InitiativeRolled


@dataclass(slots=True)
class Initiative:
    """The ships' totals and names, in the order in which they act."""

    order: list[tuple[int, str]] = field(default_factory=list)
    newest: int = 0
    """The entity of the last ship to have rolled."""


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
