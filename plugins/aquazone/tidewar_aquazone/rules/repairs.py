"""AZ-19: repairs."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import tidewar as tw
from tidewar.decisions import Fault, OrderRule
from tidewar_aquazone.components import Systems, Tubes
from tidewar_aquazone.options import AquaZone
from tidewar_aquazone.orders import Repair, RepairSystems
from tidewar_aquazone.rules.damage import restore_system


@dataclass(slots=True)
class RepairTried(tw.Event):
    """Crew rolled a D6 each on one system."""

    rule = "AZ-19"

    unit: tw.UnitName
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
    for unit, _, systems in battle.query(Tubes, Systems):
        if unit.status == "active" and (systems.lost or battle.is_scripted(unit)):
            orders = battle.ask(unit, RepairSystems(tuple(systems.lost), unit.crew))
            parties = _parties(unit, [order for order in orders if isinstance(order, Repair)])
            for order in parties + [order for order in orders if not isinstance(order, Repair)]:
                battle.carry_out(unit, order)


def _parties(unit: tw.Unit, orders: Sequence[Repair]) -> list[Repair]:
    """One order for each system, with all who work on it. Numbered orders are filled first."""
    sharing = [order for order in orders if order.crew is None]
    free, parties = unit.crew - sum(order.crew or 0 for order in orders), Counter[str]()
    for order in orders:
        if order.crew is not None:
            parties[order.system] += order.crew
    for index, order in enumerate(sharing):
        parties[order.system] += free // len(sharing) + (index < free % len(sharing))
    return [Repair(system, crew) for system, crew in parties.items()]


def _given(battle: tw.Battle) -> list[Repair]:
    given = battle.question.given if battle.question else ()
    return [order for order in given if isinstance(order, Repair)]


def _spare_crew(battle: tw.Battle, unit: tw.Unit) -> int:
    """Those not yet spoken for. An order with no number needs one at least."""
    return unit.crew - sum(order.crew or 1 for order in _given(battle))


def _check(battle: tw.Battle, unit: tw.Unit, order: Repair) -> Fault | None:
    if order.system not in unit[Systems].lost:
        return Fault("that is not a lost system that can be repaired", "AZ-19")
    spare = _spare_crew(battle, unit)
    if (1 if order.crew is None else order.crew) not in range(1, spare + 1):
        return Fault(f"it has {spare} crew free", "AZ-19")
    return None


def _repair(battle: tw.Battle, unit: tw.Unit, order: Repair) -> None:
    needs = battle.options(AquaZone).repair_on
    faces = battle.dice("aquazone.repairs", of=unit).pool(order.crew or unit.crew, 6)
    repaired = min(unit[Systems].lost.count(order.system), sum(face >= needs for face in faces))
    for _ in range(repaired):
        restore_system(unit, order.system)
    battle.emit(RepairTried, unit.name, order.system, faces, needs, repaired)


def _offer(battle: tw.Battle, unit: tw.Unit) -> Iterator[Repair]:
    systems, manned = unit[Systems], [order.system for order in _given(battle)]
    return (Repair(it) for it in dict.fromkeys(systems.lost + systems.working) if it not in manned)


REPAIR = OrderRule(
    Repair,
    _repair,
    _check,
    _offer,
    bounds=lambda battle, unit: {"crew": (1, max(1, _spare_crew(battle, unit)))},
    describe=lambda it: f"Repair {it.system}" + (f" with {it.crew} crew" if it.crew else ""),
    title="Repair",
)
