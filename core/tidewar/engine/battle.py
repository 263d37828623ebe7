"""One battle, as rules and callers see it."""

from __future__ import annotations

from collections.abc import Callable, Collection, Iterator, Sequence
from contextlib import contextmanager
from functools import lru_cache
from typing import Any, Self, TypeVar

from tidewar.base.arguments import choose_seed, whole_number
from tidewar.base.attributes import forwarded
from tidewar.base.errors import BattleError, ForkError, InputError, TidewarError
from tidewar.base.settings import Settings
from tidewar.base.spelling import unknown
from tidewar.engine import turns
from tidewar.engine.decisions import choices, scripts
from tidewar.engine.decisions.answers import Question
from tidewar.engine.decisions.commanders import Commanders, Handler
from tidewar.engine.decisions.order_usage import OrderUsage
from tidewar.engine.decisions.orders import Decision, Order
from tidewar.engine.decisions.views import View
from tidewar.engine.dice import Dice, OwnDice
from tidewar.engine.ecs import actions
from tidewar.engine.ecs.hits import Armament, Weapon
from tidewar.engine.ecs.units import Unit
from tidewar.engine.ecs.world import Row
from tidewar.engine.events import bus
from tidewar.engine.events.bus import EventBus, Observer
from tidewar.engine.events.display import Condition
from tidewar.engine.events.standard import BattleBegan, Event, Overruled, Told
from tidewar.engine.history import forking
from tidewar.engine.house import stuns
from tidewar.engine.result import Result
from tidewar.engine.rules import Rules
from tidewar.engine.schedule import Step
from tidewar.engine.setup import Setup
from tidewar.engine.space.geometry import Point
from tidewar.engine.space.sea import Layer, Sea
from tidewar.engine.state import BattleState
from tidewar.engine.tables import Lookup

S = TypeVar("S", bound=Settings)
T = TypeVar("T")


