"""A ruleset of one call: the punter wins if it names the dealer's coin, and otherwise loses."""

from dataclasses import dataclass
from typing import ClassVar, Literal

import tidewar as tw

FACES = ("heads", "tails")


class Bets(tw.Settings):
    coin: Literal["shown", "coming", "ordered", "covered", "hidden"] = tw.setting(
        "shown", "Where the coin is when the punter calls"
    )


class Player(tw.UnitType):
    def armament(self, rules):
        return [tw.Weapon("luck", 1000, points=1)]


@dataclass
class Shown:
    face: str


@dataclass
class Covered:
    secret: ClassVar[bool] = True
    face: str


class Choose(tw.Decision):
    asked_of = Player


@dataclass
class Call(tw.Order):
    decision, pattern, example = Choose, "call (?P<face>heads|tails)", "call heads"
    face: str

    def __str__(self):
        return f"call {self.face}"


def called(battle, unit):
    return next((order.face for order in battle.ask(unit, Choose())), "heads")


def bet(battle):
    dealer, punter, coin = battle["Dealer"], battle["Punter"], battle.options(Bets).coin
    dice = battle.dice("bets.coin")
    ordered = called(battle, dealer) if coin == "ordered" else None
    if coin in ("shown", "hidden", "covered"):
        battle.attach(dealer, (Covered if coin == "covered" else Shown)(dice.pick(FACES)))
    call = called(battle, punter)
    placed = dealer.get(Shown) or dealer.get(Covered)
    face = ordered or (placed.face if placed else dice.pick(FACES))
    battle.retire(dealer if call == face else punter, "destroyed", f"it was {face}")


def hide(battle, sighting):
    if battle.options(Bets).coin == "hidden" and sighting.unit.name == "Dealer":
        sighting.seen = False


@tw.hookimpl
def tidewar_options():
    return Bets


@tw.hookimpl
def tidewar_unit_types():
    return {"player": Player()}


@tw.hookimpl
def tidewar_systems():
    return [tw.System(bet, "orders")]


@tw.hookimpl
def tidewar_modifiers():
    return [tw.Modifier(tw.Sighting, hide)]


@tw.hookimpl
def tidewar_orders():
    return [tw.decisions.OrderRule(Call, offer=lambda battle, unit: map(Call, FACES))]


@tw.hookimpl
def tidewar_captains():
    def toss(view, me, decision):
        return [Call(view.dice.pick(FACES))]

    return [tw.Captain("tactician", {Choose: toss})]
