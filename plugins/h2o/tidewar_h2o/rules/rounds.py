"""Initiative and flags, then the round: each ship's move, its other action, and its crew's."""

from collections import Counter
from dataclasses import dataclass
from operator import attrgetter, itemgetter
from typing import cast

import tidewar as tw
from tidewar_h2o.components import (
    NO_HANDS,
    Activation,
    Deck,
    Flag,
    Guns,
    Hull,
    Initiative,
    Punk,
    Rig,
)
from tidewar_h2o.rules.actions import ChooseActions, CrewAction, MoveAction
from tidewar_h2o.rules.crew.wounds import clear_deck
from tidewar_h2o.rules.d20 import d20
from tidewar_h2o.rules.sailing import Move, survey_traffic
from tidewar_h2o.types import Ship


@dataclass(slots=True)
class InitiativeRolled(tw.Event):
    """`place` counts from 1. `tied` says that dice settled it among equal totals."""

    rule = "H2O-2"
    ship: tw.UnitName
    die: int
    agility: int
    place: int
    tied: bool
    given: bool = False
    """Whether `die` is a total that the scenario gave."""

    def tell(self) -> str:
        tie = ", after a roll-off" if self.tied else ""
        roll = d20(self.die, Agility=self.agility)
        how = f"has initiative {self.die}" if self.given else f"rolls initiative: {roll}"
        return f"{self.ship} {how}, and acts in place {self.place}{tie}"


@dataclass(slots=True)
class FlagHoisted(tw.Event):
    rule = "H2O-21"
    ship: tw.UnitName
    scores: tuple[int, int, int]
    design: str
    extra: str
    colour: str

    def tell(self) -> str:
        flag = f"{self.design} with {self.extra}, on {self.colour}"
        return f"{self.ship} hoists its Rebel Rita {list(self.scores)}: {flag}"


def roll_initiative(battle: tw.Battle) -> None:
    """Each ship rolls d20 + Agility, once. Dice break ties."""
    order = battle.state(Initiative).order
    known = {name for _, name in order}
    rolls: dict[str, tuple[int, int, bool]] = {}
    for ship, deck in battle.query(Deck):
        if ship.name not in known and ship.active:
            if (given := ship.type.initiative) is None:
                rolls[ship.name] = (
                    battle.dice("h2o.muster", f"initiative/{ship.name}").d(20),
                    deck.defenders[0].agility,
                    False,
                )
            else:
                rolls[ship.name] = given, 0, True
    if not rolls:
        return
    fresh = [(die + agility, name) for name, (die, agility, _) in rolls.items()]
    totals = Counter(total for total, _ in fresh)
    order += [entry for entry in fresh if totals[entry[0]] == 1]
    order += battle.dice("h2o.muster").shuffled(entry for entry in fresh if totals[entry[0]] > 1)
    order.sort(key=itemgetter(0), reverse=True)
    for place, (total, name) in enumerate(order, 1):
        if name in rolls:
            die, agility, was_given = rolls[name]
            battle.emit(InitiativeRolled, name, die, agility, place, totals[total] > 1, was_given)


def hoist_flags(battle: tw.Battle) -> None:
    """H2O-21: each ship rolls the design, extra and colour of its Rebel Rita."""
    for ship, flag in battle.query(Flag):
        if flag.design:  # The scenario gave it.
            continue
        dice = battle.dice("h2o.muster")
        first, flag.design = battle.table("h2o.flag_design").roll(dice)
        second, flag.extra = battle.table("h2o.flag_extra").roll(dice)
        third, flag.colour = battle.table("h2o.flag_colour").roll(dice)
        scores = first, second, third
        battle.emit(FlagHoisted, ship.name, scores, flag.design, flag.extra, flag.colour)


def activate_ships(battle: tw.Battle) -> None:
    """H2O-2, H2O-9: each ship takes its whole activation, in initiative order."""
    if not (afloat := battle.query(Hull)):
        return
    order = battle.state(Initiative).order
    ships = [battle[name] for _, name in order]
    gone = [ship for ship in ships if not ship.on_table]
    if len(afloat) > len(ships) - len(gone):  # A plugin has brought on a new one.
        roll_initiative(battle)
        ships = [battle[name] for _, name in order]
    for ship in gone:
        clear_deck(battle, ship)
    survey_traffic(battle)
    for ship in ships:
        if ship.active:
            _activate(battle, ship)


def _activate(battle: tw.Battle, ship: tw.Unit) -> None:
    rig, deck, left = ship[Rig], ship[Deck], ship[Activation]
    rig.dodge, ship.position.speed = 0, 0.0
    left.actions, left.lengths = cast(Ship, ship.type).actions, rig.movement
    left.guns = [gun for gun in ship[Guns].working if gun.ammo != 0]
    left.hands, left.away = _ready(deck.defenders), _ready(deck.away) if deck.away else []
    left.moved = left.fired = left.hard_turned = False
    if battle.view(ship.side).restricted and battle.fault(ship, Move(1)):
        left.moved = True  # A plugin holds it still, and it may do the rest.

    def offer() -> ChooseActions:
        ship_has = left.moved, left.actions, left.lengths, tuple(left.guns), left.fired
        hosts = tuple(punk.aboard for punk in left.away) if left.away else ()
        return ChooseActions(
            *ship_has, len(left.hands), hosts, len(deck.boarders), left.hard_turned
        )

    battle.command(ship, offer, _carry_out)
    if not left.moved and ship.active:
        _carry_out(battle, ship, Move(1))
    left.moved = True
    rig.on_sail, left.on_sail, left.actions = left.on_sail, 0, 0
    left.guns, left.hands, left.away = [], [], []
    if not ship.on_table:
        clear_deck(battle, ship)


def _carry_out(battle: tw.Battle, ship: tw.Unit, order: tw.Order) -> bool:
    """Carry out an order and pay for it. Returns whether it was legal."""
    left = ship[Activation]
    if not (left.moved or isinstance(order, MoveAction)) and ship.active:
        battle.say(f"{ship.name} must move first, and goes one length", "H2O-2", unit=ship)
        _carry_out(battle, ship, Move(1))
    # An order for `all` with no punk free is not refused: the one before may have used them all.
    everyone = not left.hands and getattr(order, "punks", 1) is None
    if everyone and battle.fault(ship, order) is NO_HANDS:
        return True
    if not battle.carry_out(ship, order):
        return False
    if isinstance(order, CrewAction):
        left.actions = 0
        if order.price:
            left.spend_hands(order.price)
    else:
        left.actions -= 1
    return True


def _ready(punks: list[Punk]) -> list[Punk]:
    """Those who have a crew action. Each stun costs a punk one."""
    ready = punks.copy()
    for punk in filter(attrgetter("stunned"), punks):
        ready.remove(punk)
        punk.stunned -= 1
    return ready
