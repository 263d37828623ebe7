"""H2O-13: punks attack, and cross between ships."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import product, starmap
from typing import Literal

import tidewar as tw
from tidewar.decisions import Fault, OrderRule
from tidewar.space import TurnArc, alongside
from tidewar_h2o.components import Activation, Beast, Deck, Elements, Punk, Rig
from tidewar_h2o.options import H2O
from tidewar_h2o.orders import Attack, Board, Return
from tidewar_h2o.rules import targets
from tidewar_h2o.rules.d20 import d20, roll_damage, shown, some, strikes
from tidewar_h2o.rules.punks import count_heads, hurt_punk, settle_deck
from tidewar_h2o.types import BY_AGILITY

Arm = Literal["melee", "speargun"]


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
    modifier: int = 0
    damage: int = 0
    strength: int = 0
    attack: int = 0

    def tell(self) -> str:
        roll = d20(
            self.die,
            Agility=self.agility,
            Strength=self.strength,
            attack=self.attack,
            Shred=self.shred,
            weather=self.weather,
            modifier=self.modifier,
        )
        verb = "strikes at" if self.weapon == "melee" else "shoots a speargun at"
        whom = f"{self.victim} aboard {self.target}" if self.victim else self.target
        result = (
            f"a hit for {shown(self.dice, self.faces, self.damage)}" if self.damage else "a miss"
        )
        return f"{self.punk} of {self.ship} {verb} {whom}: {roll} against AC {self.ac}, {result}"

    def marks(self) -> Sequence[tw.Mark]:
        style: Literal["hit", "miss"] = "hit" if self.damage else "miss"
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


def check_attack(battle: tw.Battle, ship: tw.Unit, order: Attack) -> Fault | None:
    """There must be an enemy whom boarders, or the punks on the ship's own deck, can get at."""
    target, left = battle.find(order.target), ship[Activation]
    if not (target and targets.is_body(target)):
        return targets.missing(target, order.target, "H2O-13")
    if target.kind == "vessel" and Deck not in target:
        return Fault("only Ship Damage harms a hull", "H2O-14")
    if not _stands(ship, target):
        return Fault(f"there is no enemy aboard {target.name}", "H2O-13")
    party, arm = _boarders_on(left, target), _arm_against(battle, ship, target)
    if isinstance(arm, Fault):
        return left.short_of(order.punks, len(party)) if party else arm
    return left.short_of(order.punks, len(party) + len(left.hands))


def attack(battle: tw.Battle, ship: tw.Unit, order: Attack) -> None:
    """Punks attack one by one, boarders first. Those not needed keep their crew actions."""
    target, left = targets.aimed_at(battle, order.target), ship[Activation]
    arm = _arm_against(battle, ship, target)
    attackers: list[tuple[Punk, Arm]] = [(punk, "melee") for punk in _boarders_on(left, target)]
    if not isinstance(arm, Fault):
        attackers += [(punk, arm) for punk in left.hands]
    for punk, weapon in attackers[: order.punks]:
        if not (ship.active and _stands(ship, target)):
            break
        (left.hands if punk.aboard == punk.home else left.away).remove(punk)
        _strike(battle, ship, punk, weapon, target)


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
    if not _in_reach(battle, ship, target):
        return Fault(f"{target.name} is not alongside", "H2O-13")
    if order.punks == len(ship[Deck].defenders):
        return Fault("one punk must stay to sail the ship", "H2O-13")
    return ship[Activation].short_of(order.punks, len(_spare(ship)))


def board(battle: tw.Battle, ship: tw.Unit, order: Board) -> None:
    """Punks cross to a ship of another side. One with no defenders is captured."""
    target, deck, party = (
        targets.aimed_at(battle, order.target),
        ship[Deck],
        _spare(ship)[: order.punks],
    )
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


def _boarders_on(left: Activation, target: tw.Unit) -> list[Punk]:
    return [punk for punk in left.away if punk.aboard == target.name]


def _within_a_jump(battle: tw.Battle, ship: tw.Unit) -> list[Punk]:
    return [punk for punk in ship[Activation].away if _in_reach(battle, ship, battle[punk.aboard])]


