"""Where rulesets meet: the attacker's rules make a hit, and the target's rules apply it."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass
from typing import Literal

from tidewar.engine.ecs.types import Kind
from tidewar.engine.ecs.units import Unit
from tidewar.engine.space.geometry import Point, in_arc
from tidewar.engine.space.sea import Layer, check_layers

Scale = Literal["ship", "personal"]


@dataclass(frozen=True, slots=True)
class Weapon:
    """A weapon as strangers see it: its range in inches and its mean points a turn."""

    name: str
    range: float
    layers: tuple[Layer, ...] = ("surface", "shallow")
    scale: Scale = "ship"
    points: float = 0.0
    arc: float = 180
    bearings: tuple[float, ...] = (0,)
    """The middle of each of its arcs, in degrees off the bow: `(-90, 90)` for broadsides."""

    def __post_init__(self) -> None:
        check_layers(self.layers)

    def bears(self, at: Point, heading: float, target: Point) -> bool:
        """Whether a point is in one of its arcs, at any range."""
        return any(in_arc(at, heading + off, self.arc, target) for off in self.bearings)

    def can_hurt(self, kind: Kind, layer: Layer) -> bool:
        """Whether it reaches a layer, and is heavy enough for that kind of target."""
        return layer in self.layers and (self.scale == "ship" or kind != "vessel")


@dataclass(slots=True)
class Hit:
    """Damage on its way, in neutral points. Modifiers may change it or set `cancelled`.

    `armour_counted` says that the attacker's roll has already allowed for `target.armour`.
    """

    source: Unit | None
    target: Unit
    points: float
    weapon: str = ""
    scale: Scale = "ship"
    crit: bool = False
    armour_counted: bool = False
    tags: Collection[str] = ()
    cancelled: bool = False


@dataclass(slots=True)
class Armament:
    """A unit's weapons as they stand. Modifiers allow for what limits them, such as fog."""

    unit: Unit
    weapons: Sequence[Weapon]


@dataclass(slots=True)
class Homing:
    """A seeker's choice of target. Modifiers may change `target`."""

    seeker: Unit
    target: Unit | None


@dataclass(slots=True)
class ToHit:
    """A roll to hit, before it is made. Modifiers may add to `bonus`, in pips of its own die."""

    attacker: Unit
    target: Unit
    weapon: str
    bonus: int = 0


@dataclass(slots=True)
class Movement:
    """How many inches a unit's rules are about to let it move. Modifiers may change `distance`."""

    unit: Unit
    distance: float
