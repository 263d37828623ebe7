"""TW-5: a unit that is hurt badly enough makes for home."""

from __future__ import annotations

from dataclasses import dataclass
from typing import TYPE_CHECKING

from tidewar.base.annotations import UnitName
from tidewar.engine.ecs.components import WayOut
from tidewar.engine.events.standard import Event
from tidewar.engine.space.geometry import TOLERANCE

if TYPE_CHECKING:
    from tidewar.engine.battle import Battle


@dataclass(slots=True)
class Retreating(Event):
    """A unit's strength fell below its `retreat_at`."""

    rule = "TW-5"

    unit: UnitName
    strength: float
    edge: str

    def tell(self) -> str:
        left = f"{self.strength:.0%} of its strength"
        return f"{self.unit} is down to {left}, and makes for the {self.edge} edge"


def sound_retreat(battle: Battle) -> None:
    """Send home each unit whose strength is below its `retreat_at`. Repairs do not stop it."""
    for wary in battle.scenario.wary_units:
        unit = battle[wary.name]
        if unit.active and wary.side and unit.strength < wary.retreat_at - TOLERANCE:
            way_out = unit.get(WayOut)
            if not (way_out and way_out.fleeing):
                edge = battle.scenario.sides[wary.side].edge
                battle.attach(unit, WayOut(edge, f"it gets home by the {edge} edge", fleeing=True))
                battle.emit(Retreating, unit.name, unit.strength, edge)
