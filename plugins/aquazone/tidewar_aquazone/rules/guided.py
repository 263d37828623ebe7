"""AZ-15 and AZ-16: guided missiles."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache
from typing import cast

import tidewar as tw
from tidewar.decisions import Fault, OrderRule, Preview
from tidewar.space import TurnArc
from tidewar_aquazone.components import WrittenOrder
from tidewar_aquazone.options import AquaZone
from tidewar_aquazone.orders import InFlight, Steer, SteerMissiles
from tidewar_aquazone.rules.missiles import Flying, age, explode, fly, in_flight, oldest_first
from tidewar_aquazone.types import Dsv


@dataclass(slots=True)
class MissileExploded(tw.Event):
    """A guided missile went off."""

    rule = "AZ-16"

    missile: tw.UnitName
    caught: Sequence[tw.UnitName]
    radius: float

    def tell(self) -> str:
        return f'{self.missile} explodes within {self.radius:g}" of {", ".join(self.caught)}'

    def marks(self) -> Sequence[tw.Mark]:
        return (tw.Ring(self.missile, self.radius),)


def fly_guided_missiles(battle: tw.Battle) -> None:
    """AZ-15: each guided missile flies on, with one turn at its mid-point."""
    flights: dict[str, list[Flying]] = {}
    for missile, state in in_flight(battle, "guided"):
        flights.setdefault(state.launcher, []).append((missile, state))
    salvos = [(battle[launcher], flight) for launcher, flight in flights.items()]
    for launcher, flight in salvos:
        shown = [
            InFlight(state.number, it.at, it.heading, it.speed, state.life) for it, state in flight
        ]
        battle.command(launcher, SteerMissiles(tuple(shown)))
    for launcher, flight in salvos:
        turns = launcher[WrittenOrder].turns
        for missile, state in flight:
            at, heading = missile.at, missile.heading
            if turn := turns.pop(state.number, 0):
                fly(battle, missile, heading + turn, "AZ-15", *_plot(missile.position, turn))
            else:
                fly(battle, missile, heading, "AZ-15", tw.ahead(at, heading, missile.speed))


def _plot(missile: tw.Position | InFlight, turn: float) -> tuple[tw.Point, tw.Point]:
    middle = tw.ahead(missile.at, missile.heading, missile.speed / 2)
    return middle, tw.ahead(middle, missile.heading + turn, missile.speed / 2)


def blast_at_once(battle: tw.Battle) -> None:
    """AZ-16: guided missiles explode before vessels move, under `guided_blast = "at_once"`."""
    if battle.options(AquaZone).guided_blast == "at_once":
        _blast(battle)


def blast_after_moves(battle: tw.Battle) -> None:
    """AZ-16: guided missiles explode once vessels have moved, under `"after_moves"`."""
    if battle.options(AquaZone).guided_blast == "after_moves":
        _blast(battle)


def _blast(battle: tw.Battle) -> None:
    """A missile that ends near any unit explodes on all of them. They all go off together."""
    options, sea, missiles = battle.options(AquaZone), battle.sea, in_flight(battle, "guided")
    radius, layers = options.blast_radius, options.missile_layers
    near: dict[tw.Point, list[tw.Unit]] = {}
    for missile, _ in missiles:
        if (at := missile.at) not in near:  # A salvo flies as one.
            near[at] = battle.units_within(at, radius, layers)
            if sea.scenery:  # TW-1
                near[at] = [
                    it for it in near[at] if not sea.blocks_fire(at, it.at, missile.layer, it.layer)
                ]
    if battle.scenario.objectives:  # Only an objective asks whose missile took the last box.
        missiles = oldest_first(battle, missiles)
    for missile, state in missiles:
        if caught := near.get(missile.at):
            battle.emit(MissileExploded, missile.name, [unit.name for unit in caught], radius)
            explode(battle, missile, state, caught, "AZ-16")
        else:
            age(battle, missile, state)


def _being_steered(battle: tw.Battle) -> Sequence[InFlight]:
    decision = (question := battle.question) and question.decision
    return decision.missiles if isinstance(decision, SteerMissiles) else ()


def _check(battle: tw.Battle, unit: tw.Unit, order: Steer) -> Fault | None:
    named = order.launcher and battle.find(f"{order.launcher} missile {order.missile}")
    if order.launcher and named is not battle.find(f"{unit.name} missile {order.missile}"):
        return Fault("a DSV's orders steer only the missiles that it launched", "AZ-15")
    if order.missile in unit[WrittenOrder].turns:
        return Fault("a missile turns once", "AZ-15")
    most = battle.options(AquaZone).guided_turn
    for missile in _being_steered(battle):
        if missile.number == order.missile:
            fits = _fits(order.degrees, most)
            return None if fits else Fault(f"a missile turns at most {most:g}°", "AZ-15")
    return Fault(f"its missile {order.missile} is not a guided missile in flight", "AZ-15")


@lru_cache(maxsize=1024)
def _fits(turn: float, most: float) -> bool:
    return TurnArc((0, 0), 0, most).allows(turn)


def _steer(battle: tw.Battle, unit: tw.Unit, order: Steer) -> None:
    unit[WrittenOrder].turns[order.missile] = order.degrees


def _offer(battle: tw.Battle, unit: tw.Unit) -> Iterator[Steer]:
    most, stock = battle.options(AquaZone).guided_turn, cast("Dsv", unit.type).missiles
    turns = dict.fromkeys(int(most * quarters / 4) for quarters in (0, -1, 1, -2, 2, -3, 3, -4, 4))
    numbers = [missile.number for missile in _being_steered(battle)] or range(1, stock + 1)
    return (Steer(number, turn) for number in numbers for turn in turns)


def _bounds(battle: tw.Battle, unit: tw.Unit) -> dict[str, tuple[float, float]]:
    most = battle.options(AquaZone).guided_turn
    return {"degrees": (-most, most)}


def blast_area(battle: tw.Battle, at: tw.Point) -> TurnArc:
    """What a guided missile would catch if it ended a move here."""
    return TurnArc(at, 0, 180, 0, battle.options(AquaZone).blast_radius)


def _preview(battle: tw.Battle, unit: tw.Unit, order: Steer) -> Preview:
    for missile in _being_steered(battle):
        if missile.number == order.missile:
            middle, end = _plot(missile, order.degrees)
            return Preview((missile.at, middle, end), areas=[blast_area(battle, end)])
    return Preview()


def _area(battle: tw.Battle, unit: tw.Unit) -> list[TurnArc]:
    most = battle.options(AquaZone).guided_turn
    return [
        TurnArc(_plot(it, 0)[0], it.heading, most, 0, it.speed / 2) for it in _being_steered(battle)
    ]


def _describe(order: Steer) -> str:
    if not order.degrees:
        return f"Hold missile {order.missile} on its course"
    side = "port" if order.degrees < 0 else "starboard"
    return f"Turn missile {order.missile} {abs(order.degrees):g}° to {side}"


STEER = OrderRule(Steer, _steer, _check, _offer, _bounds, _preview, _area, _describe, "Steer")
