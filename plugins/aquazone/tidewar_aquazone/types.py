"""AquaZone's unit types: DSVs, animals and the stingray."""

from collections.abc import Iterable, Mapping, Sequence
from functools import lru_cache
from typing import Annotated, Any, Literal, Self

from pydantic import AfterValidator, Discriminator, Field, Tag, model_validator

import tidewar as tw
from tidewar import parts
from tidewar.captains import HOSTILE
from tidewar.parts import ARMOUR, CREW, DRIVE, Handling
from tidewar_aquazone import display
from tidewar_aquazone.components import (
    RACK,
    WARHEADS,
    Hull,
    Skittish,
    Systems,
    Tubes,
    Warhead,
    WrittenOrder,
    system_name,
    tube_name,
)
from tidewar_aquazone.options import AquaZone
from tidewar_aquazone.rules import damage as damage_rules

__all__ = ["Animal", "Craft", "Dsv", "Stingray", "Swimmer"]


_Boxes = Annotated[int, Field(ge=1, le=10_000)]
_Hull = Annotated[
    Annotated[_Boxes, Tag("in all")]
    | Annotated[tuple[_Boxes, ...], Field(min_length=1, max_length=100), Tag("by row")],
    Discriminator(lambda given: "by row" if isinstance(given, list | tuple) else "in all"),
]


class Craft(parts.Hulled):
    """Anything with hull boxes."""

    ruleset = "aquazone"
    hull_damaged = damage_rules.HullDamaged
    threshold_checked = damage_rules.ThresholdChecked
    crewless_rule = "AZ-20"

    layer: tw.Layer = tw.setting("shallow", "Mixing (H): where it moves")
    hull: _Hull = tw.setting(..., "AZ-5: hull boxes, in all or as a list of rows")
    rows: int = tw.setting(..., "AZ-5: the rows that they lie in, unless listed", ge=1, le=100)
    armour: int = tw.setting(0, "AZ-11: levels of Hull Armour", ge=0, le=100)
    damage: int = tw.setting(0, "AZ-5: boxes crossed off before play begins", ge=0)
    lost: tuple[Annotated[str, AfterValidator(system_name)], ...] = tw.setting(
        (), "AZ-7: systems and crew lost before play begins"
    )

    @model_validator(mode="before")
    @classmethod
    def _counts_listed_rows(cls, given: Any) -> Any:
        hull = given.get("hull") if isinstance(given, dict) else None
        listed = isinstance(hull, list | tuple)
        return given | {"rows": min(max(len(hull or ()), 1), 100)} if listed else given

    @model_validator(mode="after")
    def _has_a_box_for_each_row(self) -> Self:
        if self.rows > self.boxes:
            raise ValueError(f"has more rows ({self.rows}) than hull boxes ({self.hull})")
        return self

    @property
    def boxes(self) -> int:
        """Its hull boxes in all."""
        return self.hull if isinstance(self.hull, int) else sum(self.hull)

    @property
    def row_sizes(self) -> tuple[int, ...]:
        """AZ-5: the boxes in each row. Unless they are listed, later rows take any spare."""
        if not isinstance(self.hull, int):
            return self.hull
        each, spare = divmod(self.hull, self.rows)
        return (each,) * (self.rows - spare) + (each + 1,) * spare

    @property
    def systems(self) -> list[str]:
        """AZ-7: what it has for a threshold to knock out, apart from crew."""
        return [ARMOUR] * self.armour

    def fit_out(self, battle: tw.Battle, unit: tw.Unit) -> Iterable[object]:
        boxes = self.boxes
        unit.bulk, unit.length = self.rows, min(8.0, 1.5 + boxes / 8)
        unit.beam = unit.length / 3
        unit.damage_taken, unit.strength = self.damage, 1 - self.damage / boxes
        systems = Systems(self.systems)
        for system in self.lost:
            if system in systems.working:
                systems.knock_out(system)
        armour = tw.HullArmour(self.armour - self.lost.count(ARMOUR))
        return Hull(boxes, self.row_sizes, self.damage), armour, systems

    def take_hit(self, battle: tw.Battle, unit: tw.Unit, hit: tw.Hit) -> None:
        if boxes := damage_rules.boxes_from(battle, unit, hit):
            self.cross_off(battle, unit, boxes, hit.source)

    def threshold(self, battle: tw.Battle, row: int) -> int:
        return battle.table("aquazone.thresholds")[row]  # type: ignore[no-any-return]

    def repair_on(self, battle: tw.Battle) -> int:
        return battle.options(AquaZone).repair_on

    def sheet(self, unit: tw.Unit) -> Sequence[tw.SheetPart]:
        return display.sheet(unit)

    def as_fields(self, unit: tw.Unit) -> Mapping[str, object]:
        return parts.harm_as_fields(unit)


