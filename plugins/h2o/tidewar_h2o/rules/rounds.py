"""Initiative and flags, then the round: each ship's move, its other action, and its crew's."""

from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from operator import itemgetter
from typing import Any

import tidewar as tw
from tidewar_h2o import orders
from tidewar_h2o.components import Deck, Elements, Flag, Hull
from tidewar_h2o.options import H2O
from tidewar_h2o.rules import boarding, gunnery, repairs, sailing
from tidewar_h2o.rules.activation import Activation, IllegalOrderError
from tidewar_h2o.rules.d20 import d20
from tidewar_h2o.rules.punks import clear_deck

Action = Callable[[Activation, Any], None]

SHIP_ACTIONS: dict[type[tw.Order], Action] = {
    orders.Move: sailing.move,
    orders.Turn: sailing.turn,
    orders.TrickTurn: sailing.trick_turn,
    orders.Surge: sailing.surge,
    orders.Dodge: sailing.dodge,
    orders.Fire: gunnery.fire,
    orders.Repair: repairs.repair,
}
CREW_ACTIONS: dict[type[tw.Order], Action] = {
    orders.HardTurn: sailing.hard_turn,
    orders.CrewGun: gunnery.crew_gun,
    orders.Attack: boarding.attack,
    orders.Board: boarding.board,
    orders.Return: boarding.come_back,
    orders.Shred: sailing.shred,
    orders.Sail: sailing.work_sail,
    orders.Dash: sailing.dash,
}
ORDERS = [*SHIP_ACTIONS, *CREW_ACTIONS, orders.Look]

_MOST_LOOKS = 100


@dataclass(slots=True)
class Initiative:
    """The ships' totals and names, in the order in which they act."""

    order: list[tuple[int, str]] = field(default_factory=list)
    newest: int = 0
    """The entity of the last ship to have rolled."""


@dataclass(slots=True)
class InitiativeRolled(tw.Event):
    """`place` counts from 1. `tied` says that dice settled it among equal totals."""

    rule = "H2O-2"
    ship: str
    die: int
    agility: int
    place: int
    tied: bool

    def tell(self) -> str:
        tie = ", after a roll-off" if self.tied else ""
        roll = d20(self.die, Agility=self.agility)
        return f"{self.ship} rolls initiative: {roll}, and acts in place {self.place}{tie}"


@dataclass(slots=True)
class FlagHoisted(tw.Event):
    rule = "H2O-21"
    ship: str
    scores: tuple[int, int, int]
    design: str
    extra: str
    colour: str

    def tell(self) -> str:
        flag = f"{self.design} with {self.extra}, on {self.colour}"
        return f"{self.ship} hoists its Rebel Rita {list(self.scores)}: {flag}"


def roll_initiative(battle: tw.Battle) -> None:
    """Each ship rolls d20 + Agility, once. Dice break ties."""
    ships, initiative = battle.query(Hull, Deck), battle.state(Initiative)
    if not ships or ships[-1][0].entity <= initiative.newest:
        return
    dice, order = battle.dice("h2o.muster"), initiative.order
    rolls = {
        ship.name: (dice.d(20), deck.defenders[0].agility)
        for ship, _, deck in ships
        if ship.entity > initiative.newest and ship.active
    }
    initiative.newest = ships[-1][0].entity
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
    for ship, flag in battle.query(Flag):
        dice = battle.dice("h2o.muster")
        first, flag.design = battle.table("h2o.flag_design").roll(dice)
        second, flag.extra = battle.table("h2o.flag_extra").roll(dice)
        third, flag.colour = battle.table("h2o.flag_colour").roll(dice)
        scores = first, second, third
        battle.emit(FlagHoisted, ship.name, scores, flag.design, flag.extra, flag.colour)


def activate_ships(battle: tw.Battle) -> None:
    """H2O-2, H2O-9: each ship takes its whole activation, in initiative order."""
    if not battle.query(Hull):
        return
    roll_initiative(battle)  # For any ship that has joined since the start.
    options, elements = battle.options(H2O), battle.state(Elements)
    longest = max([max(unit.length, unit.beam) for unit in battle.units])
    ships = [battle[name] for _, name in battle.state(Initiative).order]
    for ship in ships:
        if not ship.on_table:
            clear_deck(battle, ship)
    for ship in ships:
        if ship.status == "active":
            _activate(Activation(battle, ship, options, elements, longest))


def _activate(act: Activation) -> None:
    battle, ship = act.battle, act.ship
    act.rig.dodge, ship.position.speed = 0, 0.0
    for _ in range(_MOST_LOOKS):
        if not _obey(act, battle.ask(ship, act.offer())):
            break
    _get_under_way(act)
    act.rig.on_sail = act.on_sail
    if not ship.on_table:
        clear_deck(battle, ship)


def _obey(act: Activation, answer: Sequence[tw.Order]) -> bool:
    """Carry out an answer. Returns whether the captain is to be asked again."""
    obeyed = False
    for order in answer:
        if type(order) is orders.Look:
            continue
        try:
            _carry_out(act, order)
            act.call_roll()
            obeyed = True
        except IllegalOrderError as refusal:
            act.battle.refuse(act.ship, order, *refusal.args)
    return obeyed and type(answer[-1]) is orders.Look and act.ship.active


def _carry_out(act: Activation, order: tw.Order) -> None:
    kind = type(order)
    if not act.moved and kind is not orders.Move:
        act.battle.say(
            f"{act.ship.name} must move first, and goes one length", "H2O-2", unit=act.ship
        )
        _get_under_way(act)
    if act.ship.status != "active":
        raise IllegalOrderError(f"it is {act.ship.status}", "H2O-2")
    if kind in SHIP_ACTIONS:
        if not act.actions:
            raise IllegalOrderError("it has no ship action left, or its crew have begun", "H2O-2")
        SHIP_ACTIONS[kind](act, order)
        act.actions -= 1
    elif kind in CREW_ACTIONS:
        CREW_ACTIONS[kind](act, order)
        act.actions = 0
    else:
        raise IllegalOrderError("that is no action of a ship or its crew", "H2O-2")


def _get_under_way(act: Activation) -> None:
    """H2O-2: a ship that is given no legal move goes one length."""
    if not act.moved and act.ship.active:
        _carry_out(act, orders.Move(1))
