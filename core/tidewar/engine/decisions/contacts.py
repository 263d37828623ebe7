"""One unit as a captain is shown it: read-only, with the traits that every ruleset shares."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

from tidewar.base.attributes import forwarded
from tidewar.engine.ecs.components import Status
from tidewar.engine.ecs.hits import Weapon
from tidewar.engine.ecs.types import Kind, UnitType
from tidewar.engine.ecs.units import Unit
from tidewar.engine.space.geometry import Point, ahead
from tidewar.engine.space.sea import Layer


def _trait(path: str) -> Any:
    return forwarded(f"_unit.{path}", writable=False)


class Contact:
    """A unit as captains see it: the traits that every ruleset shares."""

    __slots__ = ("_unit",)

    def __init__(self, unit: Unit) -> None:
        self._unit = unit

    name: str = _trait("name")
    side: str | None = _trait("side")
    type: UnitType = _trait("type")
    type_name: str = _trait("blueprint.name")
    kind: Kind = _trait("kind")
    status: Status = _trait("_standing.status")
    layer: Layer = _trait("_depth.layer")
    tags: frozenset[str] = _trait("_tags.labels")
    at: Point = _trait("_position.at")
    heading: float = _trait("_position.heading")
    speed: float = _trait("_position.speed")
    length: float = _trait("length")
    beam: float = _trait("beam")
    bulk: int = _trait("bulk")
    strength: float = _trait("_damage.strength")
    damage_taken: int = _trait("_damage.taken")
    thrust: int = _trait("thrust")
    armour: int = _trait("armour")
    crew: int = _trait("crew")
    weapons: tuple[Weapon, ...] = _trait("blueprint.weapons")

    @property
    def active(self) -> bool:
        return self._unit._standing.status == "active"

    def motion(self) -> tuple[Point, float, float]:
        """`at`, `heading` and `speed`, for the price of reading one."""
        position = self._unit._position
        return position.at, position.heading, position.speed

    def expected_at(self, turns: float = 1) -> Point:
        """Where it will be if it holds its heading and speed."""
        position = self._unit._position
        return ahead(position.at, position.heading, position.speed * turns)

    if not TYPE_CHECKING:

        def __getitem__(self, component: type) -> None:
            raise TypeError("a captain reads a component with view.read(contact, Class)")

    def __repr__(self) -> str:
        return f"<Contact {self.name!r}>"


class Contacts(dict[Unit, Contact]):
    """Each unit's one contact, made when first needed."""

    def __missing__(self, unit: Unit) -> Contact:
        contact = self[unit] = Contact(unit)
        return contact
