"""H2O-13: punks cross between ships."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Annotated

import tidewar as tw
from tidewar.decisions import AUnit, Fault, Preview
from tidewar_h2o.components import Activation, Deck, Punk
from tidewar_h2o.rules import targets
from tidewar_h2o.rules.actions import PunkAction, punks_up_to
from tidewar_h2o.rules.crew.wounds import count_heads, settle_deck
from tidewar_h2o.rules.d20 import party
from tidewar_h2o.types import BY_AGILITY


@dataclass(slots=True)
class Boarded(tw.Event):
    """Punks of `ship` crossed to `target`, or came `back` from it."""

    rule = "H2O-13"
    ship: tw.UnitName
    target: tw.UnitName
    punks: tuple[str, ...]
    back: bool = False

    def tell(self) -> str:
        way = "takes back from" if self.back else "boards"
        joint = "" if self.back else " with"
        return f"{self.ship} {way} {self.target}{joint} {', '.join(self.punks)}"

    def marks(self) -> Sequence[tw.Mark]:
        return [tw.Beam(self.ship, self.target, "search")]


def _spare(ship: tw.Unit) -> list[Punk]:
    return ship[Activation].hands[: len(ship[Deck].defenders) - 1]


def _within_a_jump(battle: tw.Battle, ship: tw.Unit) -> list[Punk]:
    return [
        punk
        for punk in ship[Activation].away
        if targets.in_reach(battle, ship, battle[punk.aboard])
    ]


@dataclass(slots=True)
class Board(PunkAction):
    """Punks cross to a ship alongside. One always stays behind."""

    title, notation, example = "Crew: board", "[{punks} ]board {target}", "3 board NAME"
    target: Annotated[str, AUnit(targets.foes, binding=False)]
    punks: Annotated[int | None, punks_up_to(lambda _, ship: len(_spare(ship)))] = 1

    def check(self, battle: tw.Battle, ship: tw.Unit) -> Fault | None:
        """The target must be another side's ship, alongside. One punk must stay behind."""
        if isinstance(target := targets.find(battle, self.target, "H2O-13"), Fault):
            return target
        if target.layer != ship.layer:
            return Fault(f"{target.name} is in another layer", "H2O-13")
        if Deck not in target:
            return Fault(f"{target.name} has no deck that punks can fight on", "H2O-13")
        if target.side == ship.side:
            return Fault(f"{target.name} is on its own side", "H2O-13")
        if fault := targets.out_of_sight(battle, ship, target, "H2O-13"):
            return fault
        if not targets.in_reach(battle, ship, target):
            return Fault(f"{target.name} is not alongside", "H2O-13")
        if self.punks == len(ship[Deck].defenders):
            return Fault("one punk must stay to sail the ship", "H2O-13")
        return ship[Activation].short_of(self.punks, len(_spare(ship)))

    def carry_out(self, battle: tw.Battle, ship: tw.Unit) -> None:
        """Punks cross to a ship of another side. One with no defenders is captured."""
        target = targets.aimed_at(battle, self.target)
        deck, crossing = ship[Deck], _spare(ship)[: self.punks]
        for punk in crossing:
            ship[Activation].hands.remove(punk)
            deck.defenders.remove(punk)
            punk.aboard = target.name
        deck.away += crossing
        target[Deck].boarders += crossing
        target[Deck].visitors += crossing
        count_heads(ship)
        battle.emit(Boarded, ship.name, target.name, tuple(punk.name for punk in crossing))
        settle_deck(battle, target)

    def preview(self, battle: tw.Battle, ship: tw.Unit) -> Preview:
        return Preview(marks=[tw.Beam(ship.name, self.target, "search")])

    def describe(self) -> str:
        return f"Board {self.target} with {party(self.punks)}"


@dataclass(slots=True)
class Return(PunkAction):
    """Boarders come home from a ship alongside."""

    title, notation, example = "Crew: come back", "[{punks} ]return", "all return"
    punks: Annotated[int | None, punks_up_to(lambda *args: len(_within_a_jump(*args)))] = 1

    def check(self, battle: tw.Battle, ship: tw.Unit) -> Fault | None:
        """Boarders with a crew action must be on a ship alongside."""
        if not (able := _within_a_jump(battle, ship)):
            return Fault("it has no boarders on a ship alongside", "H2O-13")
        return ship[Activation].short_of(self.punks, len(able))

    def carry_out(self, battle: tw.Battle, ship: tw.Unit) -> None:
        """Boarders cross back from any ship that is alongside."""
        deck, leaving = ship[Deck], _within_a_jump(battle, ship)[: self.punks]
        for host in dict.fromkeys(punk.aboard for punk in leaving):
            crossing = [punk for punk in leaving if punk.aboard == host]
            for punk in crossing:
                ship[Activation].away.remove(punk)
                deck.away.remove(punk)
                battle[host][Deck].boarders.remove(punk)
                punk.aboard = ship.name
            deck.defenders += crossing
            deck.defenders.sort(key=BY_AGILITY, reverse=True)
            count_heads(ship)
            battle.emit(Boarded, ship.name, host, tuple(punk.name for punk in crossing), True)

    def describe(self) -> str:
        return f"Bring back {party(self.punks)}"
