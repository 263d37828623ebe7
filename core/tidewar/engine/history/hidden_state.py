"""Replaces the hidden units and secret components in a copy of a battle with guesses."""

from collections.abc import Collection, Iterator
from dataclasses import fields, is_dataclass

from tidewar.base.copying import Copier
from tidewar.engine.battle import Battle
from tidewar.engine.decisions.fog import blanks
from tidewar.engine.decisions.scripts import Script
from tidewar.engine.ecs.units import ESSENTIAL, Unit
from tidewar.engine.history import forking

Parts = dict[type, object]


def replace_secrets(
    battle: Battle, side: str, seen: Collection[str] | None, source: Battle | None
) -> None:
    """Give a copy of a battle the secrets of `source`, a battle that never saw the real ones.

    Other sides' units take their namesakes' secret components. If only some are `seen`, the rest
    take every component, or leave the table if they have no namesake or were not deployed.
    """
    forget_plans(battle, side)
    if source is None:
        return
    table, copy = battle._state.table, forking.copier_for(battle)
    deployed = {it.name for it in battle.scenario.units}
    for unit in list(_strangers(battle, side)):
        whole = seen is not None and unit.on_table and unit.name not in seen
        twin = source._state.table.named.get(unit.name)
        if whole and unit.name not in deployed:
            twin = None
        if twin and twin.blueprint.name == unit.blueprint.name and (twin.on_table or not whole):
            _exchange(battle, unit, _secrets(twin, whole), _secrets(unit, whole), copy)
        elif whole:
            unit.status = "withdrawn"
            table.lift(unit)
        elif secrets := _secrets(unit, whole):
            _exchange(battle, unit, blanks(secrets), secrets, copy)
    if seen is not None:
        table.bodies.refresh()
        table.objects.refresh()


def forget_plans(battle: Battle, side: str | None) -> None:
    """Wipe the other sides' scripts, and what their captains remember."""
    for placement in battle.scenario.units:
        if placement.script and placement.side != side:
            battle.attach(battle[placement.name], Script(()))
    for owner, memory in battle._state.memories.items():
        if owner != side:
            memory.clear()


def _strangers(battle: Battle, side: str) -> Iterator[Unit]:
    due = [battle[it.name] for it in battle.scenario.late_units if not battle[it.name].on_table]
    return (it for it in (*battle._state.table.world.units.values(), *due) if it.side != side)


def _secrets(unit: Unit, whole: bool) -> Parts:
    return {
        kind: component
        for kind, component in unit._components().items()
        if (whole or getattr(kind, "secret", False)) and kind is not Script
    }


def _exchange(battle: Battle, unit: Unit, new: Parts, old: Parts, copy: Copier) -> None:
    for kind in old:
        if kind not in new and kind not in ESSENTIAL:
            battle.detach(unit, kind)
    for kind, component in new.items():
        # In place, since the system that is asking may have the component in hand.
        if kind in old and is_dataclass(component):
            for field in fields(component):
                object.__setattr__(old[kind], field.name, copy(getattr(component, field.name)))
        elif kind in old and hasattr(component, "__dict__"):
            old[kind].__dict__ = copy(vars(component))
        else:
            battle.attach(unit, copy(component))
