"""Units, and the types that they are built from."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any, ClassVar, Literal, TypeVar

from tidewar.engine.components import Crew, HullArmour, Position, Thrust
from tidewar.engine.display import Shape, SheetPart
from tidewar.engine.geometry import Point
from tidewar.engine.sea import Layer
from tidewar.engine.settings import Settings, setting

if TYPE_CHECKING:
    from tidewar.engine.battle import Battle
    from tidewar.engine.hits import Hit, Weapon
    from tidewar.engine.rules import Rules

C = TypeVar("C")
Kind = Literal["vessel", "creature", "person", "ordnance", "objective"]
Status = Literal["active", "disabled", "destroyed", "withdrawn", "captured"]

BODIES = frozenset({"vessel", "creature", "person"})
"""The kinds that fight, are fought, and count for victory."""


class UnitType(Settings):
    """What a unit is made of and how it suffers. A ruleset subclasses this and adds fields."""

    kind: ClassVar[Kind] = "vessel"
    shape: ClassVar[Shape | None] = None
    summoned: ClassVar[bool] = False
    """Whether rules bring this type into play, so that orders may name it before it is there."""

    description: str = setting("", "What this type is")
    value: float = setting(100.0, "Weight in its side's strength", gt=0, le=1e9)
    layer: Layer = setting("surface", "Where it moves")
    tags: tuple[str, ...] = setting((), "Open labels that any plugin can read")

    def fit_out(self, battle: Battle, unit: Unit) -> Iterable[object]:
        """Return a new unit's components, and set any of its traits such as `bulk`."""
        return ()

    def armament(self, rules: Rules) -> Sequence[Weapon]:
        """What it can attack with. Foreign captains and `tidewar check` read this."""
        return ()

    def take_hit(self, battle: Battle, unit: Unit, hit: Hit) -> None:
        """Apply a hit: add to `damage_taken`, lower `strength`, perhaps `battle.retire` it."""

    def sheet(self, unit: Unit) -> Sequence[SheetPart]:
        """The unit's record sheet as it stands."""
        return ()


class Equipment(Settings):
    """Fields that a plugin adds to other plugins' types, written as `PLUGIN.FIELD`."""

    @classmethod
    def suits(cls, unit_type: UnitType) -> bool:
        """Whether units of a type carry this equipment."""
        return unit_type.kind == "vessel"

    def fit_out(self, battle: Battle, unit: Unit) -> Iterable[object]:
        """Return components to add. The type's own are already on the unit."""
        return ()

    def armament(self, rules: Rules) -> Sequence[Weapon]:
        """Weapons to add to the type's own."""
        return ()

    def sheet(self, unit: Unit) -> Sequence[SheetPart]:
        """Lines to add to the unit's record sheet."""
        return ()


@dataclass(frozen=True, slots=True)
class Blueprint:
    """A named type with its equipment, ready to build."""

    name: str
    type: UnitType
    equipment: tuple[Equipment, ...] = ()
    weapons: tuple[Weapon, ...] = ()
    _traits: tuple[Kind, Layer, frozenset[str]] = field(init=False, repr=False, compare=False)

    def __post_init__(self) -> None:
        """Keep what each new unit copies, since a pydantic model's fields are slow to read."""
        traits = self.type.kind, self.type.layer, frozenset(self.type.tags)
        object.__setattr__(self, "_traits", traits)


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
