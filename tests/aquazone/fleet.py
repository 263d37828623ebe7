"""Shorthand for AquaZone set pieces."""

from math import sqrt

import tidewar as tw
from tidewar import testing

BEARINGS = [0, 7, 30, 45, 90, 123.4, 180, 211, 270, 333.3]
CENTRE = (36.0, 24.0)


def dsv(name="Moray", at=CENTRE, heading=0, **fields):
    """A small DSV: 12 boxes in 2 rows, thrust 6, armour 1, 2 crew, 2 tubes, 10 missiles."""
    return testing.unit("aquazone.small_dsv", name, at=at, heading=heading, **fields)


def hulk(name="Hulk", at=(70, 2), **fields):
    """A target with one row, which therefore never checks a threshold."""
    return dsv(name, at, **({"hull": 500, "rows": 1, "armour": 0} | fields))


def duel(west, east=None, options=None, **keywords):
    overrides = {f"aquazone.{key}": value for key, value in (options or {}).items()}
    overrides |= keywords.pop("overrides", {})
    return testing.battle(west=west, east=east or hulk(), overrides=overrides, **keywords)


def wound(battle, name, boxes):
    """Cross boxes off a unit, as an AquaZone weapon would."""
    from tidewar_aquazone import AquaZone

    points = boxes * battle.options(AquaZone).points_per_box
    battle.hit(tw.Hit(None, battle[name], points, armour_counted=True))


def refusals(battle):
    return [(event.order, event.why) for event in battle.events(tw.Refused)]


def agrees(samples, die):
    """Whether samples fit an icepool die: the mean and each outcome within 4 standard errors."""
    count = len(samples)
    assert set(samples) <= set(die.outcomes())
    mean = float(sum(outcome * die.probability(outcome) for outcome in die.outcomes()))
    variance = float(sum((each - mean) ** 2 * die.probability(each) for each in die.outcomes()))
    assert abs(sum(samples) / count - mean) <= 4 * sqrt(variance / count) + 1e-9
    for outcome in die.outcomes():
        chance = float(die.probability(outcome))
        if chance * count >= 10:
            error = sqrt(chance * (1 - chance) / count)
            assert abs(samples.count(outcome) / count - chance) <= 4 * error + 1e-9
    return True
