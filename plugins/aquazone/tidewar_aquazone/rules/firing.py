"""AZ-13: firing."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from operator import itemgetter
from typing import Annotated

import tidewar as tw
from tidewar.decisions import Armament, Between, Fault, Preview
from tidewar.space import TurnArc
from tidewar_aquazone.components import Systems, Tubes, WrittenOrder, tube_name
from tidewar_aquazone.decisions import LaunchMissiles
from tidewar_aquazone.options import AquaZone
from tidewar_aquazone.rules import guided, missiles, seekers
from tidewar_aquazone.rules.forecasts import forecast, move_foreigners
from tidewar_aquazone.rules.tubes import TubeNumber, loadable_and_ready
from tidewar_aquazone.types import Dsv

_WARHEAD = itemgetter(1)


def launch_missiles(battle: tw.Battle) -> None:
    """AZ-13: each DSV chooses which tubes to fire, and at what speeds."""
    salvos: list[tuple[tw.Unit, tw.Order]] = []

    def note(battle: tw.Battle, unit: tw.Unit, order: tw.Order) -> None:
        salvos.append((unit, order))
        if question := battle.question:
            question.given.append(order)

    for unit, tubes, systems, written in battle.query(Tubes, Systems, WrittenOrder):
        if unit.status == "active":
            ready = tuple(filter(_WARHEAD, tubes.loaded.items()))
            if ready and (systems.lost or written.tubes):
                ready = tuple([it for it in ready if not _out_of_use(it[0], systems, written)])
            if ready or battle.is_scripted(unit):
                battle.command(unit, LaunchMissiles(ready, *_speeds(battle, unit)), note)
    # Every captain has chosen before any missile is seen, so no side gains by being asked last.
    for unit, order in salvos:
        battle.carry_out(unit, order)


def count_working_tubes(battle: tw.Battle, armament: Armament) -> None:
    """AZ-7, AZ-12: a DSV's missiles count only for the tubes that are loaded, or still can be."""
    if (tubes := armament.unit.get(Tubes)) and tubes.loaded:
        loadable, ready = loadable_and_ready(tubes, armament.unit[Systems].lost)
        share = (len(loadable) + ready) / len(tubes.loaded)
        armament.weapons = [
            replace(it, points=it.points * share) if it.name == "missile" else it
            for it in armament.weapons
            if share or it.name != "missile"
        ]


def _speeds(battle: tw.Battle, unit: tw.Unit) -> tuple[int, int]:
    design: Dsv = unit.type  # type: ignore[assignment]
    fixed = design.missile_speed
    return (fixed, fixed) if fixed else (1, battle.options(AquaZone).top_missile_speed)


def _out_of_use(tube: int, systems: Systems, written: WrittenOrder) -> Fault | None:
    if systems.lost and tube_name(tube) in systems.lost:
        return Fault(f"tube {tube} is lost", "AZ-7")
    if tube in written.tubes:
        return Fault(f"tube {tube} is busy loading or unloading this turn", "AZ-12")
    return None


@dataclass(slots=True)
class Fire(tw.Order):
    """Launch a tube's missile at a speed."""

    decision, example = LaunchMissiles, "fire 1 speed 12"
    pattern = r"fire (?:tube )?(?P<tube>{int}) speed ?(?P<speed>{int})(?:\.0+)?"

    tube: TubeNumber
    speed: Annotated[int, Between(_speeds, step=1, binding=False)]

    def describe(self) -> str:
        return f"Fire tube {self.tube} at speed {self.speed}"

    @classmethod
    def offer(cls, battle: tw.Battle, unit: tw.Unit) -> Iterator["Fire"]:
        (slowest, fastest), tubes = _speeds(battle, unit), unit[Tubes].loaded
        return (cls(tube, speed) for speed in range(slowest, fastest + 1) for tube in tubes)

    @classmethod
    def area(cls, battle: tw.Battle, unit: tw.Unit) -> list[TurnArc]:
        """Roughly where a guided missile can end its first live move."""
        slowest, fastest = _speeds(battle, unit)
        bend = tw.ahead((0, 3), battle.options(AquaZone).guided_turn, 1)
        return [TurnArc(unit.at, unit.heading, tw.bearing((0, 0), bend), 2 * slowest, 2 * fastest)]

    def check(self, battle: tw.Battle, unit: tw.Unit) -> Fault | None:
        if self.tube not in (loaded := unit[Tubes].loaded):
            return Fault(f"it has no tube {self.tube}", "AZ-13")
        if fault := _out_of_use(self.tube, unit[Systems], unit[WrittenOrder]):
            return fault
        if not loaded[self.tube]:
            return Fault(f"tube {self.tube} is empty", "AZ-13")
        for given in question.given if (question := battle.question) else ():
            if isinstance(given, Fire) and given.tube == self.tube:
                return Fault(f"tube {self.tube} fires once", "AZ-13")
        slowest, fastest = _speeds(battle, unit)
        if self.speed not in range(slowest, fastest + 1):
            speeds = slowest if slowest == fastest else f"{slowest} to {fastest}"
            return Fault(f"a missile's speed is {speeds}", "AZ-13")
        return None

    def carry_out(self, battle: tw.Battle, unit: tw.Unit) -> None:
        missiles.launch(battle, unit, self.tube, self.speed)

    def preview(self, battle: tw.Battle, unit: tw.Unit) -> Preview:
        """The missile's whole flight if it should hit anyone, or else to its first live stop."""
        if not (warhead := unit[Tubes].loaded.get(self.tube)):
            return Preview()
        with forecast(battle, unit) as (copy, launcher):
            missile = missiles.launch(copy, launcher, self.tube, self.speed)
            path = [unit.at, missile.at]
            move_foreigners(copy)
            stops, odds = (guided if warhead == "guided" else seekers).play_flight(copy, missile)
        path += stops if odds else stops[:1]
        areas = [guided.blast_area(battle, path[-1])] if warhead == "guided" and stops else []
        note = f"A {missiles.NAMES[warhead]}. {missiles.outlook(odds)}"
        return Preview(path, areas=areas, odds=odds, ordnance=True, note=note)
