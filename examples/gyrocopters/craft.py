"""What a gyrocopter is, and how it suffers."""

from dataclasses import dataclass
from typing import Literal, Self

from pydantic import model_validator

import tidewar as tw
from tidewar.decisions import Armament

Location = Literal["frame", "engine", "gun", "rotor"]
REACHES: tuple[tw.Layer, ...] = ("air", "surface", "shallow")


class Gyrocopters(tw.Settings):
    metres_per_inch: float = tw.setting(10, "The scale of the table", gt=0)
    bank: float = tw.setting(90, "The most degrees that a craft turns in a move", ge=0, le=180)
    reach: float = tw.setting(160, "Metres that a harpoon flies", ge=0)
    to_hit: int = tw.setting(80, "A d100 of this or less hits at no distance", ge=0, le=100)
    metres_per_point: float = tw.setting(5, "Metres of range that take 1 off that", gt=0)


@dataclass(slots=True)
class Airframe:
    """The points left in its frame, the most metres that it can now fly, and each part hit."""

    frame: int
    speed: float
    broken: list[Location]


@dataclass(slots=True)
class Struck(tw.Event):
    unit: tw.UnitName
    points: int
    score: int
    location: Location

    def tell(self) -> str:
        return f"{self.unit} takes {self.points} in the {self.location}: d100 [{self.score}]"


class Gyro(tw.UnitType):
    shape = tw.Shape.mirrored(
        (0, 0.5),
        (0.15, 0.25),
        (0.04, -0.1),
        (0.04, -0.4),
        (0.18, -0.5),
        details=(((-0.45, -0.25), (0.45, 0.55)), ((0.45, -0.25), (-0.45, 0.55))),
    )

    layer: tw.Layer = tw.setting("air", "Where it moves")
    frame: int = tw.setting(..., "Points of damage that bring it down", ge=1)
    speed: float = tw.setting(..., "The most metres that it flies in a turn", ge=0)
    harpoon: tw.DiceText = tw.setting(..., "Points of damage from its gun")
    wear: int = tw.setting(0, "Points that its frame has lost already", ge=0)
    broken: tuple[Location, ...] = tw.setting((), "Its parts that were hit, once for each hit")

    @model_validator(mode="after")
    def can_fly(self) -> Self:
        if self.wear >= self.frame or self.broken.count("rotor") > 1:
            raise ValueError("to fly, it needs less wear than frame, and one rotor hit at most")
        return self

    def fit_out(self, battle: tw.Battle, unit: tw.Unit) -> list[object]:
        unit.strength = 1 - self.wear / self.frame
        speed = self.speed / 2 ** self.broken.count("engine")
        return [Airframe(self.frame - self.wear, speed, list(self.broken))]

    def armament(self, rules: tw.Rules) -> list[tw.Weapon]:
        """Other rulesets read this, so it is in table inches and neutral points."""
        options = rules.options(Gyrocopters)
        points = tw.mean_roll(self.harpoon) * options.to_hit / 100
        inches = options.reach / options.metres_per_inch
        return [tw.Weapon("harpoon", inches, REACHES, points=points)]

    def take_hit(self, battle: tw.Battle, unit: tw.Unit, hit: tw.Hit) -> None:
        """Every hit wears the frame, and may break the part that it lands on."""
        dice, airframe = battle.dice("gyrocopters.damage"), unit[Airframe]
        if (points := dice.round(hit.points)) <= 0:
            return
        score, location = battle.table("gyrocopters.location").roll(dice)
        battle.emit(Struck, unit.name, points, score, location)
        unit.damage_taken += points
        airframe.frame = max(0, airframe.frame - points)
        unit.strength = 1 - (self.frame - airframe.frame) / self.frame
        if location != "frame":
            airframe.broken.append(location)
        if location == "engine":
            airframe.speed /= 2
        if not unit.strength or airframe.broken.count("rotor") > 1:
            battle.retire(unit, "destroyed", "it falls into the sea")

    def sheet(self, unit: tw.Unit) -> list[tw.SheetPart]:
        broken = unit[Airframe].broken
        parts = tuple((part, part not in broken) for part in ("engine", "gun", "rotor"))
        return [tw.Gauge("Frame", unit[Airframe].frame, self.frame), tw.Checklist("Parts", parts)]

    def as_fields(self, unit: tw.Unit) -> dict[str, object]:
        return {"wear": self.frame - unit[Airframe].frame, "broken": list(unit[Airframe].broken)}


def silence_broken_gun(battle: tw.Battle, armament: Armament) -> None:
    if Airframe in armament.unit and "gun" in armament.unit[Airframe].broken:
        armament.weapons = [it for it in armament.weapons if it.name != "harpoon"]
