"""The rules in force: every plugin's declarations, with one scenario's numbers."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any, TypeVar

from tidewar.base.errors import PluginError
from tidewar.base.settings import Settings
from tidewar.base.spelling import unknown
from tidewar.engine.decisions.captains import Tactic
from tidewar.engine.decisions.commanders import Searcher
from tidewar.engine.decisions.orderbook import OrderBook
from tidewar.engine.ecs.types import Blueprint
from tidewar.engine.events.reactions import Audiences, Reactions
from tidewar.engine.schedule import Step
from tidewar.engine.tables import Lookup

S = TypeVar("S", bound=Settings)


@dataclass(frozen=True, slots=True, repr=False, eq=False)
class Rules:
    """Options, tables and unit types as a scenario has set them. Shared by all its battles."""

    types: Mapping[str, Blueprint]
    tables: Mapping[str, Lookup[Any]]
    _options: Mapping[type, Any]
    steps: tuple[Step, ...]
    captains: Mapping[str, Mapping[type, Tactic]]
    listeners: Audiences
    modifiers: Reactions
    orders: OrderBook = field(default_factory=OrderBook)
    searches: Mapping[str, Searcher] = field(default_factory=dict)
    _drafts: dict[type, Blueprint] = field(default_factory=dict, init=False)
    """The blueprint last drawn up for each class of type that no hook declared."""

    def options(self, kind: type[S]) -> S:
        """The values of a plugin's options class."""
        try:
            return self._options[kind]  # type: ignore[no-any-return]
        except KeyError:
            raise PluginError(
                f"no plugin in play returns {kind.__name__} from its tidewar_options hook"
            ) from None

    def table(self, name: str) -> Lookup[Any]:
        """The table called `PLUGIN.NAME`."""
        try:
            return self.tables[name]
        except KeyError:
            raise PluginError(unknown("table", name, self.tables)) from None
