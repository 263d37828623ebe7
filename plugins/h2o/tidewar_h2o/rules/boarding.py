"""H2O-13: punks attack, and cross between ships."""

from collections.abc import Sequence
from dataclasses import dataclass
from operator import attrgetter
from typing import Literal

import tidewar as tw
from tidewar.space import alongside
from tidewar_h2o.components import Beast, Deck, Punk
from tidewar_h2o.orders import Attack, Board, Return
from tidewar_h2o.rules.activation import Activation, IllegalOrderError
from tidewar_h2o.rules.d20 import d20, shown, strikes
from tidewar_h2o.rules.gunnery import check_target
from tidewar_h2o.rules.punks import count_heads, hurt_punk, settle_deck
from tidewar_h2o.types import BY_AGILITY

Arm = Literal["melee", "speargun"]

_BY_HP = attrgetter("hp")


@dataclass(slots=True)
class PunkAttacked(tw.Event):
    """A punk of `ship` attacked the creature `target`, or `victim` aboard the ship `target`."""

    rule = "H2O-13"
    ship: str
    punk: str
    target: str
    victim: str
    weapon: Literal["melee", "speargun"]
    die: int
    agility: int
    shred: int
    weather: int
    ac: int
    dice: str
    faces: tuple[int, ...]

    def tell(self) -> str:
        roll = d20(self.die, Agility=self.agility, Shred=self.shred, weather=self.weather)
        verb = "strikes at" if self.weapon == "melee" else "shoots a speargun at"
        whom = f"{self.victim} aboard {self.target}" if self.victim else self.target
        result = f"a hit for {shown(self.dice, self.faces)}" if self.faces else "a miss"
        return f"{self.punk} of {self.ship} {verb} {whom}: {roll} against AC {self.ac}, {result}"

    def marks(self) -> Sequence[tw.Mark]:
        style: Literal["hit", "miss"] = "hit" if self.faces else "miss"
        if self.weapon == "melee":
            return [tw.Ring(self.target, 1.5, style)]
        return [tw.Beam(self.ship, self.target, style)]


@dataclass(slots=True)
class Boarded(tw.Event):
    """Punks of `ship` crossed to `target`, or came `back` from it."""

    rule = "H2O-13"
    ship: str
    target: str
    punks: tuple[str, ...]
    back: bool = False

    def tell(self) -> str:
        way = "takes back from" if self.back else "boards"
        joint = "" if self.back else " with"
        return f"{self.ship} {way} {self.target}{joint} {', '.join(self.punks)}"

    def marks(self) -> Sequence[tw.Mark]:
        return [tw.Beam(self.ship, self.target, "search")]


def attack(act: Activation, order: Attack) -> None:
    """Punks attack one by one, boarders first. Those not needed keep their crew actions."""
    target = act.find(order.target, "H2O-13")
    if target.kind == "vessel" and Deck not in target:
        raise IllegalOrderError("only Ship Damage harms a hull", "H2O-14")
    if not _stands(act, target):
        raise IllegalOrderError(f"there is no enemy aboard {target.name}", "H2O-13")
    party = [punk for punk in act.away if punk.aboard == target.name]
    arm: Arm = "melee"
    try:
        arm, hands = _arm_against(act, target), act.hands
    except IllegalOrderError:
        if not party:
            raise
        hands = []
    number = act.count_off(order.punks, len(party) + len(hands))
    for punk in (party + hands)[:number]:
        if not (act.ship.active and _stands(act, target)):
            break
        boarder = punk.aboard != punk.home
        (act.away if boarder else act.hands).remove(punk)
        _strike(act, punk, "melee" if boarder else arm, target)


