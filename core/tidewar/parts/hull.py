"""PT-3 and PT-4: hull boxes in rows, threshold checks, and the systems that they knock out."""

from bisect import bisect
from collections.abc import Container, Sequence
from dataclasses import dataclass, field
from itertools import accumulate
from typing import ClassVar

from tidewar.base.annotations import UnitName
from tidewar.engine.battle import Battle
from tidewar.engine.ecs.components import Crew, Damage, HullArmour, Thrust
from tidewar.engine.ecs.types import UnitType
from tidewar.engine.ecs.units import Unit
from tidewar.engine.events.display import Checklist, Gauge, Note, SheetPart
from tidewar.engine.events.standard import Event

DRIVE, ARMOUR, CREW = "drive", "armour", "crew"


@dataclass(slots=True)
class Hull:
    """Hull boxes in rows. `finished_by` is the side whose hit took the last box."""

    boxes: int
    rows: tuple[int, ...]
    crossed: int = 0
    finished_by: str | None = None


@dataclass(slots=True)
class Systems:
    """What a threshold can knock out and the crew can repair.

    A homebrew adds a system by appending its name to `working`, once for each that there is.
    A halved drive is in both lists, and a dead one is in `lost` twice.
    """

    working: list[str]
    lost: list[str] = field(default_factory=list)

    def knock_out(self, system: str) -> None:
        """The drive is halved the first time and dead the second. The rest go at once."""
        if system != DRIVE or DRIVE in self.lost:
            self.working.remove(system)
        self.lost.append(system)


@dataclass(slots=True)
class HullDamaged(Event):
    """Hull boxes were crossed off."""

    rule = "PT-3"

    unit: UnitName
    boxes: int
    left: int

    def tell(self) -> str:
        boxes = "1 box" if self.boxes == 1 else f"{self.boxes} boxes"
        return f"{self.unit} crosses off {boxes}, leaving {self.left}"


@dataclass(slots=True)
class ThresholdChecked(Event):
    """A row was finished, and each of `systems` rolled the matching one of `faces`."""

    rule = "PT-4"

    unit: UnitName
    row: int
    lost_on: int
    systems: Sequence[str]
    faces: Sequence[int]
    lost: Sequence[str]

    def tell(self) -> str:
        rolls = ", ".join(map("{} [{}]".format, self.systems, self.faces)) or "nothing to roll for"
        lost = f"Lost: {', '.join(self.lost)}" if self.lost else "Nothing is lost"
        return f"{self.unit} finishes row {self.row}; lost on {self.lost_on}+: {rolls}. {lost}"


class Hulled(UnitType):
    """A type whose units have a `Hull` and `Systems`. It declares no fields of its own.

    A ruleset that cites its own rules gives its name, for the dice, and subclasses of the events.
    """

    ruleset: ClassVar[str] = "tidewar"
    hull_damaged: ClassVar[type[HullDamaged]] = HullDamaged
    threshold_checked: ClassVar[type[ThresholdChecked]] = ThresholdChecked
    crewless_rule: ClassVar[str] = ThresholdChecked.rule

    def threshold(self, battle: Battle, row: int) -> int:
        """The D6 score that loses a system when a row is finished: 6, then 5, then 4."""
        return max(4, 7 - row)

    def repair_on(self, battle: Battle) -> int:
        """The D6 score with which one of the crew mends a system."""
        return 6

    def cross_off(self, battle: Battle, unit: Unit, boxes: int, source: Unit | None) -> None:
        """The last box destroys the unit, and finishing a row calls for a threshold check."""
        hull = unit[Hull]
        before = hull.crossed
        hull.crossed = min(hull.boxes, before + boxes)
        left = hull.boxes - hull.crossed
        damage = unit[Damage]
        damage.taken += boxes
        if unit.status == "active":
            damage.strength = left / hull.boxes
        battle.emit(self.hull_damaged, unit.name, boxes, left)
        if not left:
            hull.finished_by = source.side if source else None
            battle.retire(unit, "destroyed", "its last hull box is gone", self.hull_damaged.rule)
            return
        ends = list(accumulate(hull.rows))
        first, last = bisect(ends, before) + 1, bisect(ends, hull.crossed)
        if first <= last:
            self.check_threshold(battle, unit, last, last - first)

    def check_threshold(self, battle: Battle, unit: Unit, row: int, extra_rows: int) -> None:
        """One check at the worst row finished, a step worse for each extra row."""
        lost_on = max(1, self.threshold(battle, row) - extra_rows)
        at_risk = unit[Systems].working + [CREW] * unit.crew
        faces = battle.dice(f"{self.ruleset}.thresholds", of=unit).pool(len(at_risk), 6)
        lost = [system for system, face in zip(at_risk, faces, strict=True) if face >= lost_on]
        for system in lost:
            lose_system(unit, system)
        battle.emit(self.threshold_checked, unit.name, row, lost_on, at_risk, faces, lost)
        if CREW in lost and not unit.crew:
            battle.retire(unit, "disabled", "no crew are left, and it drifts", self.crewless_rule)


