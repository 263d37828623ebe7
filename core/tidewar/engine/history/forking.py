"""Copies a battle between turns, with no help from the plugins whose state it holds."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import replace
from typing import TYPE_CHECKING, Any, TypeVar

from tidewar.base.copying import Copier, UncopyableError
from tidewar.base.errors import ForkError
from tidewar.base.settings import Settings
from tidewar.engine.decisions.orders import Order
from tidewar.engine.decisions.views import Contact, View
from tidewar.engine.dice import Dice, OwnDice
from tidewar.engine.ecs.tabletop import Tabletop
from tidewar.engine.ecs.types import BODIES, Blueprint
from tidewar.engine.ecs.units import Unit
from tidewar.engine.events.display import Condition
from tidewar.engine.result import Result
from tidewar.engine.rules import Rules
from tidewar.engine.setup import Placement, Setup, Side
from tidewar.engine.space.index import SpatialIndex
from tidewar.engine.space.sea import Scenery, Sea
from tidewar.engine.tables import Lookup

if TYPE_CHECKING:
    from tidewar.engine.battle import Battle

T = TypeVar("T")

_RULES = (Settings, Blueprint, Lookup, Rules, Setup, Side, Placement, Sea, Scenery)
_SHARED = (*_RULES, Order, Condition, Result)
"""What no rule changes once it is made."""


def copy_into(new: Battle, old: Battle) -> None:
    """Give one battle a copy of another's state. Its units are not yet entities: see `resume`."""
    _Fork(new, old).fill()


def resume(battle: Battle) -> None:
    """Give a copied battle its esper world, so that it can be played."""
    if not battle.over:
        steps = [step for step in battle.rules.steps if step.run and step.phase != "setup"]
        battle._state.table.world.reopen(steps)


def copier_for(battle: Battle) -> Copier:
    """Copies parts of another battle into this one. Units stand for their namesakes here."""
    named = battle._state.table.named
    return Copier(_SHARED, {Unit: lambda unit: named.get(unit.name) or unit._bare_copy()})


class _Fork:
    def __init__(self, new: Battle, old: Battle) -> None:
        self._new, self._old = new, old
        self._table = Tabletop()
        self._unfitted: list[tuple[Unit, Unit]] = []
        special: dict[type, Callable[[Any], object]] = {Dice: self._dice, OwnDice: self._dice}
        special |= {Unit: self._unit, Contact: self._contact, View: self._view}
        self._copy = Copier(_SHARED, special)
        self._copy.keep(old, new)

    def fill(self) -> None:
        was, table, copier = self._old._state, self._table, self._copy
        # Ordnance that is spent is shared, unless something still refers to it.
        table.named = was.table.named.copy()
        table.serials = was.table.serials.copy()
        table.secret_holders = was.table.secret_holders.copy()
        for unit in was.table.named.values():
            if unit.on_table or unit.kind in BODIES:
                self._unit(unit)
        table.bodies = SpatialIndex(map(copier, was.table.bodies.units))
        table.objects = SpatialIndex(map(copier, was.table.objects.units))
        table.world.hold(map(copier, was.table.world.units.values()), was.table.world.last_entity)
        state = replace(
            was,
            table=table,
            digest=was.digest.copy(),
            memories={side: copier.keep(memory, {}) for side, memory in was.memories.items()},
        )
        self._new._state = state
        for name in ("referee", "streams", "conditions", "tallies", "trail"):
            setattr(state, name, copier(getattr(was, name)))
        state.plugins = {kind: self._part(kept, kind) for kind, kept in was.plugins.items()}
        for side, memory in was.memories.items():
            for key, kept in memory.items():
                state.memories[side][copier(key)] = self._part(kept, None, f"view.memory[{key!r}]")
        with was.table.world:
            while self._unfitted:
                unit, made = self._unfitted.pop()
                parts = unit._components().items()
                made._carry({kind: self._part(part, kind) for kind, part in parts})

    def _unit(self, unit: Unit) -> Unit:
        made = self._table.named[unit.name] = self._copy.keep(unit, unit._bare_copy())
        self._unfitted.append((unit, made))
        return made

    def _dice(self, dice: Dice) -> Dice:
        made = self._copy.keep(dice, object.__new__(type(dice)))
        made._restart(dice._key, dice._rolled)
        return made

    def _contact(self, contact: Contact) -> Contact:
        return self._new._commanders.contacts[self._copy(contact._unit)]

    def _view(self, view: View) -> View:
        return self._new.view(view.side)

    def _part(self, part: T, kind: type | None, place: str = "") -> T:
        """Copy something of a plugin's, or say which plugin's it is and why that failed."""
        try:
            return self._copy(part)
        except UncopyableError as error:
            owners = [kind, *(owner for owner, _ in error.fields)]
            plugin = next(filter(None, map(self._old.scenario.author, filter(None, owners))), None)
            path = ".".join([place or type(part).__name__, *(name for _, name in error.fields)])
            whose = f"plugin {plugin}" if plugin else "a captain" if place else "a plugin"
            raise ForkError(
                f"this battle cannot be copied: {whose} keeps {error.kind} in {path}. "
                "Keep plain data there: numbers, text, lists, dicts, dataclasses and units."
            ) from None
