"""What the three small test rulesets share: a hull of points, and guns that fire once a turn."""

from dataclasses import dataclass
from math import dist

import tidewar as tw


class Hulled(tw.UnitType):
    hull: int = tw.setting(30, "Points of damage that sink it", ge=1)

    def take_hit(self, battle, unit, hit):
        unit.damage_taken += battle.dice("hulls.rounding", unit).round(hit.points)
        unit.strength = max(0, 1 - unit.damage_taken / self.hull)
        if not unit.strength:
            battle.retire(unit, "destroyed", "it sinks")


@dataclass(slots=True)
class Fired(tw.Event):
    unit: tw.UnitName
    target: tw.UnitName
    points: int


def bears(battle, unit, weapon, target):
    return (
        dist(unit.at, target.at) <= weapon.range
        and weapon.bears(unit.at, unit.heading, target.at)
        and not battle.sea.blocks_fire(unit.at, target.at, unit.layer, target.layer)
    )


def at_nearest(view, me, key):
    """Every legal shot at the nearest enemy that each weapon can reach. `key` names its weapon."""
    shots = [it for it in view.choices(me) if view.find(it.target).side != me.side]
    shots.sort(key=lambda it: -dist(me.at, view.find(it.target).at))
    return list({key(it): it for it in shots}.values())
