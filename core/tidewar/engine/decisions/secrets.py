"""Which events a side may be told of while its battle goes on."""

from tidewar.engine.battle import Battle
from tidewar.engine.events.about import unit_fields, units_about, units_in
from tidewar.engine.events.standard import Event, Told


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
    about_any = isinstance(event, Told) and event.unit is None
    units = named.values() if about_any else units_about(event, named)
    return all(view._sees(unit) for unit in units if unit.on_table)
