"""Warships: their batteries, screens, fire control, pulse torpedoes and point defence."""

from dataclasses import dataclass
from typing import Literal

import tidewar as tw
from tidewar import parts
from tidewar.decisions import Permit

BOX = 1.3
"""(H) The neutral points that a hull box is worth: the same as a DSV's."""

ARCS = {"fore": 0, "starboard": 90, "port": -90}
DICE = {"A": (3, 2, 1), "B": (2, 1), "C": (1,)}
"""Each battery's dice within 12, 24 and 36 inches."""


def working(unit: tw.Unit | None, system: str) -> int:
    return unit[parts.Systems].working.count(system) if unit and parts.Systems in unit else 0


class Heavy(parts.Gun):
    """A weapon that does boxes, and (R) cannot be aimed at fighters."""

    points_each = BOX

    def refusal(self, unit: tw.Unit, target: tw.Unit) -> str:
        nimble = "fighters" in target.tags
        return "only point defence hits fighters" if nimble else super().refusal(unit, target)


class Beam(Heavy):
    def damage_for(self, aim: parts.Aim, score: int) -> int:
        """FT-1: each die is read on the row for the target's screens."""
        row: tuple[int, ...] = aim.rules.table("fullthrust.beams")[working(aim.target, "screen")]
        return row[min(score, 6) - 4] if score >= 4 else 0


TORPEDO = Heavy(name="Torpedo", range=(6, 12, 18, 24, 30), arc=45, needs=(2, 3, 4, 5, 6))
"""FT-3: D6 boxes, whatever the screens. (R) The bands are those of Fleet Book 1."""


class Battery(tw.Settings):
    size: Literal["A", "B", "C"] = tw.setting(..., "FT-1: its class")
    arcs: tuple[Literal["fore", "port", "starboard"], ...] = tw.setting(
        ("fore", "port", "starboard"), "FT-1: the 90° arcs that it covers", min_length=1
    )

    @property
    def points(self) -> int:
        each_arc = len(DICE[self.size])
        return each_arc + 1 + each_arc * len(self.arcs)

    def beam(self) -> Beam:
        dice, bearings = DICE[self.size], tuple(ARCS[arc] for arc in self.arcs)
        bands, name = (12, 24, 36)[: len(dice)], f"Beam {self.size}"
        return Beam(name=name, range=bands, shots=dice, arc=45, bearings=bearings)


@dataclass(slots=True)
class Stores:
    """The fighter groups still aboard, and the point defences `used` in the latest `turn`."""

    groups: int
    turn: int = 0
    used: int = 0


class Ship(parts.Craft):
    """An escort has two hull rows, a cruiser three and a capital ship four."""

    points_per_box = BOX

    batteries: tuple[Battery, ...] = tw.setting((), "FT-1: its beam batteries", max_length=20)
    screens: int = tw.setting(0, "FT-1: levels of screens", ge=0, le=3)
    fire_controls: int = tw.setting(1, "FT-2: targets a turn", ge=1, le=10)
    torpedoes: int = tw.setting(0, "FT-3: pulse torpedo tubes", ge=0, le=10)
    groups: int = tw.setting(0, "FT-4: fighter groups aboard", ge=0, le=10)
    point_defence: int = tw.setting(0, "FT-5: point defence systems", ge=0, le=20)

    @property
    def mass(self) -> int:
        return 2 * (self.hull if isinstance(self.hull, int) else sum(self.hull))

    @property
    def points(self) -> float:
        """Its cost by Full Thrust's own formula, with no faster-than-light drive."""
        size = (self.mass > 18) + (self.mass > 36)
        hull = 2 * self.mass + self.mass * (self.helm.thrust or 0) / (4, 2, 1)[size]
        guns = sum(it.points for it in self.batteries) + 15 * self.torpedoes + 20 * self.groups
        controls = 10 * max(0, self.fire_controls - size - 1)
        return hull + guns + controls + 25 * self.screens + 3 * self.point_defence

    def guns(self) -> list[parts.Gun]:
        beams = [battery.beam() for battery in self.batteries]
        return [*beams, *[TORPEDO] * self.torpedoes, *super().guns()]

    def systems(self) -> list[str]:
        defences = ["screen"] * self.screens + ["point defence"] * self.point_defence
        return super().systems() + ["fire control"] * self.fire_controls + defences

    def fit_out(self, battle: tw.Battle, unit: tw.Unit) -> list[object]:
        return [*super().fit_out(battle, unit), Stores(self.groups)]

    def sheet(self, unit: tw.Unit) -> list[tw.SheetPart]:
        bays = tw.Gauge("Groups aboard", unit[Stores].groups, self.groups)
        return [*super().sheet(unit), *[bays] * bool(self.groups)]

    def as_fields(self, unit: tw.Unit) -> dict[str, object]:
        return {**super().as_fields(unit), "groups": unit[Stores].groups}


def limit_targets(battle: tw.Battle, permit: Permit) -> None:
    """FT-2: each working fire control allows one target a turn."""
    if isinstance(permit.order, parts.Fire) and Stores in permit.unit:
        shots = [*parts.shots_ordered(battle, permit.unit), permit.order]
        if len({battle.find(it.target) for it in shots}) > working(permit.unit, "fire control"):
            permit.forbid("it has no fire control free", "FT-2")


def defend(battle: tw.Battle, ship: tw.Unit) -> int | None:
    """FT-5: roll one point defence, or None if all have fired. (R) Each fires once a turn."""
    if not (stores := ship.get(Stores)):
        return None
    if stores.turn != battle.turn:
        stores.turn, stores.used = battle.turn, 0
    if not ship.active or stores.used >= working(ship, "point defence"):
        return None
    stores.used += 1
    return battle.dice("fullthrust.defence", of=ship).d(6)


def shoot_missile(battle: tw.Battle, hit: tw.Hit) -> None:
    """FT-5: a 6 kills a missile. (R) That spares this ship, but no other in the blast."""
    while "missile" in hit.tags and not hit.cancelled and (face := defend(battle, hit.target)):
        hit.cancelled = face == 6
        result = f"{'kills' if hit.cancelled else 'misses'} a missile: d6 [{face}] needs 6"
        battle.say(f"{hit.target.name}'s point defence {result}", "FT-5", unit=hit.target)
