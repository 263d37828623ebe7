"""The battle as one side may know it. Whatever is worked out for a side starts here."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from contextlib import AbstractContextManager, contextmanager, nullcontext, suppress
from typing import TYPE_CHECKING, Any

from tidewar.engine.ecs.components import Position
from tidewar.engine.ecs.types import BODIES
from tidewar.engine.ecs.units import Unit, secret_kinds
from tidewar.engine.space.index import SpatialIndex

if TYPE_CHECKING:
    from tidewar.engine.battle import Battle

_Change = tuple[object, str, object]
"""An object, one of its attributes, and a value for it."""


def known_to(battle: Battle, side: str | None) -> AbstractContextManager[None]:
    """Mask what a side may not know, in place, for a block that changes nothing.

    Hidden units are off the table. Other sides' secret components are blank or absent, and their
    memories and the decision that they face are gone. A `sandbox` made meanwhile stays so.
    """
    return nullcontext() if battle._state.masked_for else _masked(battle, side)


@contextmanager
def _masked(battle: Battle, side: str | None) -> Iterator[None]:
    changes = _mask(battle, side)
    real = [(thing, name, getattr(thing, name)) for thing, name, _ in changes]
    try:
        for thing, name, value in changes:
            setattr(thing, name, value)
        yield
    finally:
        for thing, name, value in real:
            setattr(thing, name, value)


def blanks(kinds: Iterable[type]) -> dict[type, Any]:
    """A new component of each class that can be made from nothing."""
    made = {}
    for kind in kinds:
        with suppress(TypeError):
            made[kind] = kind()
    return made


def _mask(battle: Battle, side: str | None) -> list[_Change]:
    state, view, table = battle._state, battle.view(side), battle._state.table
    changes: list[_Change] = []
    for name, fitted in table.secret_holders.items():
        if (unit := table.named[name]).side != side:
            # Only those that it was built with get a blank: that it has any other is a secret too.
            parts = unit._held.copy()
            for kind in secret_kinds(*parts):
                del parts[kind]
            changes.append((unit, "_held", parts | blanks(fitted)))
    if view._hiding:
        units = (it for it in table.named.values() if it.on_table or it.kind in BODIES)
        changes += _without(battle, [it for it in units if not view._sees(it)])
    if changes:
        changes += (table.world, "joins", {}), (table.world, "_queried", {})
    if (question := battle.question) and question.unit.side != side:
        changes.append((battle._commanders, "question", None))
    return [*changes, (state, "memories", {side: view.memory}), (state, "masked_for", (side,))]


def _without(battle: Battle, hidden: list[Unit]) -> list[_Change]:
    if not hidden:
        return []
    table, gone = battle._state.table, set(hidden)
    left = {entity: it for entity, it in table.world.units.items() if it not in gone}
    return [
        (table, "named", table.named | {it.name: _stand_in(it) for it in hidden}),
        (table, "bodies", SpatialIndex(it for it in table.bodies.units if it not in gone)),
        (table, "objects", SpatialIndex(it for it in table.objects.units if it not in gone)),
        (table.world, "units", left),
        *((it, "on_table", False) for it in hidden),
    ]


def _stand_in(unit: Unit) -> Unit:
    """What `battle[name]` gives for a hidden unit: its name, side and type, and nothing more."""
    made = Unit(unit.name, unit.side, unit.blueprint, Position((0, 0)))
    made.on_table, made.status = False, "withdrawn"
    return made
