"""H2O-13, H2O-22 and H2O-23: wounds, death, and what becomes of a ship with nobody left."""

from dataclasses import dataclass, field

import tidewar as tw
from tidewar_h2o.components import Character, Deck, Fate, Initiative, Punk
from tidewar_h2o.options import H2O
from tidewar_h2o.rules.d20 import count


@dataclass(slots=True)
class PunkHurt(tw.Event):
    """`ship` is the punk's own."""

    ship: str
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
    ship: str
    captured: bool

    def tell(self) -> str:
        return ""


@dataclass(slots=True)
class BoardersLeft(tw.Event):
    """Punks of `ship` aboard `host` take no further part, because of the ship `cause`."""

    rule = "H2O-13"
    ship: str
    host: str
    punks: tuple[str, ...]
    cause: str

    def tell(self) -> str:
        who = f"The boarders from {self.ship} aboard {self.host} ({', '.join(self.punks)})"
        return f"{who} leave the battle, since {self.cause} is out of it"


_FATES = {
    "dies": "is of level 0, and dies",
    "bleeds": "is down, and will bleed out after round {turn}",
    "bleeds out": "bleeds out",
    "is saved": "is still bleeding when the battle ends, and is saved",
    "is rolled over": "is rolled over",
    "swims": "swims clear of the wreck",
    "drowns": "goes down with the ship",
}


@dataclass(slots=True)
class FateMet(tw.Event):
    """What became of a named punk of `ship`. With a `die`, a Luck check decided it."""

    ship: str
    punk: str
    what: str
    fate: Fate
    turn: int | None = None
    die: int = 0
    luck: int = 0

    @property
    def rule(self) -> str:
        return "H2O-23" if self.what in ("swims", "drowns") else "H2O-22"

    def tell(self) -> str:
        line = f"{self.punk} of {self.ship} {_FATES[self.what].format(turn=self.turn)}"
        if self.die:
            line += f": d20 [{self.die}] against Luck {self.luck}"
        if self.what == "is rolled over":
            line += ", and is dead" if self.fate == "dead" else ", and was only knocked out"
        return line


@dataclass(slots=True)
class Fallen:
    """The named punks who are down, and whose fate is not yet settled."""

    punks: list[Punk] = field(default_factory=list)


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
    _withdraw(battle, deck.boarders + deck.away, ship)
    if ship.status == "destroyed" and not deck.sunk:
        deck.sunk = True
        for punk in dict.fromkeys((*deck.roster, *deck.visitors)):
            if punk.aboard == ship.name and punk.character and punk.character.fate != "dead":
                _go_overboard(battle, punk, punk.character)


def fall(battle: tw.Battle, punk: Punk, turn: int) -> None:
    """H2O-22: at 0 hit points level 0 is dead, and others bleed for their level in rounds."""
    if (own := punk.character) is None:
        return
    if own.level:
        own.bleeds_until = turn + own.level
        battle.state(Fallen).punks.append(punk)
    _meet(battle, punk, own, *(("bleeds", "down") if own.level else ("dies", "dead")))


def bleed_out(battle: tw.Battle) -> None:
    """H2O-22: nobody can be healed in a battle, so the fallen run out of time."""
    for punk in battle.state(Fallen).punks:
        if (own := punk.character) and own.fate == "down" and own.bleeds_until == battle.turn:
            own.bleeds_until = None
            _meet(battle, punk, own, "bleeds out", "down")


def recover_bodies(battle: tw.Battle, _: tw.BattleEnded) -> None:
    """H2O-22: those still bleeding are saved, and a Luck check decides for those who bled out."""
    for _total, name in battle.state(Initiative).order:
        if battle[name].status == "destroyed":
            clear_deck(battle, battle[name])
    for punk in battle.state(Fallen).punks:
        if (own := punk.character) and own.fate == "down":
            if own.bleeds_until is None:
                die = _luck_die(battle, punk)
                _meet(
                    battle, punk, own, "is rolled over", "down" if die <= own.luck else "dead", die
                )
            else:
                own.bleeds_until = None
                _meet(battle, punk, own, "is saved", "down")


def _go_overboard(battle: tw.Battle, punk: Punk, own: Character) -> None:
    overboard = battle.options(H2O).overboard if punk.hp else "drown"
    die = _luck_die(battle, punk) if overboard == "luck" else 0
    if overboard != "drown" and die <= own.luck:
        _meet(battle, punk, own, "swims", "standing", die)
    else:
        _meet(battle, punk, own, "drowns", "dead", die)


def _luck_die(battle: tw.Battle, punk: Punk) -> int:
    return battle.dice("h2o.luck", punk.title).d(20)


def _meet(
    battle: tw.Battle, punk: Punk, own: Character, what: str, fate: Fate, die: int = 0
) -> None:
    own.fate = fate
    battle.emit(FateMet, punk.home, punk.name, what, fate, own.bleeds_until, die, own.luck)


def _withdraw(battle: tw.Battle, boarders: list[Punk], cause: tw.Unit) -> None:
    parties: dict[tuple[str, str], list[str]] = {}
    for punk in boarders.copy():
        battle[punk.home][Deck].away.remove(punk)
        battle[punk.aboard][Deck].boarders.remove(punk)
        parties.setdefault((punk.home, punk.aboard), []).append(punk.name)
    for (home, host), names in parties.items():
        battle.emit(BoardersLeft, home, host, tuple(names), cause.name)
