"""Random coastlines with a goal to reach. To try many: python -m tests.support.coasts 200"""

import sys
from math import dist
from random import Random

import shapely

import tidewar as tw
from tidewar import testing
from tidewar.engine.space.sea import LAYERS

TYPES = ("aquazone.small_dsv", "h2o.small_ship")
CHANNEL = 6
"""A goal counts as reachable if a channel this wide leads to it: a small ship's length."""


class Goal(tw.Objective):
    at: tw.Point = tw.setting(..., "Where the runner must get within 3 inches of")

    def judge(self, battle):
        return tw.Verdict("a", "there") if dist(battle["Runner"].at, self.at) <= 3 else None

    def waypoint(self, view, me):
        return tw.Waypoint(self.at, 3) if me.name == "Runner" else None


@tw.hookimpl
def tidewar_objectives():
    return {"goal": Goal}


def _island(chance, at):
    corners, size = chance.randint(5, 40), chance.uniform(4, 13)
    rim = (tw.ahead(at, 360 * n / corners, size * chance.uniform(0.4, 1)) for n in range(corners))
    return shapely.Polygon(rim)


def _harbour(chance, at):
    mouth, size = chance.uniform(0, 360), chance.uniform(7, 13)
    wall = [tw.ahead(at, mouth + turn, size) for turn in range(45, 316, 45)]
    return shapely.LineString(wall).buffer(1, quad_segs=2)


def _spit(chance, at):
    bend = tw.ahead(at, heading := chance.uniform(0, 360), chance.uniform(5, 20))
    end = tw.ahead(bend, heading + chance.uniform(-100, 100), chance.uniform(5, 25))
    return shapely.LineString([at, bend, end]).buffer(chance.uniform(0.3, 2), quad_segs=1)


def coast(seed):
    """Scenery, and a start and a goal that it hides from each other but does not part."""
    chance = Random(seed)

    def anywhere():
        return chance.uniform(3, 69), chance.uniform(3, 45)

    while True:
        kinds = chance.choices((_island, _harbour, _spit), k=chance.randint(1, 4))
        pieces = [shapely.Polygon(kind(chance, anywhere()).exterior) for kind in kinds]
        land, start, goal = shapely.union_all(pieces), anywhere(), anywhere()
        water = shapely.box(0, 0, 72, 48).difference(land).buffer(-CHANNEL / 2)
        ends = shapely.MultiPoint([start, goal])
        joined = any(part.contains(ends) for part in shapely.get_parts(water))
        if joined and land.intersects(shapely.LineString([start, goal])):
            scenery = [{"points": list(piece.exterior.coords)[:-1]} for piece in pieces]
            return scenery, start, goal


def voyage(seed, kind, *plugins):
    """A scenario in which one unopposed unit has 60 turns to reach the goal. Land stops flyers."""
    scenery, start, goal = coast(seed)
    scenery = [piece | {"layers": sorted(LAYERS)} for piece in scenery]
    return testing.scenario(
        plugins=[sys.modules[__name__], *plugins],
        a=testing.unit(kind, "Runner", at=start, heading=tw.bearing(start, (36, 24))),
        b=testing.unit("aquazone.small_dsv", at=(0, 0), layer="air", tags=["protected"]),
        overrides={
            "turns": 60,
            "sea.edges": "withdraw",
            "sea.scenery": scenery,
            "sides.a.captain": "tactician",
            "objectives.coasts.goal.at": goal,
        },
    )


def failures(kind, seeds, *plugins):
    """The seeds on which the unit does not get there."""
    results = {seed: tw.run(voyage(seed, kind, *plugins), seed) for seed in seeds}
    return [seed for seed, result in results.items() if result.ended_by != "objective"]


if __name__ == "__main__":
    from tests.support import coasts

    for each in sys.argv[2:] or TYPES:
        print(each, "fails on", coasts.failures(each, range(int(sys.argv[1]))))
