"""One battle, from deployment to result."""

from __future__ import annotations

from array import array
from collections.abc import Callable
from hashlib import blake2b
from typing import Any, Self, TypeVar

from tidewar.base.arguments import choose_seed, whole_number
from tidewar.base.errors import BattleError, InputError
from tidewar.base.settings import Settings
from tidewar.engine.decisions.commanders import Bridge
from tidewar.engine.decisions.orders import Script
from tidewar.engine.dice import Dice
from tidewar.engine.ecs.components import Seeker
from tidewar.engine.ecs.hits import Homing
from tidewar.engine.ecs.types import BODIES
from tidewar.engine.ecs.units import Unit
from tidewar.engine.events.looks import Condition
from tidewar.engine.events.standard import BattleBegan, BattleEnded, Event, TurnBegan
from tidewar.engine.referee import Ruling, strengths
from tidewar.engine.result import Result, UnitResult
from tidewar.engine.schedule import Step
from tidewar.engine.setup import Setup
from tidewar.engine.space.geometry import Point, in_arc
from tidewar.engine.tables import Lookup

S = TypeVar("S", bound=Settings)
T = TypeVar("T")


class Battle(Bridge):
    """Battle number `battle` of a scenario and seed. It depends on nothing else.

    `observer(battle, event)` is called for every event as it happens. Use the battle as a
    context manager, or play it to the end, so that its entities are released.
    """

    def __init__(
        self,
        scenario: Setup,
        seed: int | None = None,
        battle: int = 0,
        *,
        observer: Callable[[Battle, Event], object] | None = None,
    ) -> None:
        if not isinstance(scenario, Setup):
            raise InputError(f"expected a scenario from load_scenario, not {scenario!r}")
        self.seed = choose_seed(seed)
        self.number = whole_number("battle", battle)
        super().__init__(scenario, observer)
        self._options = scenario.rules._options
        self.result: Result | None = None
        self.conditions: dict[str, Condition] = {}
        self._streams: dict[str, Dice] = {}
        self._state: dict[type, Any] = {}
        self._digest = blake2b(digest_size=16)
        self._unit_turns = 0
        self._step: Step | None = None
        self._guarded(self._set_up)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        """Release the battle's entities. Its units can still be read."""
        self._world.close()

    @property
    def over(self) -> bool:
        return self.result is not None

    def play_turn(self) -> list[Event]:
        """Play one turn and return its events. The first turn's include those of set-up."""
        self._watch(True)
        self._guarded(self._play_turn)
        heard, self._heard = self._heard, []
        return heard

    def play(self) -> Result:
        """Play to the end. Unless there is an observer, no events are kept."""
        self._watch(self._observer is not None)
        while self.result is None:
            self._guarded(self._play_turn)
            self._heard.clear()
        return self.result

    def options(self, kind: type[S]) -> S:
        """The values of a plugin's options class."""
        return self._options.get(kind) or self.rules.options(kind)

    def table(self, name: str) -> Lookup[Any]:
        """The table called `PLUGIN.NAME`."""
        return self.rules.table(name)

    def dice(self, stream: str) -> Dice:
        """A named stream of dice, by custom `PLUGIN.RULE`. No stream moves another."""
        return self._streams.get(stream) or self._stream(stream)

    def state(self, kind: type[T]) -> T:
        """This battle's one instance of a class, made by `kind()` on first use."""
        if kind not in self._state:
            self._state[kind] = kind()
        return self._state[kind]  # type: ignore[no-any-return]

    def nearest(self, point: Point, accept: Callable[[Unit], bool]) -> Unit | None:
        """The nearest of `units` that `accept` takes. Dice break an exact tie."""
        return self._break_tie(self._chart.nearest(point, accept))

    def lock_on(self, unit: Unit) -> Unit | None:
        """Choose the target of a unit with a `Seeker`. `Homing` modifiers have the last word."""
        seeker, at, heading = unit[Seeker], unit.position.at, unit.position.heading

        def draws(other: Unit) -> bool:
            return (
                other is not unit
                and other.layer in seeker.layers
                and (seeker.targets == "any" or other.side not in (unit.side, None))
                and in_arc(at, heading, seeker.arc, other.position.at)
            )

        nearest = self._break_tie(self._chart.nearest(at, draws, heading, seeker.arc))
        target = self.modify(Homing(unit, nearest)).target
        seeker.target = target.name if target else None
        return target

    def progress(self) -> None:
        """Report an advance towards an objective, which holds off a stalemate."""
        self._referee.last_progress = self.turn

    def _break_tie(self, tied: list[Unit]) -> Unit | None:
        if len(tied) > 1:
            return self.dice("tidewar.ties").pick(tied)
        return tied[0] if tied else None

    def _stream(self, name: str) -> Dice:
        if name not in self._streams:
            self._streams[name] = Dice(f"{self.seed}/{self.number}/{name}")
        return self._streams[name]

    def _guarded(self, work: Callable[[], None]) -> None:
        """Do some work in this battle's world. A failure closes it, and says how to replay it."""
        if self._world.closed:
            raise BattleError("this battle is over or closed, and cannot be played further")
        try:
            with self._world:
                work()
        except Exception as error:
            self.close()
            raise BattleError(self._blame(error)) from error
        except BaseException:
            self.close()
            raise

    def _blame(self, error: Exception) -> str:
        step = self._step
        where = f"system {step.name} of plugin {step.owner}" if step else "the battle"
        when = f"on turn {self.turn}" if self.turn else "during set-up"
        return (
            f"{where} failed {when}{self.scenario.culprit(error)}: {type(error).__name__}: {error}"
            f"\nTo replay it: {self.scenario.replay_command(self.seed, self.number)}"
        )

    def _set_up(self) -> None:
        steps = [step for step in self.rules._steps if step.run]
        self._world.schedule([step for step in steps if step.phase != "setup"])
        units = []
        for placement, position in self.scenario.deploy(self._stream("tidewar.deployment")):
            unit = Unit(placement.name, placement.side, placement.blueprint, position)
            self._build(unit, [Script(placement.script)] if placement.script else ())
            units.append(unit)
        self._chart.add(*(unit for unit in units if unit.kind in BODIES))
        self._scripted = [unit for unit in units if Script in unit]
        self.emit(BattleBegan)
        for step in steps:
            if step.phase == "setup":
                step.process(self)
        self._step = None
        for objective in self.scenario.objectives:
            objective.begin(self)

    def _play_turn(self) -> None:
        self.turn += 1
        self._unit_turns += [unit.status for unit in self._chart.bodies].count("active")
        self._chart.refresh()
        self.emit(TurnBegan, self.turn)
        self._open_scripts()
        self._world.process(self)
        self._step = None
        self._close_scripts()
        ruling = self._referee.rule(self)
        # Single precision hides the last-digit differences between platforms' sines.
        self._digest.update(array("f", [self.turn, *self._trail]))
        self._trail.clear()
        if ruling:
            self.emit(BattleEnded, ruling.winner, ruling.outcome, ruling.why)
            self.result = self._result(ruling)
            self.close()

    def _result(self, ruling: Ruling) -> Result:
        units = {}
        for placement in self.scenario.units:
            unit = self._named[placement.name]
            x, y = unit.position.at
            type_name, heading = placement.blueprint.name, unit.position.heading
            units[unit.name] = UnitResult(
                unit.side, type_name, unit.status, x, y, heading, unit.damage_taken
            )
            self._digest.update(f"{unit.status} {unit.thrust} {unit.armour} {unit.crew};".encode())
            self._digest.update(array("f", (x, y, heading, unit.damage_taken)))
        self._digest.update(f"{ruling.winner!r} {ruling.outcome}".encode())
        return Result(
            ruling.winner,
            ruling.outcome,
            ruling.ended_by,
            self.turn,
            self.seed,
            self.number,
            self._digest.hexdigest(),
            self._unit_turns,
            strengths(self),
            units,
            dict(self._tallies),
        )


def run(scenario: Setup, seed: int | None = None, battle: int = 0) -> Result:
    """Play one battle: the same one as number `battle` of a study with this seed."""
    played = Battle(scenario, seed, battle)
    result = played.play()
    played._dismiss_captains()
    return result