def lose_added_systems(battle: tw.Battle) -> None:
    """AZ-7: knock out the systems in `lost` that homebrews add once a unit is fitted out."""
    for unit, systems in battle.query(Systems):
        for system in unit.type.lost if isinstance(unit.type, Craft) else ():
            if system not in unit.type.systems and system in systems.working:
                systems.knock_out(system)


def tell_positions(battle: tw.Battle) -> None:
    """Say what each unit has already suffered as play begins, and how fast it is going."""
    for unit, _ in battle.query(Hull):
        if isinstance(unit.type, Craft):
            parts.tell_position(battle, unit)


@lru_cache(maxsize=1024)
def _handling(speed: float, top_speed: int, thrust: int, rounds_up: bool, pivots: bool) -> Handling:
    most_turn = (thrust + rounds_up) // 2
    return Handling(int(speed), top_speed, thrust, most_turn, pivots, "AZ-1", "AZ-2")


class Swimmer(Craft):
    """Anything that moves by written orders."""

    thrust: int = tw.setting(..., "AZ-2: thrust", ge=0, le=100)
    speed: int = tw.setting(0, "AZ-2: starting speed", ge=0, le=100)
    top_speed: int | None = tw.setting(None, "AZ-1: its own top speed, if not the usual", ge=0)
    rams: bool = tw.setting(True, "AZ-8: whether it may ram")

    def fastest(self, options: AquaZone) -> int:
        """AZ-1: its top speed."""
        return options.top_speed if self.top_speed is None else self.top_speed

    def handling(self, battle: tw.Battle, unit: tw.Unit) -> Handling:
        """AZ-2: at most half the thrust goes on turning."""
        options, thrust = battle.options(AquaZone), unit[tw.Thrust].current
        rounds_up = options.turn_rounding == "up"
        top_speed = options.top_speed if self.top_speed is None else self.top_speed  # As `fastest`.
        return _handling(unit.speed, top_speed, thrust, rounds_up, options.free_pivot)

    def fit_out(self, battle: tw.Battle, unit: tw.Unit) -> Iterable[object]:
        unit.position.speed = self.speed
        drive = tw.Thrust(parts.thrust_left(self.thrust, self.lost), self.thrust)
        return *super().fit_out(battle, unit), drive, WrittenOrder()

    def as_fields(self, unit: tw.Unit) -> Mapping[str, object]:
        return {**super().as_fields(unit), "speed": round(unit.speed)}

    def armament(self, rules: tw.Rules) -> Sequence[tw.Weapon]:
        options = rules.options(AquaZone)
        points = self.rows * options.points_per_box
        ram = tw.Weapon("ram", options.ram_range, options.ram_layers, points=points)
        return [ram] if self.rams else []

    @property
    def systems(self) -> list[str]:
        return [DRIVE] * bool(self.thrust) + [ARMOUR] * self.armour


