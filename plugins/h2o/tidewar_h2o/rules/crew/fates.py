"""H2O-22 and H2O-23: whether a named punk who falls, or whose ship sinks, lives or dies."""

from dataclasses import dataclass, field

import tidewar as tw
from tidewar_h2o.components import Character, Deck, Fate, Initiative, Punk
from tidewar_h2o.options import H2O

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

    ship: tw.UnitName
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


def fall(battle: tw.Battle, punk: Punk, turn: int) -> None:
    """H2O-22: at 0 hit points a punk bleeds for its level in rounds, so level 0 has no time."""
    if (own := punk.character) is None:
        return
    if own.level:
        own.bleeds_until = turn + own.level
    elif battle.options(H2O).level_0 == "rolled_over":
        own.bled_out = True
    else:
        _meet(battle, punk, own, "dies", "dead")
        return
    battle.state(Fallen).punks.append(punk)
    _meet(battle, punk, own, "bleeds" if own.level else "bleeds out", "down")


def begin_fallen(battle: tw.Battle, punk: Punk, fate: str | None, until: int | None) -> None:
    """A punk who starts at 0 hit points has the fate given, or else fell in the round before."""
    if (own := punk.character) is None or not (fate or until):
        fall(battle, punk, battle.scenario.first_turn - 1)
        return
    own.fate, own.bled_out = "dead" if fate == "dead" else "down", fate == "bled out"
    own.bleeds_until = until
    if until or own.bled_out:
        battle.state(Fallen).punks.append(punk)


def bleed_out(battle: tw.Battle) -> None:
    """H2O-22: nobody can be healed in a battle, so the fallen run out of time."""
    for punk in battle.state(Fallen).punks:
        own = punk.character
        if own and own.fate == "down" and own.bleeds_until and own.bleeds_until <= battle.turn:
            own.bleeds_until, own.bled_out = None, True
            _meet(battle, punk, own, "bleeds out", "down")


def recover_bodies(battle: tw.Battle, _: tw.BattleEnded) -> None:
    """H2O-22: those still bleeding are saved, and a Luck check decides for those who bled out."""
    for _total, name in battle.state(Initiative).order:
        if battle[name].status == "destroyed":
            abandon_ship(battle, battle[name])
    for punk in battle.state(Fallen).punks:
        if (own := punk.character) and own.fate == "down":
            if own.bled_out:
                die, own.bled_out = _luck_die(battle, punk), False
                _meet(
                    battle, punk, own, "is rolled over", "down" if die <= own.luck else "dead", die
                )
            else:
                own.bleeds_until = None
                _meet(battle, punk, own, "is saved", "down")


def abandon_ship(battle: tw.Battle, wreck: tw.Unit) -> None:
    """H2O-23: settle the fate of every character on a ship that has sunk, once."""
    deck = wreck[Deck]
    if not deck.sunk:
        deck.sunk = True
        for punk in dict.fromkeys((*deck.roster, *deck.visitors)):
            if punk.aboard == wreck.name and punk.character and punk.character.fate != "dead":
                _go_overboard(battle, punk, punk.character)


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
