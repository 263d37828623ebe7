"""Which events a side may be told of while its battle goes on."""

from tidewar.engine.battle import Battle
from tidewar.engine.events.standard import Decided, Event, Refused


def may_know(battle: Battle, side: str | None, event: Event) -> bool:
    """Ask as the event happens. Orders are their side's secret, and so is what it alone can see.

    Any class of event with a `unit` keeps itself to that unit's side with `secret = True`.
    """
    named = battle._state.table.named
    if isinstance(event, Decided | Refused) or getattr(event, "secret", False):
        unit = named.get(getattr(event, "unit", ""))
        return unit is not None and unit.side == side
    view = battle.view(side)
    if not view._hiding:
        return True
    words = f"{event!r} {event.tell()}"
    mentioned = [unit for name, unit in named.items() if name in words and unit.on_table]
    return all(map(view._sees, mentioned))
