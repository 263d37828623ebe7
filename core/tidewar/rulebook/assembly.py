"""The rulebook: what the plugins in play declare, before a scenario changes any numbers."""

from collections.abc import Callable, Mapping, Sequence
from inspect import ismethod
from typing import Any

from tidewar.base.errors import PluginError, Problem
from tidewar.base.settings import Settings
from tidewar.base.spelling import unknown
from tidewar.engine.decisions.captains import Advice, Captain
from tidewar.engine.decisions.orderbook import OrderBook, OrderRule
from tidewar.engine.decisions.orders import Order
from tidewar.engine.ecs.types import Blueprint, Equipment, UnitType
from tidewar.engine.events.reactions import Audiences, Listener, Modifier, Reactions, Statistic
from tidewar.engine.house.destroy import Destroy
from tidewar.engine.house.zone import Zone
from tidewar.engine.objectives import Objective
from tidewar.engine.schedule import System
from tidewar.engine.tables import Effect, Lookup, Table, revise
from tidewar.rulebook.captains import merge_captains, searches
from tidewar.rulebook.cards import Reference
from tidewar.rulebook.claims import Claims
from tidewar.rulebook.discovery import PARTS, Plugin, load_parts
from tidewar.rulebook.hooks import Hooks
from tidewar.rulebook.hookspecs import Check
from tidewar.rulebook.modifiers import checked
from tidewar.rulebook.orders import order_owners
from tidewar.rulebook.parts import uses_parts
from tidewar.rulebook.readings import Reading, check_readings
from tidewar.rulebook.systems import schedule


class Rulebook:
    """Every declaration of a set of plugins, checked against each other.

    Those of `tidewar.parts` join them if `parts` is true, or if a plugin uses or requires them.
    """

    def __init__(self, plugins: Sequence[Plugin], parts: bool = False) -> None:
        self.plugins = {each.name: each for each in sorted(plugins, key=lambda each: each.name)}
        hooks = Hooks(plugins)
        self.about = hooks.about
        for name, about in self.about.items():
            parts = parts or PARTS in about.requires
            missing = (it for it in about.requires if it not in (*self.plugins, PARTS))
            if required := next(missing, None):
                raise PluginError(
                    f"plugin {name} requires {required}, which is not in play. "
                    f"Install it if need be, and add {required!r} to `rulesets`."
                )
        self.options = hooks.one("tidewar_options", type[Settings])
        self.readings = check_readings(hooks.many("tidewar_readings", Reading), self.options)
        self.side_options = hooks.one("tidewar_side_options", type[Settings])
        self.equipment = hooks.one("tidewar_equipment", type[Equipment])
        for owner, kind in self.equipment.items():
            if not ismethod(kind.suits):
                raise PluginError(f"plugin {owner}: put @classmethod above {kind.__name__}.suits.")
        self.types = hooks.named("tidewar_unit_types", UnitType, Mapping)
        if parts or uses_parts(self.types):
            hooks.register(shared := load_parts())
            self.types |= Hooks([shared]).named("tidewar_unit_types", UnitType)
        self.objectives = hooks.named("tidewar_objectives", type[Objective])
        self.objectives |= {"tidewar.zone": Zone, "tidewar.destroy": Destroy}
        orders = hooks.many("tidewar_orders", type[Order], OrderRule)
        self.orders = order_owners(orders)
        self.order_book = OrderBook(each for _, each in orders)
        self.checks: list[tuple[str, Check]] = hooks.many("tidewar_checks", Callable)
        self.references: list[tuple[str, Reference]] = hooks.many("tidewar_reference", Callable)
        self.steps = schedule(hooks.many("tidewar_systems", System), self.plugins)
        self.rosters, self.captains = merge_captains(
            hooks.many("tidewar_captains", Captain, Advice), self.orders, self.order_book
        )
        self.searches = searches(self.rosters)
        self.tables: dict[str, Lookup[Any]] = {}
        self.row_types: dict[str, Any] = {}
        self._add_tables(hooks.many("tidewar_tables", Table, Effect))
        claims = Claims("statistic")
        self.statistics: dict[str, Statistic] = {
            claims.take(owner, each.name): each
            for owner, each in hooks.many("tidewar_statistics", Statistic)
        }
        listeners = hooks.many("tidewar_listeners", Listener)
        modifiers = hooks.many("tidewar_modifiers", Modifier)
        self.listeners = Audiences(self.statistics, (each for _, each in listeners))
        self.modifiers = Reactions((it.subject, checked(owner, it)) for owner, it in modifiers)
        self.reactions = [(owner, it.react) for owner, it in listeners]
        self.reactions += [(owner, it.change) for owner, it in modifiers]

    def fitted(self, blueprint: Blueprint) -> dict[str, Equipment]:
        """A design's equipment, by the plugin that it is from."""
        carried = {type(each): each for each in blueprint.equipment}
        return {name: carried[kind] for name, kind in self.equipment.items() if kind in carried}

    def _add_tables(self, declared: Sequence[tuple[str, Table | Effect]]) -> None:
        claims, chosen = Claims("table"), {}
        tables = [(owner, each) for owner, each in declared if isinstance(each, Table)]
        for owner, table in sorted(tables, key=lambda pair: pair[1].replaces is not None):
            name = claims.take(owner, table.name, table.replaces)
            self.row_types.setdefault(name, table.row)
            chosen[name] = owner, table
        effects: dict[str, dict[str, Callable[..., object]]] = {name: {} for name in chosen}
        authors: dict[tuple[str, str], str] = {}
        for owner, effect in declared:
            if isinstance(effect, Table) or effect.table.partition(".")[0] not in self.plugins:
                continue
            if effect.table not in effects:
                problem = unknown("table", effect.table, effects)
                raise PluginError(f"plugin {owner}: effect {effect.name} is for an {problem}")
            if rival := authors.get((effect.table, effect.name)):
                raise PluginError(
                    f"plugins {rival} and {owner} both give {effect.table} an effect called "
                    f"{effect.name}. Rename one."
                )
            authors[effect.table, effect.name] = owner
            effects[effect.table][effect.name] = effect.apply
        for name, (owner, table) in chosen.items():
            problems: list[Problem] = []
            empty = Lookup[Any](effects=effects[name])
            self.tables[name] = revise(empty, self.row_types[name], table.data, name, problems)
            if problems:
                raise PluginError("\n".join(f"plugin {owner}: table {each}" for each in problems))