class Dsv(Swimmer):
    """A crewed submersible."""

    shape = display.DSV

    crew: int = tw.setting(..., "AZ-19: crew members", ge=1, le=500)
    tubes: int = tw.setting(0, "AZ-12: launch tubes", ge=0, le=100)
    missiles: int = tw.setting(0, "AZ-12: missiles, the loaded ones included", ge=0, le=10_000)
    loaded: tuple[Literal["guided", "heat", "empty"], ...] | None = tw.setting(
        None, "AZ-12: what the tubes start with. By default guided and heat in turn"
    )
    carries: Literal["any", "guided", "heat"] = tw.setting("any", "(H) the missiles it can load")
    missile_speed: int | None = tw.setting(None, "(H) a fixed speed for its missiles", ge=1)
    missile_dice: int | None = tw.setting(None, "(H) its own missiles' damage dice", ge=0, le=100)

    @model_validator(mode="after")
    def _can_be_loaded_so(self) -> Self:
        rounds = [each for each in self.loaded or () if each != "empty"]
        if len(self.loaded or ()) > self.tubes:
            raise ValueError(f"`loaded` lists more than its {self.tubes} tubes")
        if len(rounds) > self.missiles:
            raise ValueError(f"`loaded` lists more than its {self.missiles} missiles")
        if self.carries != "any" and set(rounds) - {self.carries}:
            raise ValueError(f"`loaded` lists others, but it carries only {self.carries} missiles")
        return self

    def damage_dice(self, options: AquaZone) -> int:
        """AZ-16, AZ-18: the dice that one of its missiles rolls."""
        return options.missile_dice if self.missile_dice is None else self.missile_dice

    @property
    def warheads(self) -> tuple[Warhead, ...]:
        """The kinds of missile that it can load."""
        return WARHEADS[self.carries]

    def fit_out(self, battle: tw.Battle, unit: tw.Unit) -> Iterable[object]:
        rounds = (
            (self.warheads * self.tubes)[: self.missiles] if self.loaded is None else self.loaded
        )
        tubes = Tubes(dict.fromkeys(range(1, self.tubes + 1)), self.missiles)
        for tube, warhead in zip(tubes.loaded, rounds, strict=False):
            if warhead != "empty":
                tubes.loaded[tube] = warhead
                tubes.rack -= 1
        crew = tw.Crew(self.crew - self.lost.count(CREW), self.crew)
        return *super().fit_out(battle, unit), crew, tubes

    def as_fields(self, unit: tw.Unit) -> Mapping[str, object]:
        tubes = unit[Tubes]
        loaded = [warhead or "empty" for warhead in tubes.loaded.values()]
        missiles = tubes.rack + len(loaded) - loaded.count("empty")
        return {**super().as_fields(unit), "missiles": missiles, "loaded": loaded or None}

    def armament(self, rules: tw.Rules) -> Sequence[tw.Weapon]:
        if not (self.tubes and self.missiles):
            return super().armament(rules)
        options = rules.options(AquaZone)
        # The range is that of a missile's first active turn, and a tube fires every other turn.
        reach = 2 * (self.missile_speed or options.top_missile_speed) + options.blast_radius
        points = self.tubes * self.damage_dice(options) * options.points_per_box
        missiles = tw.Weapon("missile", reach, options.missile_layers, points=points, arc=45)
        return [missiles, *super().armament(rules)]

    @property
    def systems(self) -> list[str]:
        tubes = [tube_name(number) for number in range(1, self.tubes + 1)]
        return super().systems + tubes + [RACK] * bool(tubes)


class Animal(Swimmer):
    """A fish. It needs no crew, and so repairs nothing."""

    kind = "creature"
    shape = display.FISH

    wanders: bool = tw.setting(False, "(H) on no side, it is peaceful until it is hurt")

    def fit_out(self, battle: tw.Battle, unit: tw.Unit) -> Iterable[object]:
        if unit.side is None and (self.damage or not self.wanders):
            unit.tags |= {HOSTILE}
        return super().fit_out(battle, unit)

    def take_hit(self, battle: tw.Battle, unit: tw.Unit, hit: tw.Hit) -> None:
        super().take_hit(battle, unit, hit)
        if unit.side is None and unit.active and unit.damage_taken and HOSTILE not in unit.tags:
            unit.tags |= {HOSTILE}
            battle.say(f"{unit.name} is hurt, and turns on everyone", "AZ-H3", unit=unit)


class Stingray(Craft):
    """AZ-21: takes no orders, and flees."""

    kind = "creature"
    shape = display.STINGRAY

    def fit_out(self, battle: tw.Battle, unit: tw.Unit) -> Iterable[object]:
        return *super().fit_out(battle, unit), Skittish()
