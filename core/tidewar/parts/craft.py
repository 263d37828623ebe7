"""`tidewar.craft`: the parts as one type, which a scenario fills in or a ruleset subclasses."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from math import sqrt
from typing import Annotated, ClassVar, Self

from pydantic import AfterValidator, Field, model_validator

from tidewar.base.settings import Settings, setting
from tidewar.base.spelling import fold, match, unknown
from tidewar.engine.battle import Battle
from tidewar.engine.ecs.components import Crew, HullArmour, Thrust
from tidewar.engine.ecs.hits import Hit, Weapon
from tidewar.engine.ecs.units import Unit
from tidewar.engine.events.display import Boxes, Gauge, Note, Shape, SheetPart
from tidewar.engine.rules import Rules
from tidewar.parts import hull as hulls
from tidewar.parts.built import Built
from tidewar.parts.free import FreeHelm
from tidewar.parts.gunnery import Guns, Mount, mounts_of
from tidewar.parts.guns import EACH, ONE, ONE_OR_A_LIST, Gun, as_tuple
from tidewar.parts.hull import ARMOUR, CREW, DRIVE, Hull, Systems
from tidewar.parts.thrust import Handling, WrittenHelm

FASTEST = 100

_BASTIONS = ((0.15, 0.27), (0.42, 0.42), (0.27, 0.15), (0.27, -0.15), (0.42, -0.42), (0.15, -0.27))
_KEEP = ((-0.12, 0.12), (0.12, 0.12), (0.12, -0.12), (-0.12, -0.12), (-0.12, 0.12))
FORT = Shape.mirrored(*_BASTIONS, details=(_KEEP,))

_Boxes = Annotated[int, Field(ge=1, le=10_000)]
_Rows = Annotated[tuple[_Boxes, ...], Field(min_length=1, max_length=100)]
_Hull = Annotated[Annotated[_Boxes, ONE] | Annotated[_Rows, EACH], ONE_OR_A_LIST]
_ByWeapon = dict[str, Annotated[int, Field(ge=0, le=1000)]]


class Steering(Settings):
    """A craft's `helm`: free, with `speed` and `turn`, or thrust, with `thrust` and `top_speed`."""

    speed: float | None = setting(None, "Free helm: the most inches in a move", ge=0, le=FASTEST)
    turn: float | None = setting(
        None, "Free helm: the most degrees that it turns first. Any, if left out", ge=0, le=180
    )
    thrust: int | None = setting(
        None, "Thrust helm: points a turn, for speed and for 30° turns", ge=0, le=100
    )
    top_speed: int | None = setting(None, "Thrust helm: the most inches a turn", ge=0, le=FASTEST)

    @model_validator(mode="after")
    def _is_of_one_kind(self) -> Self:
        free, thrust = (self.speed, self.turn), (self.thrust, self.top_speed)
        kinds = "`speed` and `turn` for a free helm, or `thrust` and `top_speed` for a thrust helm"
        if free != (None, None) and thrust != (None, None):
            raise ValueError(f"has both kinds of helm. Give {kinds}")
        if self.speed is self.thrust is None and (free + thrust) != (None,) * 4:
            raise ValueError(f"has neither `speed` nor `thrust`. Give {kinds}")
        return self

    @property
    def fastest(self) -> float:
        """The most inches that it ever goes in a turn."""
        if self.thrust is None:
            return self.speed or 0
        return FASTEST if self.top_speed is None else self.top_speed


