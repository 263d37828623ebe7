"""Which events a side may be told of while its battle goes on."""

from tidewar.engine.battle import Battle
from tidewar.engine.ecs.units import Unit
from tidewar.engine.events.about import unit_fields, units_about, units_in
from tidewar.engine.events.standard import Event, Retired, Told


def is_known_lost(battle: Battle, unit: Unit) -> bool:
    """Every side learns that a unit which the scenario deployed has left the table, seen or not."""
    return not unit.on_table and any(it.name == unit.name for it in battle.scenario.units)


def may_know(battle: Battle, side: str | None, event: Event) -> bool:
    """Whether a side may be told of an event, as `Event` describes. Ask as the event happens."""
    named = battle._state.table.named
    if getattr(event, "secret", False):
        kind: type = type(event)
        field, *_ = unit_fields(kind) or ("unit",)
        owners = units_in(getattr(event, field, None), named)
        return bool(owners) and owners[0].side == side
    view = battle.view(side)
    if getattr(event, "public", False) or not view._hiding:
        return True
    if isinstance(event, Retired) and is_known_lost(battle, named[event.unit]):
        return True
    if isinstance(event, Told) and event.unit is None:
        return all(view._sees(unit) for unit in named.values() if unit.on_table)
    return all(map(view._sees, units_about(event, named)))
