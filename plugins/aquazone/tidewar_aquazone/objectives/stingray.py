"""AZ-21: the stingray, and the race to herd it home."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from math import dist
from typing import Any

import tidewar as tw
from tidewar.parts import POINT, modified_run
from tidewar_aquazone.components import Hull, Skittish
from tidewar_aquazone.objectives import STAKE, approach, others
from tidewar_aquazone.options import AquaZone
from tidewar_aquazone.types import Stingray


@dataclass(slots=True)
class StingrayMoved(tw.Event):
    """A stingray fled from a unit, or else took the random `course`."""

    rule = "AZ-21"

    unit: tw.UnitName
    fleeing: tw.UnitName | None
    course: int | None
    faces: Sequence[int]
    inches: int
    herding_range: float

    def tell(self) -> str:
        how = f"flees from {self.fleeing}" if self.fleeing else "is left alone and roams"
        course = f" on course D12 [{self.course}]" if self.course else ""
        return f'{self.unit} {how}{course}: {list(self.faces)} gives {self.inches}"'

    def marks(self) -> Sequence[tw.Mark]:
        return (tw.Ring(self.unit, self.herding_range, "search"),)


class Herd(tw.Objective):
    """AZ-21: drive the stingray over your home edge, and do not kill it."""

    endings = ("stingray herded", "stingray killed")

    def terms(self, scenario: tw.Scenario, side: str) -> str:
        reach = scenario.rules.options(AquaZone).herding_range
        return (
            f"Drive {_ray(scenario)} over the {scenario.sides[side].edge} edge. It flees "
            f'from the nearest unit within {reach:g}". The side that kills it loses.'
        )

    def check(self, scenario: tw.Scenario) -> Iterator[tw.Problem]:
        rays = [unit for unit in scenario.units if isinstance(unit.blueprint.type, Stingray)]
        if [ray.side for ray in rays] != [None]:
            yield tw.Problem("", "needs exactly one aquazone.stingray, on no side (sea.units)")
        if len({side.edge for side in scenario.sides.values()}) < len(scenario.sides):
            yield tw.Problem("", "needs each side to have a home edge of its own")

    def begin(self, battle: tw.Battle) -> None:
        battle.state(Quarry).name = _ray(battle.scenario)

    def judge(self, battle: tw.Battle) -> tw.Verdict | None:
        ray = battle[battle.state(Quarry).name]
        if (killer := ray[Hull].finished_by) is not None:
            return _forfeit(battle, killer, f"{killer} killed {ray.name}")
        for name, side in battle.scenario.sides.items():
            if battle.sea.edge_crossed(ray.at) == side.edge:
                return tw.Verdict(
                    name, f"{ray.name} crossed the {side.edge} edge", "stingray herded"
                )
            approach(battle, side.edge, ray, battle.sea.beyond(side.edge, ray.at))
        return None

    def prospects(self, battle: tw.Battle, side: str) -> float:
        """By how much nearer the stingray is to this side's edge than to any rival's."""
        ray = battle[battle.state(Quarry).name]
        gaps = {
            name: dist(ray.at, battle.sea.beyond(each.edge, ray.at))
            for name, each in battle.scenario.sides.items()
        }
        ours = gaps.pop(side)
        theirs = min(gaps.values())
        return STAKE * (theirs - ours) / (theirs + ours or 1) if ray.active else 0

    def waypoint(self, view: tw.View, me: tw.Contact) -> tw.Waypoint | None:
        """A side's nearest unit gets behind the stingray, going round it if need be."""
        ray = view.find(view.state(Quarry).name)
        if ray is None or me.side is None:
            return None
        herder = view.nearest(ray.at, lambda it: it.side == me.side and it.active and it.thrust > 0)
        if herder != me:
            return None
        reach = view.rules.options(AquaZone).herding_range
        home = tw.bearing(ray.at, view.sea.beyond(view.home_edge(me.side), ray.at, 1))
        off = tw.turn_towards(ray.at, home, me.at)
        if abs(off) < 60 and dist(me.at, ray.at) > 12 + reach / 2:
            wide = tw.ahead(ray.at, home + (90 if off > 0 else -90), reach + 2)
            return tw.Waypoint(view.sea.clamp(wide, 3), 1)
        behind = tw.ahead(ray.at, home, -reach / 2)
        return tw.Waypoint(view.sea.clamp(behind, 1), reach / 4, 9)


@dataclass(slots=True)
class Quarry:
    """The name of the stingray that is being herded, if one is."""

    name: str = ""


def move_stingrays(battle: tw.Battle) -> None:
    """AZ-21: a stingray flees straight from the nearest unit within range, or else roams."""
    for ray, _ in battle.query(Skittish):
        if battle.misses_action(ray):
            continue
        options, dice = battle.options(AquaZone), battle.dice("aquazone.stingray", of=ray)
        near = battle.units_within(ray, options.herding_range)
        near = [unit for unit in near if unit.active and Skittish not in unit]
        herder = battle.nearest(ray.at, near.__contains__) if near else None
        course = None
        if herder is not None and herder.at != ray.at:
            heading = tw.bearing(herder.at, ray.at)
        else:
            course = dice.d(12)
            heading = course * POINT
        roll = dice.roll(options.flee_roll if herder else options.roam_roll)
        name = herder.name if herder else None
        battle.emit(
            StingrayMoved, ray.name, name, course, roll.faces, roll.total, options.herding_range
        )
        inches = modified_run(battle, ray, max(0, roll.total), "AZ-21")
        path = battle.sea.slip(ray.at, tw.ahead(ray.at, heading, inches), ray.layer)
        battle.move(ray, *(_fenced(battle, ray, it) for it in path), heading=heading, rule="AZ-21")


def _fenced(battle: tw.Battle, ray: tw.Unit, point: tw.Point) -> tw.Point:
    """Keep a point on the table, unless this stingray is being herded over a home edge."""
    inside, prize = battle.sea.clamp(point), ray.name == battle.state(Quarry).name
    homes = {side.edge for side in battle.scenario.sides.values() if prize}
    for leaving in ((point[0], inside[1]), (inside[0], point[1])):
        if battle.sea.edge_crossed(leaving) in homes:
            return leaving
    return inside


def _ray(scenario: Any) -> str:
    return next(str(it.name) for it in scenario.units if isinstance(it.blueprint.type, Stingray))


def _forfeit(battle: tw.Battle, loser: str, why: str) -> tw.Verdict | None:
    if len(rest := others(battle.scenario.sides, loser)) == 1:
        return tw.Verdict(rest[0], why, "stingray killed")
    for unit in battle.units:
        if unit.side == loser and unit.active:
            battle.retire(unit, "withdrawn", why, "AZ-21")
    return None
