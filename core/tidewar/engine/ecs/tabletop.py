"""The units of one battle: where they are kept, and how they are found."""

from __future__ import annotations

from collections.abc import Collection

from tidewar.base.spelling import fold
from tidewar.engine.ecs.types import BODIES
from tidewar.engine.ecs.units import Unit
from tidewar.engine.ecs.world import World
from tidewar.engine.space.geometry import Point, within
from tidewar.engine.space.index import SpatialIndex
from tidewar.engine.space.sea import LAYERS, Layer, check_layers


class Tabletop:
    """Every unit by name, and those still on the table as entities and by place."""

    __slots__ = ("bodies", "named", "objects", "secret_holders", "serials", "world")

    def __init__(self) -> None:
        self.world = World()
        self.named: dict[str, Unit] = {}
        self.serials: dict[str, int] = {}
        self.secret_holders: dict[str, tuple[type, ...]] = {}
        """Each unit that has had a secret component, and the classes that it was built with."""
        self.bodies = SpatialIndex()
        """The vessels, creatures and people."""
        self.objects = SpatialIndex()
        """The ordnance and objectives."""

    def index_of(self, unit: Unit) -> SpatialIndex:
        return self.bodies if unit.kind in BODIES else self.objects

    def place(self, unit: Unit) -> None:
        self.world.create(unit)
        self.index_of(unit).add(unit)

    def lift(self, unit: Unit) -> None:
        unit.on_table = False
        self.index_of(unit).remove(unit)
        self.world.delete(unit)

    def find(self, name: str) -> Unit | None:
        """The unit on the table that an order means. A summoned type's name finds one of them."""
        if unit := self.named.get(name):
            return unit if unit.on_table else None
        wanted = fold(name)
        for unit in self.world.units.values():
            type_name = unit.blueprint.name.rpartition(".")[2]
            if wanted == fold(unit.name) or (unit.type.summoned and wanted == fold(type_name)):
                return unit
        return None

    def within(
        self, centre: Unit | Point, radius: float, layers: Collection[Layer] | None
    ) -> list[Unit]:
        point = centre.at if isinstance(centre, Unit) else centre
        if layers and not LAYERS.issuperset(layers):
            check_layers(layers)
        near = self.bodies.near(point, radius + 0.01)
        return near and [
            unit
            for unit in near
            if unit is not centre
            and (layers is None or unit._depth.layer in layers)
            and within(point, unit._position.at, radius)
        ]

    def numbered(self, stem: str) -> str:
        """A name that no unit has had."""
        number = self.serials.get(stem, stem in self.named) + 1
        while (name := f"{stem} {number}") in self.named:
            number += 1
        self.serials[stem] = number
        return name