class Battle:
    """Battle number `battle` of a scenario and seed. It depends on nothing else.

    `observer(battle, event)` is called for every event as it happens. Use the battle as a
    context manager, or play it to the end, so that its entities are released.
    """

    seed: int
    number: int
    scenario: Setup
    rules: Rules
    sea: Sea

    def __init__(
        self,
        scenario: Setup,
        seed: int | None = None,
        battle: int = 0,
        *,
        observer: Observer | None = None,
    ) -> None:
        if not isinstance(scenario, Setup):
            raise InputError(f"expected a scenario from load_scenario, not {scenario!r}")
        self._equip(scenario, choose_seed(seed), whole_number("battle", battle), observer)
        if (position := scenario.position) is None:
            self._state = BattleState(f"{self.seed}/{self.number}")
            self._guarded(turns.set_up)
        else:
            forking.copy_into(self, position)
            forking.resume(self)
            self._state.reseed(f"{self.seed}/{self.number}")
            if observer:
                observer(self, BattleBegan())

    def _equip(self, scenario: Setup, seed: int, number: int, observer: Observer | None) -> None:
        self.seed = seed
        self.number = number
        self.scenario = scenario
        self.rules = scenario.rules
        self.sea = scenario.sea
        self._bus = EventBus(self.rules.listeners, observer)
        self.order_usage = OrderUsage()
        self._commanders = Commanders(
            any(each.script for each in scenario.units), scenario.searched
        )
        self._step: Step | None = None

    turn: int = forwarded("_state.turn")
    result: Result | None = forwarded("_state.result")
    conditions: dict[str, Condition] = forwarded("_state.conditions")

    # Playing

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        """Release the battle's entities. Its units can still be read."""
        self._state.table.world.close()

    @property
    def over(self) -> bool:
        return self.result is not None

    def play_turn(self) -> list[Event]:
        """Play one turn and return its events. The first turn's include those of set-up."""
        self._bus.watch(True)
        self._guarded(turns.play_turn)
        heard, self._bus.heard = self._bus.heard, []
        return heard

    def play(self) -> Result:
        """Play to the end. Unless there is an observer, no events are kept."""
        self._bus.watch(self._bus.observer is not None)
        while self.result is None:
            self._guarded(turns.play_turn)
            self._bus.heard.clear()
        return self.result

    def fork(self, seed: int | None = None, *, observer: Observer | None = None) -> Battle:
        """An independent copy, between turns. With a seed, its dice to come are fresh."""
        seed = None if seed is None else choose_seed(seed)
        made = self._snapshot(observer)
        forking.resume(made)
        if seed is not None:
            made._state.reseed(seed)
        return made

    @contextmanager
    def sandbox(self) -> Iterator[Battle]:
        """A copy to try orders on, even in mid-turn. It has dice of its own, and plays no turns."""
        made = self._copy(None)
        forking.resume(made)
        made._state.reseed("sandbox")
        with made, made._state.table.world:
            yield made

    @contextmanager
    def entered(self) -> Iterator[None]:
        """Call rules from outside a turn. A rule's exception becomes a `BattleError`."""
        try:
            with self._state.table.world:
                yield
        except TidewarError:
            raise
        except Exception as error:
            raise turns.failure(self, error) from error

    def _snapshot(self, observer: Observer | None = None) -> Battle:
        """A copy that holds no esper world. It can be read and forked, but not played."""
        if self._state.in_turn:
            raise ForkError("a battle can be forked only between turns. A Game forks at any time")
        return self._copy(observer)

    def _copy(self, observer: Observer | None) -> Battle:
        made = object.__new__(Battle)
        made._equip(self.scenario, self.seed, self.number, observer)
        forking.copy_into(made, self)
        return made

    # What the rules keep

    def options(self, kind: type[S]) -> S:
        """The values of a plugin's options class."""
        try:
            return self.rules._options[kind]  # type: ignore[no-any-return]
        except KeyError:
            return self.rules.options(kind)

    def table(self, name: str) -> Lookup[Any]:
        """The table called `PLUGIN.NAME`."""
        return self.rules.table(name)

    def dice(self, stream: str, of: Unit | str | None = None) -> Dice:
        """A stream of dice, by custom `PLUGIN.RULE`, or one unit's own. No stream moves another."""
        if of is None:
            return self._state.stream(stream)
        name = f"{stream}/{of if isinstance(of, str) else of.name}"
        return self._state.streams.get(name) or self._state.stream(name, OwnDice)

    def lot(self, name: str) -> float:
        """A name's lot for this battle, from 0 to 1: a fair order for what happens at once."""
        return _lot(self._state.dice_key, name)

    def state(self, kind: type[T]) -> T:
        """This battle's one instance of a class, made by `kind()` on first use."""
        kept: dict[type, T] = self._state.plugins
        if kind not in kept:
            kept[kind] = kind()
        return kept[kind]

    def progress(self) -> None:
        """Report an advance towards an objective, which holds off a stalemate."""
        self._state.referee.last_progress = self.turn

    # Finding units

    units: Sequence[Unit] = forwarded("_state.table.bodies.units", writable=False)
    """The vessels, creatures and people on the table, disabled and captured ones too."""

    def __getitem__(self, name: str) -> Unit:
        """The unit of that name, even if it has left the table."""
        try:
            return self._state.table.named[name]
        except KeyError:
            raise KeyError(unknown("unit", name, self._state.table.named)) from None

    def find(self, name: str) -> Unit | None:
        """The unit on the table that an order means. A summoned type's name finds one of them."""
        return self._state.table.find(name)

    def units_with(self, component: type, *more: type) -> Sequence[Unit]:
        """Everything on the table with all these components, oldest first. Check `unit.active`."""
        return tuple([row[0] for row in self._state.table.world.query((component, *more))])

    def query(self, *components: type) -> Sequence[Row]:
        """As `units_with`, but each unit comes with those components: `(unit, first, ...)`."""
        world = self._state.table.world
        return world.joins[components] if components in world.joins else world.query(components)

    def units_within(
        self, centre: Unit | Point, radius: float, layers: Collection[Layer] | None = None
    ) -> list[Unit]:
        """Those of `units` within `radius` inches of a point or another unit, centre to centre."""
        return self._state.table.within(centre, radius, layers)

    def nearest(self, point: Point, accept: Callable[[Unit], bool]) -> Unit | None:
        """The nearest of `units` that `accept` takes. Dice break an exact tie."""
        return actions.break_tie(self, self._state.table.bodies.nearest(point, accept))

    def weapons(self, unit: Unit) -> Sequence[Weapon]:
        """What a unit can attack with now: its type's weapons, after `Armament` modifiers."""
        return self.modify(Armament(unit, unit.blueprint.weapons)).weapons

    # Acting on units

    spawn = actions.spawn
    attach = actions.attach
    detach = actions.detach
    move = actions.move
    hit = actions.hit
    retire = actions.retire
    lock_on = actions.lock_on
    stun = stuns.stun
    misses_action = stuns.misses_action

    # Decisions

    def ask(self, unit: Unit, decision: Decision) -> Sequence[Order]:
        """Put a decision to whoever commands a unit, for the caller to carry out.

        Orders that their `OrderRule` or a ban makes illegal are refused, and left out.
        """
        return self._commanders.put(self, unit, decision, choices.accept)

    def command(
        self, unit: Unit, decision: Decision | Callable[[], Decision], each: Handler | None = None
    ) -> None:
        """Put a decision, and pass each order to `each`, or `carry_out`, before taking the next.

        Give a function for a decision that changes as its orders are carried out.
        """
        self._commanders.put(self, unit, decision, each or choices.carry_out)

    question: Question | None = forwarded("_commanders.question", writable=False)
    """The decision that is being put now, if one is."""

    overrulings: Sequence[Overruled] = forwarded("_commanders.overruled", writable=False)
    """Where an admiral has departed from the tactician, so far. It tells secrets."""

    fault = choices.fault
    carry_out = choices.carry_out
    refuse = choices.refuse

    def is_scripted(self, unit: Unit) -> bool:
        """Whether written orders, and not its captain, decide for a unit this turn."""
        return self._commanders.scripted and scripts.is_scripted(unit)

    def view(self, side: str | None) -> View:
        """The battle as a side's captain sees it."""
        return self._commanders.post(self, side).view

    # Events

    emit = bus.emit

    def observes(self, kind: type[Event]) -> bool:
        """Whether an event of this class would be built: ask before costly work to describe it."""
        return self._bus.observes(kind)

    def say(self, text: str, rule: str = "", *, unit: Unit | None = None) -> None:
        """Add a line to the narration. Give the `unit` that it is about, if any."""
        self.emit(Told, text, rule, unit.name if unit else None)

    def modify(self, subject: T) -> T:
        """Let every plugin's modifiers for this class of subject change it, and return it."""
        if modifiers := self.rules.modifiers[type(subject)]:
            self._bus.react(self, modifiers, subject)
        return subject

    def _guarded(self, work: Callable[[Battle], T]) -> T:
        """Do some work in this battle's world. A failure closes it, and says how to replay it."""
        world = self._state.table.world
        if world.closed:
            raise BattleError("this battle is over or closed, and cannot be played further")
        try:
            with world:
                return work(self)
        except (Exception, SystemExit) as error:
            self.close()
            raise turns.failure(self, error) from error
        except BaseException:
            self.close()
            raise


@lru_cache(maxsize=256)
def _lot(dice_key: str, name: str) -> float:
    return OwnDice(f"{dice_key}/lot/{name}").between(0, 1)


def run(scenario: Setup, seed: int | None = None, battle: int = 0) -> Result:
    """Play one battle: the same one as number `battle` of a study with this seed."""
    played = Battle(scenario, seed, battle)
    result = played.play()
    played._commanders.dismiss()
    return result