class Craft(Built):
    """A hull, with any helm and weapons. Its methods are steps that a subclass may change."""

    shape: ClassVar[Shape | None] = Shape.mirrored(
        (0, 0.5), (0.12, 0.3), (0.17, 0), (0.15, -0.35), (0.1, -0.5), (0, -0.5)
    )
    points_per_box: ClassVar[float] = 1
    """The neutral points that one of its hull boxes is worth."""

    hull: _Hull = setting(30, "Points that sink it, or rows of them, which bring threshold checks")
    armour: int = setting(0, "Comes off each hit whose attacker has not counted it", ge=0, le=100)
    helm: Steering = setting(Steering(), "How it moves. With no helm, it is a fort")
    weapons: tuple[Gun, ...] = setting((), "Its weapons for direct fire", max_length=40)
    crew: int = setting(0, "Hands who mend lost systems, and whom thresholds kill", ge=0, le=500)
    speed: int = setting(0, "Its speed as play begins", ge=0, le=FASTEST)
    damage: int = setting(0, "Hull points lost before play begins", ge=0, le=1_000_000)
    lost: tuple[Annotated[str, AfterValidator(str.lower)], ...] = setting(
        (), "Systems and crew lost before play begins", max_length=1000
    )
    fired: _ByWeapon = setting({}, "Salvos of ammunition used before play begins, by weapon")
    reloading: _ByWeapon = setting({}, "Turns to wait as play begins, by weapon")

    @model_validator(mode="after")
    def _can_begin_so(self) -> Self:
        if self.damage >= (boxes := sum(as_tuple(self.hull))):
            raise ValueError(f"`damage` should be less than its hull of {boxes}, not {self.damage}")
        if self.speed > (fastest := self.helm.fastest):
            raise ValueError(f"`speed` is where it starts from, and its `helm` allows {fastest:g}")
        names = list(self.named_guns())
        if len({*map(fold, names)} - {DRIVE, ARMOUR, CREW}) < len(names):
            raise ValueError("give each weapon its own name, other than drive, armour and crew")
        for key, by_weapon in (("fired", self.fired), ("reloading", self.reloading)):
            if stray := [name for name in by_weapon if not match(name, names)]:
                raise ValueError(f"`{key}` has an {unknown('weapon', stray[0], names)}")
        most = Counter(systems := self.systems())
        most.update([DRIVE] * (DRIVE in systems) + [CREW] * (self.crew - 1))
        for system, count in Counter(self.lost).items():
            if system not in most:
                raise ValueError(f"`lost` has an {unknown('system', system, most)}")
            if count > most[system]:
                raise ValueError(f"`lost` lists {system!r} {count} times, out of {most[system]}")
        return self

    # The steps

    def guns(self) -> Sequence[Gun]:
        """Its weapons for direct fire."""
        return self.weapons

    def systems(self) -> list[str]:
        """What it has for a threshold to knock out, in lower case, apart from crew."""
        moves = self.helm.thrust or self.helm.speed
        return [DRIVE] * bool(moves) + [name.lower() for name in self.named_guns()]

    def handling(self, battle: Battle, unit: Unit) -> Handling:
        """A thrust helm's limits. At most half its thrust, rounded up, goes on turning."""
        thrust = unit.thrust
        return Handling(int(unit.speed), int(self.helm.fastest), thrust, (thrust + 1) // 2, True)

    def take_hit(self, battle: Battle, unit: Unit, hit: Hit) -> None:
        """Take off its armour, and cross off the rest. A fraction is rounded by chance."""
        boxes = max(0, hit.points) / self.points_per_box
        if stopped := 0 if hit.armour_counted else min(boxes, unit.armour):
            battle.say(f"{unit.name}'s armour stops {stopped:g}", self.hull_damaged.rule, unit=unit)
        if whole := battle.dice(f"{self.ruleset}.damage", of=unit).round(boxes - stopped):
            self.cross_off(battle, unit, whole, hit.source)

    # What follows from them

    def drawn_as(self) -> Shape | None:
        """With no helm it is a fort, unless it is of a subclass, which may move in its own way."""
        moves = self.helm.thrust or self.helm.speed
        return FORT if type(self) is Craft and not moves else self.shape

    def named_guns(self) -> dict[str, Gun]:
        """Its weapons by name. Those that share one are numbered."""
        guns, seen, named = self.guns(), Counter[str](), {}
        alike = Counter(gun.name for gun in guns)
        for gun in guns:
            seen[gun.name] += 1
            name = f"{gun.name} {seen[gun.name]}" if alike[gun.name] > 1 else gun.name
            if name in named:
                raise ValueError(f"has two weapons called {name!r}. Rename one")
            named[name] = gun if name == gun.name else gun.model_copy(update={"name": name})
        return named

    def fit_out(self, battle: Battle, unit: Unit) -> Iterable[object]:
        rows, helm = as_tuple(self.hull), self.helm
        size = sqrt(sum(rows) * self.points_per_box)
        unit.bulk = len(rows) if rows[1:] else max(1, round(size / 2.5))
        unit.length = min(8.0, 1 + size / 2.5)
        unit.beam, unit.position.speed = unit.length / 3, self.speed
        unit.damage_taken, unit.strength = self.damage, 1 - self.damage / sum(rows)
        systems = Systems(self.systems())
        for system in self.lost:
            if system != CREW:
                systems.knock_out(system)
        parts: list[object] = [Hull(sum(rows), rows, self.damage), systems, HullArmour(self.armour)]
        if helm.thrust is not None:
            parts += [Thrust(hulls.thrust_left(helm.thrust, self.lost), helm.thrust), WrittenHelm()]
        if helm.speed is not None:
            parts.append(FreeHelm(helm.speed, 180 if helm.turn is None else helm.turn))
        if helm.thrust is helm.speed is None:
            parts.append(Thrust(0, 0))  # By which other rules know that it cannot move.
        if self.crew:
            parts.append(Crew(self.crew - self.lost.count(CREW), self.crew))
        mounts = {
            name: Mount(gun, _figure(self.fired, name), _figure(self.reloading, name))
            for name, gun in self.named_guns().items()
        }
        return [*parts, Guns(mounts)] if mounts else parts

    def armament(self, rules: Rules) -> Sequence[Weapon]:
        guns = self.named_guns().values()
        return [weapon for gun in guns if gun.ammo != 0 for weapon in gun.as_weapons(rules)]

    def sheet(self, unit: Unit) -> Sequence[SheetPart]:
        hull = unit[Hull]
        parts: list[SheetPart] = [
            Boxes("Hull", hull.rows, hull.crossed)
            if isinstance(self.hull, tuple)
            else Gauge("Hull", hull.boxes - hull.crossed, hull.boxes),
            *(
                it
                for it in hulls.systems_sheet(unit)
                if WrittenHelm in unit or it.kind == "checklist"
            ),
        ]
        for name, mount in mounts_of(unit).items():
            if (ammo := mount.gun.ammo) is not None:
                parts.append(Gauge(f"{name} salvos", max(0, ammo - mount.fired), ammo))
            if mount.gun.reload:
                parts.append(Note(name, "reloading" if mount.wait else "ready"))
        return [*parts, *hulls.crew_sheet(unit)]

    def as_fields(self, unit: Unit) -> Mapping[str, object]:
        mounts = mounts_of(unit).items()
        # A figure that the type gives is written even as 0, since tables of keys are merged.
        fired = {name: it.fired for name, it in mounts if it.fired and it.gun.ammo is not None}
        waits = {name: it.wait for name, it in mounts if it.wait or _figure(self.reloading, name)}
        speed = round(unit.speed) if WrittenHelm in unit else None
        return hulls.harm_as_fields(unit) | {"speed": speed, "fired": fired, "reloading": waits}


def _figure(by_weapon: Mapping[str, int], name: str) -> int:
    return by_weapon.get(match(name, reversed(list(by_weapon))) or "", 0) if by_weapon else 0


def tell_positions(battle: Battle) -> None:
    """Say what each craft has already suffered as play begins."""
    for unit, _ in battle.query(Hull):
        if isinstance(unit.type, Craft):
            hulls.tell_position(battle, unit)
