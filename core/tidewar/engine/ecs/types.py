"""What units are built from: a type, and the equipment that other plugins add to it."""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, ClassVar, Literal

from tidewar.base.settings import Settings, setting
from tidewar.engine.events.display import Shape, SheetPart
from tidewar.engine.space.sea import Layer

if TYPE_CHECKING:
    from tidewar.engine.battle import Battle
    from tidewar.engine.ecs.hits import Hit, Weapon
    from tidewar.engine.ecs.units import Unit
    from tidewar.engine.rules import Rules

Kind = Literal["vessel", "creature", "person", "ordnance", "objective"]

Fate = Literal["standing", "down", "dead"]

BODIES = frozenset({"vessel", "creature", "person"})
"""The kinds that fight, are fought, and count for victory."""


class UnitType(Settings):
    """What a unit is made of and how it suffers. A ruleset subclasses this and adds fields."""

    kind: ClassVar[Kind] = "vessel"
    shape: ClassVar[Shape | None] = None
    summoned: ClassVar[bool] = False
    """Whether rules bring this type into play, so that orders may name it before it is there."""
    made_of_parts: ClassVar[bool] = False
    """Whether it needs the rules of `tidewar.parts` in play."""

    description: str = setting("", "What this type is")
    value: float = setting(100.0, "Weight in its side's strength", gt=0, le=1e9)
    layer: Layer = setting("surface", "Where it moves")
    tags: tuple[str, ...] = setting((), "Open labels that any plugin can read")

    def drawn_as(self) -> Shape | None:
        """Its `shape`. Override this if the shape depends on the type's fields."""
        return self.shape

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

    def as_fields(self, unit: Unit) -> Mapping[str, object]:
        """The scenario fields that would make the unit again as it stands, such as its damage."""
        return {}

    def members(self, unit: Unit) -> Mapping[str, Fate]:
        """The named people who set out aboard, and how each is now. Results report them."""
        return {}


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

    def as_fields(self, unit: Unit) -> Mapping[str, object]:
        """The values of its own fields that would make the equipment again as it stands."""
        return {}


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
        # A tag is kept as written and in lower case, so that a rule finds it by either.
        tags = frozenset((*self.type.tags, *map(str.lower, self.type.tags)))
        traits = self.type.kind, self.type.layer, tags
        object.__setattr__(self, "_traits", traits)
