"""Everything a battle starts from, worked out once and shared by a whole batch."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Mapping
from dataclasses import KW_ONLY, dataclass
from functools import cached_property
from typing import TYPE_CHECKING, Any, Literal, TypeVar

from tidewar.base.settings import Settings
from tidewar.engine.decisions.orders import Order
from tidewar.engine.dice import Dice
from tidewar.engine.ecs.components import Position
from tidewar.engine.ecs.types import Blueprint
from tidewar.engine.objectives import Objective
from tidewar.engine.rules import Rules
from tidewar.engine.space.geometry import Point
from tidewar.engine.space.sea import Edge, Sea

if TYPE_CHECKING:
    from tidewar.engine.battle import Battle

S = TypeVar("S", bound=Settings)

EFFORT = 150


@dataclass(frozen=True, slots=True)
class Side:
    """One side: its captain, its home edge and the keys that plugins add to sides."""

    name: str
    captain: str
    edge: Edge
    _options: Mapping[type, Any]

    def options(self, kind: type[S]) -> S:
        """This side's values for a plugin's side options class."""
        return self._options[kind]  # type: ignore[no-any-return]


@dataclass(frozen=True, slots=True)
class Placement:
    """A unit of the scenario. With no `scatter` it starts exactly `at`.

    Otherwise `at` is one of its side's berths: each battle deals those out afresh, and shifts
    each unit by up to `scatter` inches east or west and north or south.
    """

    name: str
    side: str | None
    blueprint: Blueprint
    at: Point
    heading: float
    scatter: float = 0.0
    script: tuple[tuple[Order, ...], ...] = ()
    keeps_heading: bool = False
    arrives: int | None = None
    """The turn on which it comes on, if that is after the first."""
    retreat_at: float = 0.0

    @property
    def place(self) -> str:
        """Its dotted path in the scenario, for a `Problem` or `--set`."""
        owner = "sea" if self.side is None else f"sides.{self.side}"
        return f"{owner}.units.{self.name}"


@dataclass(frozen=True, repr=False, eq=False)
class Setup(ABC):
    """The part of a `Scenario` that the engine and plugins read."""

    name: str
    rules: Rules
    sea: Sea
    sides: Mapping[str, Side]
    units: tuple[Placement, ...]
    objectives: tuple[Objective, ...]
    neutral_captain: str
    turns: int
    at_limit: Literal["undecided", "points"]
    stalemate_turns: int
    _: KW_ONLY
    first_turn: int = 1
    briefing: str = ""
    effort: int = EFFORT
    """The turns that an admiral may imagine for a decision, shared among its side's units."""
    search: Literal["all", "new"] = "all"
    """With `new`, an admiral tries only the orders that no tactic was written for."""

    @property
    def position(self) -> "Battle | None":
        """A battle between turns, if every battle is to go on from there on dice of its own."""
        return None

    def author(self, kind: type) -> str | None:
        """The plugin that a class comes from, if any."""
        return None

    @cached_property
    def searched(self) -> bool:
        """Whether any side's captain searches."""
        return any(side.captain in self.rules.searches for side in self.sides.values())

    @cached_property
    def late_units(self) -> tuple[Placement, ...]:
        """Those that are not on the table at the start."""
        return tuple(unit for unit in self.units if unit.arrives)

    @cached_property
    def wary_units(self) -> tuple[Placement, ...]:
        """Those that retreat when they are hurt."""
        return tuple(unit for unit in self.units if unit.retreat_at)

    @abstractmethod
    def replay_command(self, seed: int, battle: int) -> str:
        """The command that plays one battle again."""

    @abstractmethod
    def deploy(self, dice: Dice) -> Iterable[tuple[Placement, Position]]:
        """Where each unit starts in one battle."""

    @abstractmethod
    def culprit(self, error: BaseException) -> str:
        """Words that say in which plugin's code an error arose, if in any."""
