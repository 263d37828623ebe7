"""AZ-15 and AZ-16: guided missiles."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import cast

import tidewar as tw
from tidewar.space import TurnArc
from tidewar_aquazone.components import Missile
from tidewar_aquazone.options import AquaZone
from tidewar_aquazone.orders import InFlight, Steer, SteerMissiles
from tidewar_aquazone.rules.missiles import age, explode, fly


@dataclass(slots=True)
class MissileExploded(tw.Event):
    """A guided missile went off."""

    rule = "AZ-16"

    missile: str
    caught: Sequence[str]
    radius: float

    def tell(self) -> str:
        return f'{self.missile} explodes within {self.radius:g}" of {", ".join(self.caught)}'

    def marks(self) -> Sequence[tw.Mark]:
        return (tw.Ring(self.missile, self.radius),)


def fly_guided_missiles(battle: tw.Battle) -> None:
    """AZ-15: each guided missile flies on, with one turn at its mid-point."""
    flights: dict[str, list[tuple[tw.Unit, Missile]]] = {}
    for missile, state in _guided(battle):
        flights.setdefault(state.launcher, []).append((missile, state))
    turns = [_steer(battle, battle[launcher], flight) for launcher, flight in flights.items()]
    for flight, chosen in zip(flights.values(), turns, strict=True):
        for missile, state in flight:
            position = missile.position
            heading = position.heading + chosen.get(state.number, 0)
            middle = tw.ahead(position.at, position.heading, position.speed / 2)
            end = tw.ahead(middle, heading, position.speed / 2)
            fly(battle, missile, heading, "AZ-15", middle, end)


def blast_at_once(battle: tw.Battle) -> None:
    """AZ-16: guided missiles explode before vessels move, under `guided_blast = "at_once"`."""
    if battle.options(AquaZone).guided_blast == "at_once":
        _blast(battle)


def blast_after_moves(battle: tw.Battle) -> None:
    """AZ-16: guided missiles explode once vessels have moved, under `"after_moves"`."""
    if battle.options(AquaZone).guided_blast == "after_moves":
        _blast(battle)


def _guided(battle: tw.Battle) -> list[tuple[tw.Unit, Missile]]:
    return [row for row in battle.query(Missile) if row[1].warhead == "guided"]


def _blast(battle: tw.Battle) -> None:
    """A missile that ends near any unit explodes on all of them. They all go off together."""
    options, missiles = battle.options(AquaZone), _guided(battle)
    radius, layers = options.blast_radius, options.missile_layers
    near: dict[tw.Point, list[tw.Unit]] = {}
    for missile, _ in missiles:
        if (at := missile.at) not in near:  # A salvo flies as one.
            near[at] = battle.units_within(at, radius, layers)
    for missile, state in missiles:
        if caught := near.get(missile.at):
            battle.emit(MissileExploded, missile.name, [unit.name for unit in caught], radius)
            explode(battle, missile, state, caught, "AZ-16")
        else:
            age(battle, missile, state)


def _steer(
    battle: tw.Battle, launcher: tw.Unit, missiles: list[tuple[tw.Unit, Missile]]
) -> dict[int, float]:
    """The legal turns that a launcher's side chooses, by missile number."""
    most = battle.options(AquaZone).guided_turn
    turns: dict[int, float] = {}
    flight = {state.number: missile for missile, state in missiles}
    shown = [
        InFlight(state.number, it.at, it.heading, it.speed, state.life) for it, state in missiles
    ]
    for order in cast("list[Steer]", battle.ask(launcher, SteerMissiles(tuple(shown)))):
        if order.launcher and battle.find(f"{order.launcher} missile {order.missile}") is not (
            flight.get(order.missile)
        ):
            why = "a DSV's orders steer only the missiles that it launched"
        elif order.missile not in flight:
            why = f"its missile {order.missile} is not a guided missile in flight"
        elif order.missile in turns:
            why = "a missile turns once"
        elif not TurnArc((it := flight[order.missile]).at, it.heading, most).allows(order.degrees):
            why = f"a missile turns at most {most:g}°"
        else:
            turns[order.missile] = order.degrees
            continue
        battle.refuse(launcher, order, why, "AZ-15")
    return turns
