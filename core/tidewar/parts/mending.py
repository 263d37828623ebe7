"""PT-5: the crew mend lost systems at the end of a turn."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Annotated, ClassVar, Self, cast

from tidewar.base.annotations import UnitName
from tidewar.engine.battle import Battle
from tidewar.engine.decisions.fields import Between, OneOf
from tidewar.engine.decisions.orderbook import Fault
from tidewar.engine.decisions.orders import Decision, Order
from tidewar.engine.decisions.previews import Preview
from tidewar.engine.decisions.views import Contact, View
from tidewar.engine.ecs.components import Crew
from tidewar.engine.ecs.units import Unit
from tidewar.engine.events.standard import Event
from tidewar.parts.built import Built
from tidewar.parts.hull import Hulled, Systems, restore_system


class MendSystems(Decision):
    """Share the crew among the lost systems."""

    asked_of = Built


@dataclass(slots=True)
class RepairTried(Event):
    """Crew rolled a D6 each on one system."""

    rule = "PT-5"

    unit: UnitName
    system: str
    faces: Sequence[int]
    needs: int
    repaired: int

    def tell(self) -> str:
        roll = f"{len(self.faces)}D6 {list(self.faces)} needs a {self.needs}"
        result = ("no luck", "repaired", "repaired twice", f"repaired {self.repaired} times")
        return f"{self.unit} works on its {self.system}: {roll}; {result[min(self.repaired, 3)]}"


def _given(battle: Battle) -> list["Repair"]:
    if not ((question := battle.question) and question.given):
        return []
    return [order for order in question.given if isinstance(order, Repair)]


def _spare_crew(battle: Battle, unit: Unit) -> int:
    """The crew with no repair to work on yet. An order with no number takes one at least."""
    given = _given(battle)
    return unit.crew - sum(order.crew or 1 for order in given) if given else unit.crew


def _unmanned(battle: Battle, unit: Unit) -> list[str]:
    """All its systems, lost or not, that nobody has been put to work on."""
    systems, manned = unit[Systems], [order.system for order in _given(battle)]
    return [it for it in dict.fromkeys(systems.lost + systems.working) if it not in manned]


@dataclass(slots=True)
class Repair(Order):
    """Put crew on a lost system. Orders with no number share whoever is left."""

    decision: ClassVar[type[Decision]] = MendSystems
    housekeeping = True
    notation = "repair {system}[ with {crew}]"
    tried: ClassVar[type[RepairTried]] = RepairTried

    system: Annotated[str, OneOf(_unmanned, binding=False)]
    crew: Annotated[int | None, Between(1, _spare_crew, ever=[None], binding=False)] = None

    @classmethod
    def parse(cls, **groups: str) -> Self:
        return cls(groups["system"].lower(), int(groups["crew"]) if "crew" in groups else None)

    def describe(self) -> str:
        return f"Repair {self.system}" + (f" with {self.crew} crew" if self.crew else "")

    def check(self, battle: Battle, unit: Unit) -> Fault | None:
        if self.system not in unit[Systems].lost:
            return Fault("that is not a lost system that can be repaired", self.tried.rule)
        spare = _spare_crew(battle, unit)
        if (1 if self.crew is None else self.crew) not in range(1, spare + 1):
            return Fault(f"it has {spare} crew free", self.tried.rule)
        return None

    def worth_giving(self, view: View, me: Contact) -> bool:
        return True

    def carry_out(self, battle: Battle, unit: Unit) -> None:
        design: Hulled = unit.type  # type: ignore[assignment]
        needs = design.repair_on(battle)
        faces = battle.dice(f"{design.ruleset}.repairs", of=unit).pool(self.crew or unit.crew, 6)
        repaired = min(unit[Systems].lost.count(self.system), sum(face >= needs for face in faces))
        for _ in range(repaired):
            restore_system(unit, self.system)
        battle.emit(self.tried, unit.name, self.system, faces, needs, repaired)

    def preview(self, battle: Battle, unit: Unit) -> Preview:
        """The chance of a repair, with the crew that the system gets if no more are ordered."""
        crew = _parties(unit, [*_given(battle), self])[self.system]
        fails = min(max(cast("Hulled", unit.type).repair_on(battle) - 1, 0), 6) / 6
        return Preview(chance=1 - fails**crew)

    @classmethod
    def put_to_work(cls, battle: Battle, unit: Unit, decision: Decision) -> None:
        """Ask how a unit's crew are shared out, and then roll for each party."""
        orders = battle.ask(unit, decision)
        parties = _parties(unit, [order for order in orders if isinstance(order, Repair)])
        others = [order for order in orders if not isinstance(order, Repair)]
        for order in [*(cls(system, crew) for system, crew in parties.items()), *others]:
            battle.carry_out(unit, order)


def mend_systems(battle: Battle) -> None:
    """Each of a craft's crew may try one lost system. Crew and hull are never mended."""
    for unit, systems, _ in battle.query(Systems, Crew):
        wanted = systems.lost or battle.is_scripted(unit)
        if wanted and unit.active and isinstance(unit.type, Built):
            Repair.put_to_work(battle, unit, MendSystems())


def _parties(unit: Unit, orders: Sequence[Repair]) -> dict[str, int]:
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
