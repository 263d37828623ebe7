"""AZ-15 and AZ-16: guided missiles."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache
from typing import Annotated, cast

import tidewar as tw
from tidewar.decisions import EitherSide, Fault, Odds, Preview
from tidewar.space import TurnArc
from tidewar_aquazone.components import Missile, WrittenOrder
from tidewar_aquazone.decisions import InFlight, SteerMissiles
from tidewar_aquazone.options import AquaZone
from tidewar_aquazone.rules import missiles
from tidewar_aquazone.rules.forecasts import forecast, move_foreigners
from tidewar_aquazone.rules.movement import play_moves
from tidewar_aquazone.types import Dsv


@dataclass(slots=True)
class MissileExploded(tw.Event):
    """A guided missile went off."""

    rule = "AZ-16"

    missile: tw.UnitName
    caught: Sequence[tw.UnitName]
    radius: float

    def tell(self) -> str:
        if not self.caught:
            return f"{self.missile} explodes, and scenery shields everyone from the blast"
        return f'{self.missile} explodes within {self.radius:g}" of {", ".join(self.caught)}'

    def marks(self) -> Sequence[tw.Mark]:
        return (tw.Ring(self.missile, self.radius),)


def _being_steered(battle: tw.Battle) -> Sequence[InFlight]:
    decision = (question := battle.question) and question.decision
    return decision.missiles if isinstance(decision, SteerMissiles) else ()


def _most_turn(battle: tw.Battle, unit: tw.Unit) -> float:
    return battle.options(AquaZone).guided_turn


@dataclass(slots=True)
class Steer(tw.Order):
    """Turn a guided missile, known by its number, by degrees to port (negative) or starboard."""

    decision, example, housekeeping = SteerMissiles, "steer 1 P30", True
    pattern = (
        r"""steer ["']?(?:(?P<launcher>[^,]+?) )??(?:missile )?(?P<missile>{int})["']?"""
        r" (?P<degrees>[ps] ?{number})°?"
    )

    missile: int
    degrees: Annotated[float, EitherSide(_most_turn, binding=False)]
    launcher: str | None = None

    def __str__(self) -> str:
        whose = f"{self.launcher} missile " if self.launcher else ""
        turn = f"{'P' if self.degrees < 0 else 'S'}{round(abs(self.degrees), 1):g}"
        return f"steer {whose}{self.missile} {turn}"

    def describe(self) -> str:
        if not self.degrees:
            return f"Hold missile {self.missile} on its course"
        side = "port" if self.degrees < 0 else "starboard"
        return f"Turn missile {self.missile} {abs(self.degrees):g}° to {side}"

    @classmethod
    def offer(cls, battle: tw.Battle, unit: tw.Unit) -> Iterator["Steer"]:
        most, stock = _most_turn(battle, unit), cast("Dsv", unit.type).missiles
        turns = dict.fromkeys(int(most * it / 4) for it in (0, -1, 1, -2, 2, -3, 3, -4, 4))
        numbers = [missile.number for missile in _being_steered(battle)] or range(1, stock + 1)
        return (cls(number, turn) for number in numbers for turn in turns)

    @classmethod
    def area(cls, battle: tw.Battle, unit: tw.Unit) -> list[TurnArc]:
        most = _most_turn(battle, unit)
        return [
            TurnArc(tw.ahead(it.at, it.heading, it.speed / 2), it.heading, most, 0, it.speed / 2)
            for it in _being_steered(battle)
        ]

    def check(self, battle: tw.Battle, unit: tw.Unit) -> Fault | None:
        named = self.launcher and battle.find(f"{self.launcher} missile {self.missile}")
        if self.launcher and named is not battle.find(f"{unit.name} missile {self.missile}"):
            return Fault("a DSV's orders steer only the missiles that it launched", "AZ-15")
        if self.missile in unit[WrittenOrder].turns:
            return Fault("a missile turns once", "AZ-15")
        most = battle.options(AquaZone).guided_turn
        for missile in _being_steered(battle):
            if missile.number == self.missile:
                fits = _fits(self.degrees, most)
                return None if fits else Fault(f"a missile turns at most {most:g}°", "AZ-15")
        return Fault(f"its missile {self.missile} is not a guided missile in flight", "AZ-15")

    def carry_out(self, battle: tw.Battle, unit: tw.Unit) -> None:
        unit[WrittenOrder].turns[self.missile] = self.degrees

    def preview(self, battle: tw.Battle, unit: tw.Unit) -> Preview:
        """This move, and the odds if the missile is not turned again."""
        with forecast(battle, unit) as (copy, _):
            for missile, state in _in_flight(copy):
                if (state.launcher, state.number) == (unit.name, self.missile):
                    through = _plot(missile.position, self.degrees)
                    path, wrecked = copy.sea.clip((missile.at, *through), missile.layer)
                    areas = [] if wrecked else [blast_area(battle, path[-1])]
                    _, odds = play_flight(copy, missile, self.degrees)
                    note = missiles.outlook(odds)
                    return Preview(path, areas=areas, odds=odds, ordnance=True, note=note)
        return Preview()


