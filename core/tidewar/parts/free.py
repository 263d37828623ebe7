"""PT-2: the free helm. A unit turns and then goes, with no momentum."""

from dataclasses import dataclass
from typing import Annotated

from tidewar.engine.battle import Battle
from tidewar.engine.decisions.fields import Between, EitherSide
from tidewar.engine.decisions.orders import Decision, Order
from tidewar.engine.decisions.previews import Course, Preview
from tidewar.engine.ecs.units import Unit
from tidewar.engine.space.arcs import TurnArc
from tidewar.engine.space.geometry import ahead
from tidewar.parts.built import Built
from tidewar.parts.hull import DRIVE, Systems
from tidewar.parts.moves import modified_run, preview_move

RULE = "PT-2"


@dataclass(slots=True)
class FreeHelm:
    """The most inches that an undamaged unit goes in a turn, and the most degrees that it turns."""

    speed: float
    turn: float


class ChooseMove(Decision):
    """Turn, and then go. With no order, it stays where it is."""

    asked_of = Built


def most_inches(battle: Battle, unit: Unit) -> float:
    """Its speed, which a damaged drive halves and a dead one takes away."""
    helm = unit.get(FreeHelm)
    return helm.speed * (1, 0.5, 0)[unit[Systems].lost.count(DRIVE)] if helm else 0


def _most_degrees(battle: Battle, unit: Unit) -> float:
    return helm.turn if (helm := unit.get(FreeHelm)) else 0


def _quarters(battle: Battle, unit: Unit) -> list[float]:
    helm = unit.get(FreeHelm)
    return sorted({helm.speed * quarter / 4 for quarter in range(5)}) if helm else []


@dataclass(slots=True)
class Move(Order):
    """Turn so many degrees, negative to port, and then go so many inches."""

    decision, once, notation = ChooseMove, True, "move {inches}[ {turn}]"

    inches: Annotated[float, Between(0, most_inches, ever=_quarters, rule=RULE)]
    turn: Annotated[float, EitherSide(_most_degrees, rule=RULE)] = 0

    def describe(self) -> str:
        turn = f"turn {abs(self.turn):g}° to {'port' if self.turn < 0 else 'starboard'}"
        parts = [turn] * bool(self.turn) + [f'go {self.inches:g}"'] * bool(self.inches)
        return " and ".join(parts).capitalize() or "Stay"

    @classmethod
    def area(cls, battle: Battle, unit: Unit) -> list[TurnArc]:
        degrees, inches = _most_degrees(battle, unit), most_inches(battle, unit)
        return [TurnArc(unit.at, unit.heading, degrees, 0, inches)]

    def carry_out(self, battle: Battle, unit: Unit) -> None:
        if unit.on_table and (self.inches or self.turn or unit.speed):
            self._course(battle, unit, self.inches).follow(battle, unit)

    def preview(self, battle: Battle, unit: Unit) -> Preview:
        return preview_move(battle, unit, self.inches, self._course)

    def _course(self, battle: Battle, unit: Unit, speed: float) -> Course:
        heading = unit.heading + self.turn
        run = speed and modified_run(battle, unit, speed, RULE)
        return Course([ahead(unit.at, heading, run)], heading, speed, RULE)
