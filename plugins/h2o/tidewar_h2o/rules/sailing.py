"""Moving, and what the wind and the sail do for a ship."""

from dataclasses import dataclass
from math import dist
from typing import cast

import tidewar as tw
from tidewar.decisions import Fault, Movement, OrderRule, Preview
from tidewar.space import TurnArc, clear_run
from tidewar_h2o.components import Activation, Elements, Rig
from tidewar_h2o.objectives.race import Racer, log_passage
from tidewar_h2o.options import H2O
from tidewar_h2o.orders import Move
from tidewar_h2o.rules.d20 import count
from tidewar_h2o.types import Ship

_FEW = 30
"""Up to this many units, trying every hull is quicker than finding the near ones."""


@dataclass(slots=True)
class Traffic:
    """The length of the longest unit on the table, which bounds the search for hulls."""

    longest: float = 0.0


@dataclass(slots=True)
class Blocked(tw.Event):
    rule = "H2O-2"
    ship: tw.UnitName
    by: tw.UnitName

    def tell(self) -> str:
        return f"{self.ship} must stop short of the hull of {self.by}"


def check_move(battle: tw.Battle, ship: tw.Unit, order: Move) -> Fault | None:
    """H2O-2, H2O-3: at least one length at first, and within its Movement."""
    left = ship[Activation]
    lengths = _lengths(left, order)
    if left.lengths <= tw.TOLERANCE:
        return Fault("it has no Movement left", "H2O-3")
    if lengths > left.lengths + tw.TOLERANCE:
        return Fault(f"it has Movement left for {left.lengths:g}", "H2O-3")
    if lengths >= _shortest(left) - tw.TOLERANCE:
        return None
    return Fault("a ship must move at least one length", "H2O-2")


def move(battle: tw.Battle, ship: tw.Unit, order: Move) -> None:
    """H2O-2, H2O-3: straight ahead."""
    left = ship[Activation]
    lengths, rule = _lengths(left, order), "H2O-3" if left.moved else "H2O-2"
    left.moved = True
    if battle.options(H2O).movement == "per_round":
        left.lengths -= lengths
    sail_ahead(battle, ship, lengths, rule)


def wind_at_back(options: H2O, elements: Elements, rig: Rig, heading: float) -> bool:
    """H2O-20: whether a ship on this heading gains from the wind."""
    downwind = elements.downwind
    if downwind is None or rig.sail_damaged:
        return False
    return abs((heading - downwind + 180) % 360 - 180) <= options.wind_arc + tw.TOLERANCE


def sail_bonus(options: H2O, rig: Rig, working: int = 0) -> int:
    """H2O-11: of last round's work on the sail and this round's, the greater counts."""
    punks = 0 if rig.sail_damaged else max(working, rig.on_sail)
    return min(options.sail_most, punks * options.sail_bonus)


def survey_traffic(battle: tw.Battle) -> None:
    """In a crowd, note for the round how far off a hull may be and still be in the way."""
    crowd = battle.units if len(battle.units) > _FEW else ()
    battle.state(Traffic).longest = max([max(it.length, it.beam) for it in crowd], default=0)


def sail_ahead(battle: tw.Battle, ship: tw.Unit, lengths: float, rule: str) -> None:
    """Go so many lengths, as other plugins allow, and stop short of any hull."""
    start, wanted = ship.at, lengths * ship.length
    allowed, run, blocker = _plot(battle, ship, wanted)
    if allowed != wanted:
        battle.say(
            f'{ship.name} has its move changed from {wanted:.3g}" to {allowed:.3g}"',
            rule,
            unit=ship,
        )
    if blocker:
        battle.emit(Blocked, ship.name, blocker.name)
    battle.move(ship, tw.ahead(start, ship.heading, run), rule=rule)
    ship.position.speed += dist(start, ship.at)
    if Racer in ship:
        log_passage(battle, ship)


def show_run(battle: tw.Battle, ship: tw.Unit, lengths: float) -> Preview:
    """Where a run of so many lengths would end."""
    end = tw.ahead(ship.at, ship.heading, _plot(battle, ship, lengths * ship.length)[1])
    return Preview(battle.sea.travel((ship.at, end), ship.layer).path, ship.heading)


def _plot(battle: tw.Battle, ship: tw.Unit, wanted: float) -> tuple[float, float, tw.Unit | None]:
    """The inches that it is allowed, how many of them are open water, and the hull in its way."""
    allowed = max(0.0, battle.modify(Movement(ship, wanted)).distance)
    near, layer = battle.units, ship.layer
    if len(near) > _FEW and (longest := battle.state(Traffic).longest):
        near = battle.units_within(ship, allowed + 2 * longest)
    hulls = [it for it in near if it.layer == layer and it is not ship and it.kind == "vessel"]
    return (allowed, *clear_run(ship, allowed, hulls)) if hulls else (allowed, allowed, None)


def _lengths(left: Activation, order: Move) -> float:
    return left.lengths if order.lengths is None else order.lengths


def _shortest(left: Activation) -> int:
    return 0 if left.moved else 1


def _reach(ship: tw.Unit, left: Activation) -> TurnArc:
    least, most = _shortest(left) * ship.length, left.lengths * ship.length
    return TurnArc(ship.at, ship.heading, 0, least, most)


def _offer_moves(battle: tw.Battle, ship: tw.Unit) -> list[Move]:
    return [Move(halves / 2) for halves in range(1, 2 * cast(Ship, ship.type).movement + 1)]


ORDER_RULES = [
    OrderRule(
        Move,
        move,
        check_move,
        _offer_moves,
        bounds=lambda _, ship: {"lengths": (_shortest(ship[Activation]), ship[Activation].lengths)},
        preview=lambda battle, ship, order: show_run(
            battle, ship, _lengths(ship[Activation], order)
        ),
        area=lambda _, ship: [_reach(ship, ship[Activation])],
        describe=lambda order: (
            f"Ahead {count(order.lengths, 'length')}" if order.lengths is not None else "Full ahead"
        ),
        title="Move",
    ),
]
