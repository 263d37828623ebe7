"""AquaZone's unit types: DSVs, animals and the stingray."""

from collections.abc import Iterable, Sequence
from typing import Literal, Self

from pydantic import model_validator

import tidewar as tw
from tidewar.captains import HOSTILE
from tidewar_aquazone import looks
from tidewar_aquazone.components import (
    ARMOUR,
    DRIVE,
    RACK,
    Hull,
    Skittish,
    Systems,
    Tubes,
    Warhead,
    WrittenOrder,
    tube_name,
)
from tidewar_aquazone.options import AquaZone
from tidewar_aquazone.rules import damage

__all__ = ["Animal", "Craft", "Dsv", "Stingray", "Swimmer"]


class Craft(tw.UnitType):
    """Anything with hull boxes."""

    layer: tw.Layer = tw.setting("shallow", "Mixing (H): where it moves")
    hull: int = tw.setting(..., "AZ-5: hull boxes", ge=1, le=10_000)
    rows: int = tw.setting(..., "AZ-5: the rows that they lie in", ge=1, le=100)
    armour: int = tw.setting(0, "AZ-11: levels of Hull Armour", ge=0, le=100)

    @model_validator(mode="after")
    def _has_a_box_for_each_row(self) -> Self:
        if self.rows > self.hull:
            raise ValueError(f"has more rows ({self.rows}) than hull boxes ({self.hull})")
        return self

    def fit_out(self, battle: tw.Battle, unit: tw.Unit) -> Iterable[object]:
        unit.bulk = rows = self.rows
        unit.length = min(8.0, 1.5 + self.hull / 8)
        unit.beam = unit.length / 3
        each, spare = divmod(self.hull, rows)
        return (
            Hull(self.hull, (each,) * (rows - spare) + (each + 1,) * spare),
            tw.HullArmour(self.armour),
            Systems(self._systems()),
        )

    def take_hit(self, battle: tw.Battle, unit: tw.Unit, hit: tw.Hit) -> None:
        damage.take_hit(battle, unit, hit)

    def sheet(self, unit: tw.Unit) -> Sequence[tw.SheetPart]:
        return looks.sheet(unit)

    def _systems(self) -> list[str]:
        return [ARMOUR] * self.armour


class Swimmer(Craft):
    """Anything that moves by written orders."""

    thrust: int = tw.setting(..., "AZ-2: thrust", ge=0, le=100)
    speed: int = tw.setting(0, "AZ-2: starting speed", ge=0, le=100)
    top_speed: int | None = tw.setting(None, "AZ-1: its own top speed, if not the usual", ge=0)
    rams: bool = tw.setting(True, "AZ-8: whether it may ram")

    def fastest(self, options: AquaZone) -> int:
        """AZ-1: its top speed."""
        return options.top_speed if self.top_speed is None else self.top_speed

    def fit_out(self, battle: tw.Battle, unit: tw.Unit) -> Iterable[object]:
        unit.position.speed = self.speed
        return *super().fit_out(battle, unit), tw.Thrust(self.thrust, self.thrust), WrittenOrder()

    def armament(self, rules: tw.Rules) -> Sequence[tw.Weapon]:
        options = rules.options(AquaZone)
        points = self.rows * options.points_per_box
        ram = tw.Weapon("ram", options.ram_range, options.ram_layers, points=points)
        return [ram] if self.rams else []

    def _systems(self) -> list[str]:
        return [DRIVE] * bool(self.thrust) + [ARMOUR] * self.armour


class Dsv(Swimmer):
    """A crewed submersible."""

    shape = looks.DSV

    crew: int = tw.setting(..., "AZ-19: crew members", ge=1, le=500)
    tubes: int = tw.setting(0, "AZ-12: launch tubes", ge=0, le=100)
    missiles: int = tw.setting(0, "AZ-12: missiles, the loaded ones included", ge=0, le=10_000)
    loaded: tuple[Literal["guided", "heat", "empty"], ...] | None = tw.setting(
        None, "AZ-12: what the tubes start with. By default guided and heat in turn"
    )
    carries: Literal["any", "guided", "heat"] = tw.setting("any", "(H) the missiles it can load")
    missile_speed: int | None = tw.setting(None, "(H) a fixed speed for its missiles", ge=1)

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

    @property
    def warheads(self) -> tuple[Warhead, ...]:
        """The kinds of missile that it can load."""
        return ("guided", "heat") if self.carries == "any" else (self.carries,)

    def fit_out(self, battle: tw.Battle, unit: tw.Unit) -> Iterable[object]:
        rounds = (
            (self.warheads * self.tubes)[: self.missiles] if self.loaded is None else self.loaded
        )
        tubes = Tubes(dict.fromkeys(range(1, self.tubes + 1)), self.missiles)
        for tube, warhead in zip(tubes.loaded, rounds, strict=False):
            if warhead != "empty":
                tubes.loaded[tube] = warhead
                tubes.rack -= 1
        return *super().fit_out(battle, unit), tw.Crew(self.crew, self.crew), tubes

    def armament(self, rules: tw.Rules) -> Sequence[tw.Weapon]:
        if not (self.tubes and self.missiles):
            return super().armament(rules)
        options = rules.options(AquaZone)
        # The range is that of a missile's first active turn, and a tube fires every other turn.
        reach = 2 * (self.missile_speed or options.top_missile_speed) + options.blast_radius
        points = self.tubes * options.missile_dice * options.points_per_box
        missiles = tw.Weapon("missile", reach, options.missile_layers, points=points, arc=45)
        return [missiles, *super().armament(rules)]

    def _systems(self) -> list[str]:
        tubes = [tube_name(number) for number in range(1, self.tubes + 1)]
        return super()._systems() + tubes + [RACK] * bool(tubes)


class Animal(Swimmer):
    """A fish. It needs no crew, and so repairs nothing."""

    kind = "creature"
    shape = looks.FISH

    wanders: bool = tw.setting(False, "(H) on no side, it is peaceful until it is hurt")

    def fit_out(self, battle: tw.Battle, unit: tw.Unit) -> Iterable[object]:
        if unit.side is None and not self.wanders:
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
    shape = looks.STINGRAY

    def fit_out(self, battle: tw.Battle, unit: tw.Unit) -> Iterable[object]:
        return *super().fit_out(battle, unit), Skittish()
