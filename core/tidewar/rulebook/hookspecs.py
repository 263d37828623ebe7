"""Every hook. Each returns declarations, and is called once, before any battle."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, Literal

import pluggy

from tidewar.base.errors import Problem
from tidewar.base.settings import Settings
from tidewar.engine.decisions.captains import Advice, Captain
from tidewar.engine.decisions.orderbook import OrderRule
from tidewar.engine.decisions.orders import Order
from tidewar.engine.ecs.types import Equipment, UnitType
from tidewar.engine.events.reactions import Listener, Modifier, Statistic
from tidewar.engine.objectives import Objective
from tidewar.engine.schedule import System
from tidewar.engine.setup import Setup
from tidewar.engine.tables import Effect, Table
from tidewar.rulebook.cards import Reference
from tidewar.rulebook.readings import Reading

API_VERSION = 1
Release = Literal["3d502b8", "c4c86ea"]
"""The releases whose records do not hold their defaults, oldest first."""

hookspec = pluggy.HookspecMarker("tidewar")
hookimpl = pluggy.HookimplMarker("tidewar")

Check = Callable[[Setup], Iterable[Problem]]


@dataclass(frozen=True, slots=True)
class About:
    """Declares what a plugin is, the plugins it needs in play, and the API it was written for.

    `former_defaults` gives, by `Release`, the options whose defaults were then different.
    """

    description: str = ""
    requires: Sequence[str] = ()
    api: int = 1
    former_defaults: Mapping[str, Mapping[str, Any]] = field(default_factory=dict)


@hookspec
def tidewar_about() -> About:
    """Describe the plugin."""


@hookspec
def tidewar_options() -> type[Settings]:
    """The class of the plugin's options, which a scenario sets under `[PLUGIN]`."""


@hookspec
def tidewar_side_options() -> type[Settings]:
    """The class of the keys that the plugin adds to each side, as `PLUGIN.KEY`."""


@hookspec
def tidewar_readings() -> Iterable[Reading]:
    """The options that are unclear readings or house rules, for `audit` to switch."""


@hookspec
def tidewar_tables() -> Iterable[Table | Effect]:
    """Tables, and the effects that rows can name."""


@hookspec
def tidewar_unit_types() -> Mapping[str, UnitType | Mapping[str, Any]]:
    """Unit types by name: each a `UnitType`, or a `base` and fields as in a scenario."""


@hookspec
def tidewar_equipment() -> type[Equipment]:
    """The class of the fields that the plugin adds to any plugin's types, as `PLUGIN.FIELD`."""


@hookspec
def tidewar_systems() -> Iterable[System]:
    """Rule steps."""


@hookspec
def tidewar_orders() -> Iterable[OrderRule | type[Order]]:
    """Kinds of order: each a class, or an `OrderRule` that states the rule for one."""


@hookspec
def tidewar_captains() -> Iterable[Captain | Advice]:
    """Captains, more tactics for existing captains, and advice to them."""


@hookspec
def tidewar_objectives() -> Mapping[str, type[Objective]]:
    """Objectives by name."""


@hookspec
def tidewar_listeners() -> Iterable[Listener]:
    """Reactions to events."""


@hookspec
def tidewar_modifiers() -> Iterable[Modifier]:
    """Changes to hits, sightings, seekers' choices and other rules' subjects."""


@hookspec
def tidewar_statistics() -> Iterable[Statistic]:
    """Figures to count in every battle."""


@hookspec
def tidewar_checks() -> Iterable[Check]:
    """Functions that look over a loaded scenario and yield its errors and warnings."""


@hookspec
def tidewar_reference() -> Iterable[Reference]:
    """Functions that give the cards of a printed handout, with a scenario's own numbers."""
