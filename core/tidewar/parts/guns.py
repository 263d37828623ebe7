"""PT-6: a weapon for direct fire. Its odds, card and rating all follow from `damage_for`."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import lru_cache
from itertools import groupby, pairwise
from typing import Annotated, Any, ClassVar, NamedTuple, TypeVar

from pydantic import Discriminator, Field, Tag, ValidationInfo, field_validator

from tidewar.base.annotations import UnitName
from tidewar.base.settings import Settings, setting
from tidewar.engine.battle import Battle
from tidewar.engine.decisions.previews import Odds
from tidewar.engine.ecs.hits import Hit, Weapon
from tidewar.engine.ecs.units import Unit
from tidewar.engine.events.display import Beam, Mark
from tidewar.engine.events.standard import Event
from tidewar.engine.formulas import DiceText, parse_dice, roll_chances
from tidewar.engine.rules import Rules
from tidewar.engine.space.sea import Layer

T = TypeVar("T")

MOST_BANDS = 12
MOST_SCORES = 200
"""The most totals that a roll to hit may have, since a preview weighs each."""

ONE, EACH = Tag("one"), Tag("each")
ONE_OR_A_LIST = Discriminator(lambda given: "each" if isinstance(given, list | tuple) else "one")

_ByBand = Annotated[
    Annotated[T, ONE] | Annotated[tuple[T, ...], Field(min_length=1, max_length=MOST_BANDS), EACH],
    ONE_OR_A_LIST,
]
_Inches = Annotated[float, Field(gt=0, le=1000)]
_Shots = Annotated[int, Field(ge=0, le=100)]
_Score = Annotated[int, Field(ge=-1000, le=1000)]
_Bearing = Annotated[float, Field(ge=-180, le=360)]


def as_tuple(given: T | tuple[T, ...]) -> tuple[T, ...]:
    """A field that may be one figure or several, as several."""
    return given if isinstance(given, tuple) else (given,)


def _in_band(given: T | tuple[T, ...], band: int) -> T:
    return given[band] if isinstance(given, tuple) else given


class Aim(NamedTuple):
    """One salvo's circumstances. `band` counts from 0, and `bonus` is from `ToHit` modifiers.

    When a weapon is rated or printed, it is at the far edge of a band, and both units are None.
    """

    rules: Rules
    band: int
    inches: float
    unit: Unit | None = None
    target: Unit | None = None
    bonus: int = 0


@dataclass(slots=True)
class SalvoFired(Event):
    """A weapon rolled one of `scores` for each shot, and one of `damage` for each hit."""

    rule = "PT-6"

    unit: UnitName
    target: UnitName
    weapon: str
    inches: float
    roll: str
    needs: str
    scores: list[int]
    damage: list[int]

    def tell(self) -> str:
        fires = f'{self.unit} fires its {self.weapon} at {self.target}, {self.inches:.1f}" away'
        hits = "1 hit" if len(self.damage) == 1 else f"{len(self.damage)} hits"
        result = f"{hits} for {' + '.join(map(str, self.damage))}" if self.damage else "no hit"
        # Bare brackets hold faces, and only a plain die's scores are its faces.
        roll = self.roll if re.fullmatch(r"1?[dD]\d+", self.roll) else f"{self.roll} ="
        return f"{fires}: {roll} {self.scores} needs {self.needs}; {result}"

    def marks(self) -> list[Mark]:
        return [Beam(self.unit, self.target, "hit" if self.damage else "miss")]


class Gun(Settings):
    """A weapon that is aimed at one unit, and hits at once. Subclass it to change a step."""

    points_each: ClassVar[float] = 1
    """The neutral points that 1 of its damage is worth."""

    name: str = setting(..., "What it is called in orders", min_length=1, max_length=40)
    range: _ByBand[_Inches] = setting(..., "Its reach in inches, or the far edge of each band")
    arc: float = setting(180, "Degrees either side of each bearing", gt=0, le=180)
    bearings: tuple[_Bearing, ...] = setting(
        (0,), "The middle of each arc, in degrees off the bow", min_length=1, max_length=12
    )
    shots: _ByBand[_Shots] = setting(1, "Shots in a salvo, or in each band")
    roll: DiceText = setting("d6", "The dice that each shot rolls to hit")
    needs: _ByBand[_Score] = setting(
        4, "The least roll that hits, or that in each band", validate_default=True
    )
    damage: _ByBand[DiceText] = setting("d6", "Points for each hit, or for one in each band")
    reload: int = setting(0, "Turns that it waits after firing", ge=0, le=100)
    ammo: int | None = setting(None, "Salvos that it carries, if they are limited", ge=0, le=1000)
    layers: tuple[Layer, ...] = setting(
        ("surface", "shallow"), "The layers that it reaches", min_length=1, max_length=4
    )

    @field_validator("name")
    @classmethod
    def _can_be_written_in_an_order(cls, name: str) -> str:
        if set(name) & set('",;') or not name.isprintable():
            raise ValueError("is written in orders, so leave out commas, semicolons and quotes")
        return " ".join(name.split())

    @field_validator("range")
    @classmethod
    def _has_bands_in_order(cls, given: Any) -> Any:
        if any(near >= far for near, far in pairwise(as_tuple(given))):
            rising = ", ".join(f"{edge:g}" for edge in sorted(set(given)))
            raise ValueError(f"each band must reach further than the one before, as in [{rising}]")
        return given

    @field_validator("shots", "needs", "damage")
    @classmethod
    def _has_a_figure_for_each_band(cls, given: Any, info: ValidationInfo) -> Any:
        bands = len(as_tuple(info.data.get("range", given)))
        if isinstance(given, tuple) and len(given) != bands:
            has = "1 band" if bands == 1 else f"{bands} bands"
            fix = "Give one figure for each band, or one without brackets for all"
            raise ValueError(f"lists {len(given)}, and `range` has {has}. {fix}")
        return given

    @field_validator("shots")
    @classmethod
    def _has_a_shot(cls, given: Any) -> Any:
        if not any(as_tuple(given)):
            raise ValueError("should be 1 or more in some band, or it never fires")
        return given

    @field_validator("roll")
    @classmethod
    def _is_a_small_roll(cls, roll: str) -> str:
        if (count := len(parse_dice(roll).totals)) > MOST_SCORES:
            raise ValueError(f"has {count:,} possible totals, and the limit is {MOST_SCORES}")
        return roll

    @field_validator("needs")
    @classmethod
    def _can_hit(cls, given: Any, info: ValidationInfo) -> Any:
        if (roll := info.data.get("roll")) is not None:
            needs, best = max(as_tuple(given)), parse_dice(roll).totals[-1]
            if needs > best:
                raise ValueError(f"{roll} never rolls {needs}. Give at most {best}")
        return given

    @field_validator("damage")
    @classmethod
    def _can_hurt(cls, given: Any) -> Any:
        for damage in as_tuple(given):
            if parse_dice(damage).totals[-1] < 1:
                raise ValueError(f"{damage} never does any. Give a roll that can be 1 or more")
        return given

    # The steps

    def refusal(self, unit: Unit, target: Unit) -> str:
        """Why it cannot fire at a unit whatever the range and arc, if it cannot."""
        return "" if target.layer in self.layers else f"it cannot reach the {target.layer} layer"

    def shots_for(self, aim: Aim) -> int:
        """The shots in a salvo."""
        return _in_band(self.shots, aim.band)

    def damage_for(self, aim: Aim, score: int) -> str | int:
        """What one shot does on a score of its `roll`, bonus included: dice, a number, or 0."""
        hits = score >= _in_band(self.needs, aim.band)
        return _in_band(self.damage, aim.band) if hits else 0

    def fire(self, battle: Battle, unit: Unit, target: Unit, aim: Aim) -> None:
        """Roll a salvo. Each shot that hits is one `Hit`."""
        dice = battle.dice("tidewar.fire", of=unit)
        scores = [dice.roll(self.roll).total + aim.bonus for _ in range(self.shots_for(aim))]
        results = [self.damage_for(aim, score) for score in scores]
        damage = [max(0, dice.roll(str(result)).total) for result in results if result]
        if battle.observes(SalvoFired):
            roll = f"{self.roll}{aim.bonus:+}" if aim.bonus else self.roll
            shot = self.name, aim.inches, roll, self._needs(aim), scores, damage
            battle.emit(SalvoFired, unit.name, target.name, *shot)
        for points in damage:
            battle.hit(Hit(unit, target, points * self.points_each, self.name))

    # What follows from them

    def bands(self, rules: Rules) -> list[Aim]:
        """The far edge of each band, with no one in particular there."""
        return [Aim(rules, band, edge) for band, edge in enumerate(as_tuple(self.range))]

    def odds(self, aim: Aim) -> Odds:
        """A salvo's chance of hitting at all, and its mean points."""
        chance = mean = 0.0
        for score, share in _chances(self.roll):
            if result := self.damage_for(aim, score + aim.bonus):
                chance, mean = chance + share, mean + share * _mean_damage(result)
        shots, name = self.shots_for(aim), aim.target.name if aim.target else ""
        return Odds(name, 1 - max(0, 1 - chance) ** shots, shots * mean * self.points_each)

    def results(self, aim: Aim) -> list[tuple[str, str | int]]:
        """The scores that hit, such as `4-5` and `6`, each with its damage."""
        return [(scores, it) for scores, it in self._runs(aim, lambda it: it) if it]

    def as_weapons(self, rules: Rules) -> list[Weapon]:
        """It as strangers see it. Each nearer band is a weapon worth what that band adds."""
        weapons, counted = list[Weapon](), 0.0
        for aim in reversed(self.bands(rules)):
            adds = self.odds(aim).points / (self.reload + 1) - counted
            if adds > 1e-9:
                name = f'{self.name} within {aim.inches:g}"' if weapons else self.name
                reach = aim.inches, self.layers
                weapons.append(Weapon(name, *reach, "ship", adds, self.arc, self.bearings))
                counted += adds
        return weapons

    def _needs(self, aim: Aim) -> str:
        return " or ".join(scores for scores, hits in self._runs(aim, bool) if hits) or "more"

    def _runs(self, aim: Aim, key: Any) -> Iterator[tuple[str, Any]]:
        scores = [score + aim.bonus for score, _ in _chances(self.roll)]
        for result, run in groupby(scores, lambda score: key(self.damage_for(aim, score))):
            low, high = (alike := list(run))[0], alike[-1]
            span = f"{low}+" if high == scores[-1] else f"{low}-{high}"
            yield span if low < high else str(low), result


@lru_cache(maxsize=256)
def _chances(roll: str) -> tuple[tuple[int, float], ...]:
    return tuple(roll_chances(roll).items())


@lru_cache(maxsize=256)
def _mean_damage(damage: str | int) -> float:
    """A roll of less than nothing does nothing."""
    totals = parse_dice(str(damage)).totals
    if totals[0] >= 0:
        return (totals[0] + totals[-1]) / 2
    return sum(max(0, total) * share for total, share in roll_chances(str(damage)).items())
