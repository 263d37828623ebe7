"""H2O-13: punks cross between ships."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import product, starmap

import tidewar as tw
from tidewar.decisions import Fault, OrderRule
from tidewar_h2o.components import Activation, Deck, Punk
from tidewar_h2o.orders import Board, Return
from tidewar_h2o.rules import targets
from tidewar_h2o.rules.crew.wounds import count_heads, settle_deck
from tidewar_h2o.rules.d20 import some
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


def check_board(battle: tw.Battle, ship: tw.Unit, order: Board) -> Fault | None:
    """The target must be another side's ship, alongside. One punk must stay behind."""
    target = battle.find(order.target)
    if not (target and targets.is_body(target)):
        return targets.missing(target, order.target, "H2O-13")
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
    if order.punks == len(ship[Deck].defenders):
        return Fault("one punk must stay to sail the ship", "H2O-13")
    return ship[Activation].short_of(order.punks, len(_spare(ship)))


def board(battle: tw.Battle, ship: tw.Unit, order: Board) -> None:
    """Punks cross to a ship of another side. One with no defenders is captured."""
    target = targets.aimed_at(battle, order.target)
    deck, party = ship[Deck], _spare(ship)[: order.punks]
    for punk in party:
        ship[Activation].hands.remove(punk)
        deck.defenders.remove(punk)
        punk.aboard = target.name
    deck.away += party
    target[Deck].boarders += party
    target[Deck].visitors += party
    count_heads(ship)
    battle.emit(Boarded, ship.name, target.name, tuple(punk.name for punk in party))
    settle_deck(battle, target)


def check_return(battle: tw.Battle, ship: tw.Unit, order: Return) -> Fault | None:
    """Boarders with a crew action must be on a ship alongside."""
    if not (able := _within_a_jump(battle, ship)):
        return Fault("it has no boarders on a ship alongside", "H2O-13")
    return ship[Activation].short_of(order.punks, len(able))


def come_back(battle: tw.Battle, ship: tw.Unit, order: Return) -> None:
    """Boarders cross back from any ship that is alongside."""
    deck, leaving = ship[Deck], _within_a_jump(battle, ship)[: order.punks]
    for host in dict.fromkeys(punk.aboard for punk in leaving):
        party = [punk for punk in leaving if punk.aboard == host]
        for punk in party:
            ship[Activation].away.remove(punk)
            deck.away.remove(punk)
            battle[host][Deck].boarders.remove(punk)
            punk.aboard = ship.name
        deck.defenders += party
        deck.defenders.sort(key=BY_AGILITY, reverse=True)
        count_heads(ship)
        battle.emit(Boarded, ship.name, host, tuple(punk.name for punk in party), True)


def _spare(ship: tw.Unit) -> list[Punk]:
    return ship[Activation].hands[: len(ship[Deck].defenders) - 1]


def _within_a_jump(battle: tw.Battle, ship: tw.Unit) -> list[Punk]:
    return [
        punk
        for punk in ship[Activation].away
        if targets.in_reach(battle, ship, battle[punk.aboard])
    ]


ORDER_RULES = [
    OrderRule(
        Board,
        board,
        check_board,
        lambda battle, ship: starmap(Board, product(targets.names(battle, ship), (None, 1))),
        bounds=lambda _, ship: {"punks": (1, len(_spare(ship)))},
        preview=targets.show_aim,
        describe=lambda order: f"Board {order.target} with {some(order.punks)}",
        title="Crew: board",
    ),
    OrderRule(
        Return,
        come_back,
        check_return,
        lambda *_: (Return(None), Return(1)),
        bounds=lambda battle, ship: {"punks": (1, len(_within_a_jump(battle, ship)))},
        describe=lambda order: f"Bring back {some(order.punks)}",
        title="Crew: come back",
    ),
]
