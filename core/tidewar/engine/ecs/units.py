"""A unit: the handle through which rules reach one esper entity."""

from __future__ import annotations

from collections.abc import Mapping
from functools import cache
from operator import attrgetter
from typing import TYPE_CHECKING, Any, TypeVar

from tidewar.base.attributes import forwarded
from tidewar.engine.ecs.components import (
    Crew,
    Damage,
    Depth,
    HullArmour,
    Position,
    Standing,
    Status,
    Tags,
    Thrust,
)
from tidewar.engine.ecs.types import Blueprint
from tidewar.engine.events.display import SheetPart
from tidewar.engine.space.geometry import Point
from tidewar.engine.space.sea import Layer

if TYPE_CHECKING:
    from tidewar.engine.ecs.world import World

C = TypeVar("C")

ESSENTIAL: Mapping[type, str] = {
    Position: "_position",
    Standing: "_standing",
    Damage: "_damage",
    Depth: "_depth",
    Tags: "_tags",
}
"""The components that every unit has. Rules read them constantly, so a unit points straight at
the instances that esper holds, and `_fit` moves the pointer when one is replaced."""

_OWN = ("beam", "blueprint", "bulk", "entity", "kind", "length", "name", "on_table", "side", "type")


@cache
def secret_kinds(*kinds: type) -> tuple[type, ...]:
    """Those of some classes of component that are kept from other sides."""
    return tuple(kind for kind in kinds if getattr(kind, "secret", False))


class Unit:
    """One entity: the traits that every ruleset can read, and `unit[Component]` for the rest.

    `_held` is esper's own dict of the entity's components, not a copy. Before a unit is placed, and
    after it leaves the table, it is not an entity, but it keeps that dict and so can be read.
    """

    __slots__ = (*_OWN, *ESSENTIAL.values(), "_held", "_world")

    def __init__(
        self, name: str, side: str | None, blueprint: Blueprint, position: Position
    ) -> None:
        self.name = name
        self.side = side
        self.blueprint = blueprint
        self.type = blueprint.type
        self.kind, layer, tags = blueprint._traits
        self.on_table = True
        self.length = 2.0
        self.beam = 1.0
        self.bulk = 1
        self.entity = 0
        self._world: World | None = None
        self._position, self._standing, self._damage = position, Standing(), Damage()
        self._depth, self._tags = Depth(layer), Tags(tags)
        self._held: dict[type, Any] = {
            Position: position,
            Standing: self._standing,
            Damage: self._damage,
            Depth: self._depth,
            Tags: self._tags,
        }

    def __getitem__(self, component: type[C]) -> C:
        return self._held[component]  # type: ignore[no-any-return]

    def __contains__(self, component: type) -> bool:
        return component in self._held

    def get(self, component: type[C]) -> C | None:
        """The unit's component of this class, if it has one."""
        return self._held.get(component)

    def _fit(self, component: object) -> None:
        """Take a component, in place of any of the same class."""
        kind = type(component)
        if kind in ESSENTIAL:
            setattr(self, ESSENTIAL[kind], component)
        if self._world is None:
            self._held[kind] = component
        else:
            self._world.attach(self, component)

    position: Position = property(attrgetter("_position"), _fit)  # type: ignore[assignment]
    at: Point = forwarded("_position.at", writable=False)
    heading: float = forwarded("_position.heading", writable=False)
    speed: float = forwarded("_position.speed", writable=False)
    status: Status = forwarded("_standing.status")
    damage_taken: int = forwarded("_damage.taken")
    strength: float = forwarded("_damage.strength")
    layer: Layer = forwarded("_depth.layer")
    tags: frozenset[str] = forwarded("_tags.labels")

    @property
    def active(self) -> bool:
        return self._standing.status == "active"

    @property
    def thrust(self) -> int:
        return thrust.current if (thrust := self._held.get(Thrust)) else 0

    @property
    def armour(self) -> int:
        return armour.level if (armour := self._held.get(HullArmour)) else 0

    @property
    def crew(self) -> int:
        return crew.count if (crew := self._held.get(Crew)) else 0

    def sheet(self) -> list[SheetPart]:
        """The record sheet, from the unit's type and its equipment."""
        extras = [part for each in self.blueprint.equipment for part in each.sheet(self)]
        return [*self.type.sheet(self), *extras]

    def __repr__(self) -> str:
        return f"<Unit {self.name!r}, {self.status}>"

    def _bare_copy(self) -> Unit:
        """A unit like this one that is no entity, and has yet to `_carry` any components."""
        made = object.__new__(Unit)
        for name in _OWN:
            setattr(made, name, getattr(self, name))
        made._world = None
        return made

    def _carry(self, components: dict[type, Any]) -> None:
        self._held = components
        for kind, name in ESSENTIAL.items():
            setattr(self, name, components[kind])

    def _components(self) -> dict[type, Any]:
        """All its components, by class."""
        return self._held