def thrust_left(full: int, lost: Sequence[str]) -> int:
    """The thrust of a drive that is whole, halved or dead."""
    return (full, full // 2, 0)[lost.count(DRIVE)]


def lose_system(unit: Unit, system: str) -> None:
    """Knock out a working system, or one of the crew."""
    if system == CREW:
        unit[Crew].count -= 1
    else:
        unit[Systems].knock_out(system)
        _refit(unit, system)


def restore_system(unit: Unit, system: str) -> None:
    """Bring back a system, a level of armour or half a drive."""
    systems = unit[Systems]
    systems.lost.remove(system)
    if system != DRIVE or DRIVE not in systems.working:
        systems.working.append(system)
    _refit(unit, system)


def _refit(unit: Unit, system: str) -> None:
    if system == DRIVE and (thrust := unit.get(Thrust)):
        thrust.current = thrust_left(thrust.full, unit[Systems].lost)
    elif system == ARMOUR:
        unit[HullArmour].level = unit[Systems].working.count(ARMOUR)


def harm_as_fields(unit: Unit) -> dict[str, object]:
    """The `damage` and `lost` with which a scenario would start a unit as it stands."""
    crew = unit.get(Crew)
    casualties = [CREW] * (crew.full - crew.count if crew else 0)
    return {"damage": unit[Hull].crossed, "lost": [*unit[Systems].lost, *casualties]}


def tell_position(battle: Battle, unit: Unit) -> None:
    """Say what a unit has already suffered as play begins, and how fast it is going."""
    hull, systems = unit[Hull], unit[Systems]
    state = [f"{hull.boxes - hull.crossed} of {hull.boxes} boxes left"] if hull.crossed else []
    if (crew := unit.get(Crew)) and crew.count < crew.full:
        state.append(f"{crew.count} of {crew.full} crew")
    for system in dict.fromkeys(systems.lost):
        halved = system == DRIVE and DRIVE in systems.working
        levels = f" down to {unit.armour}" if system == ARMOUR else " lost"
        state.append(system + (" halved" if halved else levels))
    if unit.speed:
        state.append(f"speed {unit.speed:g}")
    if state:
        battle.say(f"{unit.name} begins with {', '.join(state)}", unit=unit)


def systems_sheet(unit: Unit, apart: Container[str] = ()) -> list[SheetPart]:
    """Lines of a record sheet: thrust, speed, and the systems that are not listed `apart`."""
    systems, parts = unit[Systems], list[SheetPart]()
    if thrust := unit.get(Thrust):
        parts += [Gauge("Thrust", thrust.current, thrust.full), Note("Speed", f"{unit.speed}")]
    items = [(name, True) for name in systems.working] + [(name, False) for name in systems.lost]
    listed = sorted(item for item in items if item[0] != DRIVE and item[0] not in apart)
    if DRIVE in systems.working + systems.lost:
        drive = ("drive", "drive (halved)", "drive (dead)")[systems.lost.count(DRIVE)]
        listed.insert(0, (drive, DRIVE not in systems.lost))
    return [*parts, Checklist("Systems", tuple(listed))] if listed else parts


def crew_sheet(unit: Unit) -> list[SheetPart]:
    """A record sheet's line of faces, if the unit has a crew."""
    if not (crew := unit.get(Crew)):
        return []
    faces = tuple((f"crew {each + 1}", each < crew.count) for each in range(crew.full))
    return [Checklist("Crew", faces, faces=True)]
