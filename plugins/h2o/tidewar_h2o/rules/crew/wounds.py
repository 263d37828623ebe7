"""H2O-13: wounds, and what becomes of a ship with nobody left."""

from dataclasses import dataclass

import tidewar as tw
from tidewar_h2o.components import Activation, Deck, Punk
from tidewar_h2o.rules.crew.fates import abandon_ship, fall
from tidewar_h2o.rules.d20 import count


@dataclass(slots=True)
class PunkHurt(tw.Event):
    """`ship` is the punk's own."""

    ship: tw.UnitName
    punk: str
    damage: int
    hp: int
    rule: str

    def tell(self) -> str:
        left = f"{count(self.hp, 'hit point')} left" if self.hp else "down"
        return f"{self.punk} of {self.ship} takes {self.damage} damage: {left}"


@dataclass(slots=True)
class ShipTaken(tw.Event):
    """A ship has no defenders left. It is captured, or else adrift."""

    rule = "H2O-13"
    ship: tw.UnitName
    captured: bool

    def tell(self) -> str:
        return ""


@dataclass(slots=True)
class BoardersLeft(tw.Event):
    """Punks of `ship` aboard `host` take no further part, because of the ship `cause`."""

    rule = "H2O-13"
    ship: tw.UnitName
    host: tw.UnitName
    punks: tuple[str, ...]
    cause: tw.UnitName

    def tell(self) -> str:
        who = f"The boarders from {self.ship} aboard {self.host} ({', '.join(self.punks)})"
        return f"{who} leave the battle, since {self.cause} is out of it"


def hurt_punk(battle: tw.Battle, punk: Punk, damage: int, rule: str = "") -> None:
    """Take hit points off a punk. A ship whose last defender goes down is captured or adrift."""
    if damage <= 0 or not punk.hp:
        return
    punk.hp = max(0, punk.hp - damage)
    if punk.hp:
        battle.emit(PunkHurt, punk.home, punk.name, damage, punk.hp, rule)
        return
    home = battle[punk.home]
    deck = home[Deck]
    home[Activation].excuse(punk)
    if punk in deck.defenders:
        deck.defenders.remove(punk)
        count_heads(home)
    elif punk in deck.away:
        deck.away.remove(punk)
        battle[punk.aboard][Deck].boarders.remove(punk)
    battle.emit(PunkHurt, punk.home, punk.name, damage, 0, rule)
    fall(battle, punk, battle.turn)
    battle.progress()
    settle_deck(battle, home)


def count_heads(ship: tw.Unit) -> None:
    """Show other rulesets how many are aboard."""
    ship[tw.Crew].count = len(ship[Deck].defenders)


def settle_deck(battle: tw.Battle, ship: tw.Unit) -> None:
    """With no defenders, a ship falls to the side with most punks aboard, or else is adrift."""
    deck = ship[Deck]
    if deck.defenders or not ship.on_table or ship.status == "captured":
        return
    ship.position.speed = 0.0
    ship[tw.Thrust].current = 0
    sides = [battle[punk.home].side for punk in deck.boarders]
    if sides:
        most = max(map(sides.count, sides))
        strongest = [side for side in dict.fromkeys(sides) if sides.count(side) == most]
        deck.captor = battle.dice("h2o.crew", f"captors/{ship.name}").pick(strongest)
        battle.emit(ShipTaken, ship.name, True)
        taken = f"boarders from {deck.captor or 'no side'} hold its deck"
        battle.retire(ship, "captured", taken, "H2O-13")
    elif ship.active:
        battle.emit(ShipTaken, ship.name, False)
        battle.retire(ship, "disabled", "its crew are all down, and it is adrift", "H2O-13")
    _withdraw(battle, deck.away, ship)


def clear_deck(battle: tw.Battle, ship: tw.Unit) -> None:
    """Boarders leave the battle with a ship that sinks or leaves the table. H2O-23 for a wreck."""
    deck = ship[Deck]
    if deck.boarders or deck.away:
        _withdraw(battle, deck.boarders + deck.away, ship)
    if ship.status == "destroyed":
        abandon_ship(battle, ship)


def _withdraw(battle: tw.Battle, boarders: list[Punk], cause: tw.Unit) -> None:
    parties: dict[tuple[str, str], list[str]] = {}
    for punk in boarders.copy():
        battle[punk.home][Deck].away.remove(punk)
        battle[punk.home][Activation].excuse(punk)
        battle[punk.aboard][Deck].boarders.remove(punk)
        parties.setdefault((punk.home, punk.aboard), []).append(punk.name)
    for (home, host), names in parties.items():
        battle.emit(BoardersLeft, home, host, tuple(names), cause.name)
