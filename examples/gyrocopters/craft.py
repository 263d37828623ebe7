"""Where a gyrocopter differs from the parts: how its harpoon hits, and how it suffers."""

from dataclasses import dataclass
from typing import Literal, Self

from pydantic import model_validator

import tidewar as tw
from tidewar import parts

Location = Literal["frame", "drive", "harpoon", "rotor"]


class Gyrocopters(tw.Settings):
    needs: int = tw.setting(21, "The least d100 that hits at no distance", ge=1, le=100)
    falloff: float = tw.setting(2, "Added to that for each inch of range", ge=0, le=100)


class Harpoon(parts.Gun):
    def damage_for(self, aim: parts.Aim, score: int) -> str | int:
        """It is harder to hit with every inch, and not by bands."""
        options = aim.rules.options(Gyrocopters)
        needs = options.needs + int(options.falloff * aim.inches + tw.TOLERANCE)
        return str(self.damage) if score >= needs else 0


@dataclass(slots=True)
class Struck(tw.Event):
    unit: tw.UnitName
    score: int
    location: Location

    def tell(self) -> str:
        return f"{self.unit} is hit in the {self.location}: d100 [{self.score}]"


class Gyro(parts.Craft):
    shape = tw.Shape.mirrored(
        (0, 0.5),
        (0.15, 0.25),
        (0.04, -0.1),
        (0.04, -0.4),
        (0.18, -0.5),
        details=(((-0.45, -0.25), (0.45, 0.55)), ((0.45, -0.25), (-0.45, 0.55))),
    )

    layer: tw.Layer = tw.setting("air", "Where it moves")
    harpoon: tw.DiceText = tw.setting(..., "Points of damage from its harpoon")
    reach: float = tw.setting(16, "Inches that its harpoon flies", gt=0, le=1000)

    @model_validator(mode="after")
    def can_fly(self) -> Self:
        if self.lost.count("rotor") > 1:
            raise ValueError("to fly, it can have lost one rotor at most")
        return self

    def guns(self) -> list[parts.Gun]:
        layers: tuple[tw.Layer, ...] = ("air", "surface", "shallow")
        gun = Harpoon(
            name="Harpoon", range=self.reach, roll="d100", damage=self.harpoon, layers=layers
        )
        return [gun, *super().guns()]

    def systems(self) -> list[str]:
        return [*super().systems(), "rotor", "rotor"]

    def cross_off(
        self, battle: tw.Battle, unit: tw.Unit, boxes: int, source: tw.Unit | None
    ) -> None:
        """Every hit wears the frame, and may break the part that it lands on."""
        dice, working = battle.dice("gyrocopters.damage", of=unit), unit[parts.Systems].working
        score, location = battle.table("gyrocopters.location").roll(dice)
        battle.emit(Struck, unit.name, score, location)
        if location in working:
            parts.lose_system(unit, location)
        super().cross_off(battle, unit, boxes, source)
        if "rotor" not in working:
            battle.retire(unit, "destroyed", "it falls into the sea")