@lru_cache(maxsize=1024)
def _fits(turn: float, most: float) -> bool:
    return TurnArc((0, 0), 0, most).allows(turn)


def _in_flight(battle: tw.Battle) -> list[missiles.Flying]:
    return [row for row in battle.query(Missile) if row[1].warhead == "guided"]


def fly_guided_missiles(battle: tw.Battle) -> None:
    """AZ-15: each guided missile flies on, with one turn at its mid-point."""
    flights: dict[str, list[missiles.Flying]] = defaultdict(list)
    for missile, state in _in_flight(battle):
        flights[state.launcher].append((missile, state))
    for name, flight in flights.items():
        shown = [
            InFlight(state.number, it.at, it.heading, it.speed, state.life) for it, state in flight
        ]
        battle.command(battle[name], SteerMissiles(tuple(shown)))
    for name, flight in flights.items():
        turns = battle[name][WrittenOrder].turns
        for missile, state in flight:
            _fly(battle, missile, turns.pop(state.number, 0) if turns else 0)


def _fly(battle: tw.Battle, missile: tw.Unit, turn: float) -> None:
    position = missile.position
    if battle.move(missile, *_plot(position, turn), heading=position.heading + turn, rule="AZ-15"):
        missiles.wreck(battle, missile)


def _plot(missile: tw.Position, turn: float) -> tuple[tw.Point, ...]:
    """The points of a missile's move: its end, after its mid-point if it turns."""
    if not turn:
        return (tw.ahead(missile.at, missile.heading, missile.speed),)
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
    options, flying = battle.options(AquaZone), _in_flight(battle)
    near: dict[tw.Point, list[tw.Unit] | None] = {}
    for missile, _ in flying:
        if missile.at not in near:  # The missiles of a salvo stop at the same place.
            near[missile.at] = _caught(battle, missile, options)
    if battle.scenario.objectives:  # Only an objective asks whose missile took the last box.
        flying = missiles.oldest_first(battle, flying)
    for missile, state in flying:
        if (caught := near.get(missile.at)) is None:
            missiles.age(battle, missile, state)
        else:
            names = [unit.name for unit in caught]
            battle.emit(MissileExploded, missile.name, names, options.blast_radius)
            missiles.explode(battle, missile, state, caught, "AZ-16")


def _caught(battle: tw.Battle, missile: tw.Unit, options: AquaZone) -> list[tw.Unit] | None:
    """AZ-16, TW-1: the unshielded units in a missile's blast, or None if nothing sets it off."""
    sea, at = battle.sea, missile.at
    near = battle.units_within(at, options.blast_radius, options.missile_layers)
    if not (near and sea.scenery):
        return near or None
    return [it for it in near if not sea.blocks_fire(at, it.at, missile.layer, it.layer)]


def blast_area(battle: tw.Battle, at: tw.Point) -> TurnArc:
    """What a guided missile would catch if it ended a move here."""
    return TurnArc(at, 0, 180, 0, battle.options(AquaZone).blast_radius)


def play_flight(
    copy: tw.Battle, missile: tw.Unit, turn: float = 0
) -> tuple[list[tw.Point], list[Odds]]:
    """Fly a missile to its end in a forecast, turning once. Gives its stops and its odds."""
    options, state, stops = copy.options(AquaZone), missile[Missile], []
    while missile.on_table:
        _fly(copy, missile, turn)
        stops.append(missile.at)
        if options.guided_blast == "after_moves":
            play_moves(copy)
        if missile.on_table and (caught := _caught(copy, missile, options)) is not None:
            return stops, [missiles.odds_of_explosion(copy, state, it, 1) for it in caught]
        if options.guided_blast == "at_once":
            play_moves(copy)
        missiles.age(copy, missile, state)
        move_foreigners(copy)
        turn = 0
    return stops, []