def board(act: Activation, order: Board) -> None:
    """Punks cross to a ship of another side. One with no defenders is captured."""
    ship, target = act.ship, act.find(order.target, "H2O-13")
    if target.layer != ship.layer:
        raise IllegalOrderError(f"{target.name} is in another layer", "H2O-13")
    if Deck not in target:
        raise IllegalOrderError(f"{target.name} has no deck that punks can fight on", "H2O-13")
    if target.side == ship.side:
        raise IllegalOrderError(f"{target.name} is on its own side", "H2O-13")
    check_target(act, target, "H2O-13")
    if not _in_reach(act, target):
        raise IllegalOrderError(f"{target.name} is not alongside", "H2O-13")
    spare = min(len(act.hands), len(act.deck.defenders) - 1)
    if order.punks == len(act.deck.defenders):
        raise IllegalOrderError("one punk must stay to sail the ship", "H2O-13")
    party = act.hands[: act.count_off(order.punks, spare)]
    if not party:
        return
    for punk in party:
        act.hands.remove(punk)
        act.deck.defenders.remove(punk)
        punk.aboard = target.name
    act.deck.away += party
    target[Deck].boarders += party
    count_heads(ship)
    act.battle.emit(Boarded, ship.name, target.name, tuple(punk.name for punk in party))
    settle_deck(act.battle, target)


def come_back(act: Activation, order: Return) -> None:
    """Boarders cross back from any ship that is alongside."""
    battle, ship, deck = act.battle, act.ship, act.deck
    hosts = dict.fromkeys(punk.aboard for punk in act.away)
    near = [host for host in hosts if _in_reach(act, battle[host])]
    if not near:
        raise IllegalOrderError("it has no boarders on a ship alongside", "H2O-13")
    able = [punk for punk in act.away if punk.aboard in near]
    leaving = able[: act.count_off(order.punks, len(able))]
    for host in near:
        party = [punk for punk in leaving if punk.aboard == host]
        for punk in party:
            act.away.remove(punk)
            deck.away.remove(punk)
            battle[host][Deck].boarders.remove(punk)
            punk.aboard = ship.name
        deck.defenders += party
        deck.defenders.sort(key=BY_AGILITY, reverse=True)
        count_heads(ship)
        if party:
            battle.emit(Boarded, ship.name, host, tuple(punk.name for punk in party), True)


def _in_reach(act: Activation, target: tw.Unit) -> bool:
    gap = act.options.boarding_gap / act.options.feet_per_inch
    return target.layer == act.ship.layer and alongside(act.ship, target, gap)


def _arm_against(act: Activation, target: tw.Unit) -> Arm:
    """How the punks on the ship's own deck can get at a target."""
    options = act.options
    if target is act.ship:
        return "melee"
    check_target(act, target, "H2O-13")
    if target.kind != "vessel" and _in_reach(act, target):
        return "melee"
    if target.layer not in options.speargun_layers:
        raise IllegalOrderError(f"spearguns do not reach the {target.layer} layer", "H2O-13")
    if not act.within(target, options.speargun_range / options.feet_per_inch):
        raise IllegalOrderError(f"{target.name} is out of speargun range", "H2O-13")
    return "speargun"


def _enemies_aboard(act: Activation, target: tw.Unit) -> list[Punk]:
    deck = target[Deck]
    return deck.boarders if target.side == act.ship.side else deck.defenders


def _stands(act: Activation, target: tw.Unit) -> bool:
    return target.on_table and (Deck not in target or bool(_enemies_aboard(act, target)))


def _strike(act: Activation, punk: Punk, arm: Arm, target: tw.Unit) -> None:
    """One attack. Among punks it falls on the one with the fewest hit points."""
    battle, options, victim = act.battle, act.options, None
    if Deck in target:
        victim = min(reversed(_enemies_aboard(act, target)), key=_BY_HP)
        ac = victim.ac
    else:
        ac = target[Beast].ac if Beast in target else options.foreign_ac + target.armour
    dice, weather = battle.dice("h2o.crew"), act.elements.to_hit
    die, shred = dice.d(20), act.spend_shred()
    harm = options.melee_damage if arm == "melee" else options.speargun_damage
    hit = strikes(die, punk.agility + shred + weather, ac)
    damage, faces = dice.roll(harm) if hit else (0, ())
    who = act.ship.name, punk.name, target.name, victim.name if victim else ""
    battle.emit(PunkAttacked, *who, arm, die, punk.agility, shred, weather, ac, harm, faces)
    if hit and victim:
        hurt_punk(battle, victim, damage, "H2O-13")
    elif hit:
        battle.hit(tw.Hit(act.ship, target, max(0, damage), arm, "personal", armour_counted=True))
