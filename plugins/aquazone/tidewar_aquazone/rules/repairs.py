"""AZ-19: repairs."""

import re
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Annotated, Self

import tidewar as tw
from tidewar.decisions import Between, Fault, OneOf, Preview
from tidewar_aquazone.components import Systems, Tubes, WrittenOrder, system_name
from tidewar_aquazone.decisions import RepairSystems
from tidewar_aquazone.options import AquaZone
from tidewar_aquazone.rules.damage import chance_of, restore_system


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


def _given(battle: tw.Battle) -> list["Repair"]:
    given = battle.question.given if battle.question else ()
    return [order for order in given if isinstance(order, Repair)]


def _spare_crew(battle: tw.Battle, unit: tw.Unit) -> int:
    """The crew with no repair to work on yet. An order with no number takes one at least."""
    return unit.crew - sum(order.crew or 1 for order in _given(battle))


def _unmanned(battle: tw.Battle, unit: tw.Unit) -> list[str]:
    """All its systems, lost or not, that nobody has been put to work on."""
    systems, manned = unit[Systems], [order.system for order in _given(battle)]
    return [it for it in dict.fromkeys(systems.lost + systems.working) if it not in manned]


@dataclass(slots=True)
class Repair(tw.Order):
    """Put crew on a lost system. Orders with no number share whoever is left."""

    decision, example = RepairSystems, "repair drive with 2"
    pattern = (
        r"""repair (?P<system>tube ?{int}|(?:missile |hull )?\w+|"[^"]+")"""
        r"(?: with (?P<crew>{int}))?"
    )

    system: Annotated[str, OneOf(_unmanned, binding=False)]
    crew: Annotated[int | None, Between(1, _spare_crew, ever=[None], binding=False)] = None

    @classmethod
    def parse(cls, **groups: str) -> Self:
        return cls(system_name(groups["system"]), int(groups["crew"]) if "crew" in groups else None)

    def __str__(self) -> str:
        plain = re.fullmatch(r"tube \d+|\w+", self.system)
        system = self.system if plain else f'"{self.system}"'
        return f"repair {system}" + ("" if self.crew is None else f" with {self.crew}")

    def describe(self) -> str:
        return f"Repair {self.system}" + (f" with {self.crew} crew" if self.crew else "")

    def check(self, battle: tw.Battle, unit: tw.Unit) -> Fault | None:
        if self.system not in unit[Systems].lost:
            return Fault("that is not a lost system that can be repaired", "AZ-19")
        spare = _spare_crew(battle, unit)
        if (1 if self.crew is None else self.crew) not in range(1, spare + 1):
            return Fault(f"it has {spare} crew free", "AZ-19")
        return None

    def carry_out(self, battle: tw.Battle, unit: tw.Unit) -> None:
        needs = battle.options(AquaZone).repair_on
        faces = battle.dice("aquazone.repairs", of=unit).pool(self.crew or unit.crew, 6)
        repaired = min(unit[Systems].lost.count(self.system), sum(face >= needs for face in faces))
        for _ in range(repaired):
            restore_system(unit, self.system)
        battle.emit(RepairTried, unit.name, self.system, faces, needs, repaired)

    def preview(self, battle: tw.Battle, unit: tw.Unit) -> Preview:
        """The chance of a repair, with the crew that the system gets if no more are ordered."""
        crew = _parties(unit, [*_given(battle), self])[self.system]
        return Preview(chance=1 - (1 - chance_of(battle.options(AquaZone).repair_on)) ** crew)


def repair_systems(battle: tw.Battle) -> None:
    """AZ-19: each crew member may try one lost system. Crew and hull are never repaired."""
    for unit, _, systems, _ in battle.query(Tubes, Systems, WrittenOrder):
        if unit.status == "active" and (systems.lost or battle.is_scripted(unit)):
            orders = battle.ask(unit, RepairSystems(tuple(systems.lost), unit.crew))
            parties = _parties(unit, [order for order in orders if isinstance(order, Repair)])
            others = [order for order in orders if not isinstance(order, Repair)]
            for order in [Repair(system, crew) for system, crew in parties.items()] + others:
                battle.carry_out(unit, order)


def _parties(unit: tw.Unit, orders: Sequence[Repair]) -> dict[str, int]:
    """How many crew work on each system. Numbered orders are filled first."""
    sharing = [order for order in orders if order.crew is None]
    free = unit.crew
    parties: dict[str, int] = defaultdict(int)
    for order in orders:
        if order.crew is not None:
            parties[order.system] += order.crew
            free -= order.crew
    for index, order in enumerate(sharing):
        parties[order.system] += free // len(sharing) + (index < free % len(sharing))
    return parties