def _in_reach(battle: tw.Battle, ship: tw.Unit, target: tw.Unit) -> bool:
    options = battle.options(H2O)
    gap = options.boarding_gap / options.feet_per_inch
    return target.layer == ship.layer and alongside(ship, target, gap)


def _spear_range(battle: tw.Battle, ship: tw.Unit) -> list[TurnArc]:
    options = battle.options(H2O)
    reach = min(battle.state(Elements).sight, options.speargun_range / options.feet_per_inch)
    return [TurnArc(ship.at, ship.heading, 180, most=reach)]


def _arm_against(battle: tw.Battle, ship: tw.Unit, target: tw.Unit) -> Arm | Fault:
    """How the punks on the ship's own deck can get at a target, or why they cannot."""
    options = battle.options(H2O)
    if target is ship:
        return "melee"
    if fault := targets.out_of_sight(battle, ship, target, "H2O-13"):
        return fault
    if target.kind != "vessel" and _in_reach(battle, ship, target):
        return "melee"
    if target.layer not in options.speargun_layers:
        return Fault(f"spearguns do not reach the {target.layer} layer", "H2O-13")
    if not tw.within(ship.at, target.at, options.speargun_range / options.feet_per_inch):
        return Fault(f"{target.name} is out of speargun range", "H2O-13")
    return "speargun"


def _stands(ship: tw.Unit, target: tw.Unit) -> bool:
    return target.on_table and targets.enemies_aboard(ship, target) != []


def _strike(battle: tw.Battle, ship: tw.Unit, punk: Punk, arm: Arm, target: tw.Unit) -> None:
    """One attack, on a creature or on one of the punks aboard a ship."""
    options, victim = battle.options(H2O), None
    if enemies := targets.enemies_aboard(ship, target):
        victim = targets.choose_victim(battle, ship, enemies)
        ac = victim.ac
    else:
        ac = target[Beast].ac if Beast in target else options.foreign_ac + target.armour
    agility, strength, bonus, harm = _prowess(options, punk, arm)
    dice, weather = battle.dice("h2o.crew", f"attacks/{ship.name}"), battle.state(Elements).to_hit
    extra = targets.modifier(battle, ship, target, arm)
    die, shred = dice.d(20), ship[Rig].spend_shred()
    hit = strikes(die, agility + strength + bonus + shred + weather + extra, ac)
    dice = battle.dice("h2o.crew", f"wounds/{ship.name}")
    damage, faces = roll_damage(dice, harm) if hit else (0, ())
    whom = victim.called(target.name) if victim else ""
    roll = die, agility, shred, weather, ac, harm, faces, extra, damage, strength, bonus
    battle.emit(PunkAttacked, ship.name, punk.name, target.name, whom, arm, *roll)
    if hit and victim:
        hurt_punk(battle, victim, damage, "H2O-13")
    elif hit:
        battle.hit(tw.Hit(ship, target, damage, arm, "personal", armour_counted=True))


def _prowess(options: H2O, punk: Punk, arm: Arm) -> tuple[int, int, int, str]:
    """What a punk adds for Agility, for Strength and for its attack bonus, and its damage dice."""
    own, harm = punk.character, options.melee_damage if arm == "melee" else options.speargun_damage
    if own is None:
        return punk.agility, 0, 0, harm
    if arm == "melee" and own.strength is not None:
        return (
            0,
            own.strength,
            own.attack,
            own.damage or (f"{harm}{own.strength:+}" if own.strength else harm),
        )
    return punk.agility, 0, own.attack, own.damage or harm


ORDER_RULES = [
    OrderRule(
        Attack,
        attack,
        check_attack,
        lambda battle, ship: starmap(
            Attack, product(targets.names(battle, ship, friends=True), (None, 1))
        ),
        bounds=lambda _, ship: {"punks": (1, len(ship[Activation].hands + ship[Activation].away))},
        preview=targets.show_aim,
        area=_spear_range,
        describe=lambda order: f"Attack {order.target} with {some(order.punks)}",
        title="Crew: attack",
    ),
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
