"""Units, and the types that they are built from."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any, Literal, TypeVar

from tidewar.engine.ecs.components import Crew, HullArmour, Position, Thrust
from tidewar.engine.ecs.types import Blueprint
from tidewar.engine.events.looks import SheetPart
from tidewar.engine.space.geometry import Point

if TYPE_CHECKING:
    pass

C = TypeVar("C")
Status = Literal["active", "disabled", "destroyed", "withdrawn", "captured"]


class Unit:
    """One entity: the traits that every ruleset can read, and `unit[Component]` for the rest."""

    __slots__ = (
        "_parts",
        "beam",
        "blueprint",
        "bulk",
        "damage_taken",
        "entity",
        "kind",
        "layer",
        "length",
        "name",
        "on_table",
        "position",
        "side",
        "status",
        "strength",
        "tags",
        "type",
    )

    def __init__(
        self, name: str, side: str | None, blueprint: Blueprint, position: Position
    ) -> None:
        self.name = name
        self.side = side
        self.blueprint = blueprint
        self.type = blueprint.type
        self.position = position
        self.kind, self.layer, self.tags = blueprint._traits
        self.status: Status = "active"
        self.on_table = True
        self.length = 2.0
        self.beam = 1.0
        self.bulk = 1
        self.strength = 1.0
        self.damage_taken = 0
        self.entity = 0
        self._parts: dict[type, Any] = {Position: position}

    def __getitem__(self, component: type[C]) -> C:
        return self._parts[component]  # type: ignore[no-any-return]

    def __contains__(self, component: type) -> bool:
        return component in self._parts

    def get(self, component: type[C]) -> C | None:
        """The unit's component of this class, if it has one."""
        return self._parts.get(component)

    @property
    def at(self) -> Point:
        return self.position.at

    @property
    def heading(self) -> float:
        return self.position.heading

    @property
    def speed(self) -> float:
        return self.position.speed

    @property
    def active(self) -> bool:
        return self.status == "active"

    @property
    def thrust(self) -> int:
        thrust: Thrust | None = self._parts.get(Thrust)
        return thrust.current if thrust else 0

    @property
    def armour(self) -> int:
        armour: HullArmour | None = self._parts.get(HullArmour)
        return armour.level if armour else 0

    @property
    def crew(self) -> int:
        crew: Crew | None = self._parts.get(Crew)
        return crew.count if crew else 0

    def sheet(self) -> list[SheetPart]:
        """The record sheet, from the unit's type and its equipment."""
        extras = [part for each in self.blueprint.equipment for part in each.sheet(self)]
        return [*self.type.sheet(self), *extras]

    def __repr__(self) -> str:
        return f"<Unit {self.name!r}, {self.status}>"
