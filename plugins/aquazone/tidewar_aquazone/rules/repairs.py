"""AZ-19: repairs."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import cast

import tidewar as tw
from tidewar_aquazone.components import Systems, Tubes, WrittenOrder
from tidewar_aquazone.options import AquaZone
from tidewar_aquazone.orders import Repair, RepairSystems
from tidewar_aquazone.rules.damage import restore_system


@dataclass(slots=True)
class RepairTried(tw.Event):
    """Crew rolled a D6 each on one system."""

    rule = "AZ-19"

    unit: str
    system: str
    faces: Sequence[int]
    needs: int
    repaired: int

    def tell(self) -> str:
        roll = f"{len(self.faces)}D6 {list(self.faces)} needs a {self.needs}"
        result = ("no luck", "repaired")[self.repaired] if self.repaired < 2 else "repaired twice"
        return f"{self.unit} works on its {self.system}: {roll}; {result}"


def repair_systems(battle: tw.Battle) -> None:
    """AZ-19: each crew member may try one lost system. Crew and hull are never repaired."""
    needs = battle.options(AquaZone).repair_on
    for unit, _, _, systems in battle.query(Tubes, WrittenOrder, Systems):
        lost = systems.lost
        if unit.status != "active" or not (lost or battle.is_scripted(unit)):
            continue
        orders = cast("list[Repair]", battle.ask(unit, RepairSystems(tuple(lost), unit.crew)))
        for system, crew in _parties(battle, unit, orders).items():
            faces = battle.dice("aquazone.repairs").pool(crew, 6)
            repaired = min(lost.count(system), sum(face >= needs for face in faces))
            for _ in range(repaired):
                restore_system(unit, system)
            battle.emit(RepairTried, unit.name, system, faces, needs, repaired)


def _parties(battle: tw.Battle, unit: tw.Unit, orders: Sequence[Repair]) -> dict[str, int]:
    """How many crew work on each system. Numbered orders are filled first."""
    free, sharing = unit.crew, []
    parties: dict[str, int] = {}
    for order in orders:
        if order.system not in unit[Systems].lost:
            battle.refuse(unit, order, "that is not a lost system that can be repaired", "AZ-19")
        elif order.crew is None:
            sharing.append(order)
        elif not 0 < order.crew <= free:
            battle.refuse(unit, order, f"it has {free} crew free", "AZ-19")
        else:
            parties[order.system] = parties.get(order.system, 0) + order.crew
            free -= order.crew
    for index, order in enumerate(sharing):
        if share := free // len(sharing) + (index < free % len(sharing)):
            parties[order.system] = parties.get(order.system, 0) + share
        else:
            battle.refuse(unit, order, "it has 0 crew free", "AZ-19")
    return parties
