"""Identical sides in a ring should win equally. To measure: python -m tests.support.rings 600"""

import sys
from collections import Counter

from scipy.stats import chisquare

import tidewar as tw

TYPES = ("aquazone.small_dsv", "h2o.small_ship")
SIDES = (2, 3, 4, 6)


def ring(kind, sides, decimals=12, plugins=()):
    """Each side has one unit, 20" from the middle and facing it, with no edge within reach."""
    fleets = {}
    for number in range(sides):
        bearing = 360 * number / sides
        at = [round(each, decimals) for each in tw.ahead((500, 500), bearing, 20)]
        unit = {"type": kind, "at": at, "heading": (bearing + 180) % 360}
        fleets[f"s{number}"] = {"units": [unit]}
    sea = {"width": 1000, "height": 1000}
    rulesets = [] if plugins else [kind.partition(".")[0]]
    return tw.load_scenario({"rulesets": rulesets, "sea": sea, "sides": fleets}, plugins=plugins)


def evenness(scenario, battles, seed=1):
    """Each side's wins, and the chance that even sides would differ by so much."""
    winners = Counter(tw.run(scenario, seed, number).winner for number in range(battles))
    wins = [winners[side] for side in scenario.sides]
    return wins, chisquare(wins).pvalue


if __name__ == "__main__":
    for each in sys.argv[2:] or TYPES:
        for count in SIDES:
            for places in (12, 2):
                wins, chance = evenness(ring(each, count, places), int(sys.argv[1]))
                print(f"{each}, {count} sides, {places} decimals: {wins}, p = {chance:.3f}")
