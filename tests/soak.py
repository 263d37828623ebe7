"""Plays random valid scenarios of all rulesets and options, and checks the invariants.

python -m tests.soak [BATTLES]
"""

import json
import sys
import traceback
from concurrent.futures import ProcessPoolExecutor
from math import isfinite
from pathlib import Path
from random import Random

import tidewar as tw
from tests.aquazone.invariants import AquaZoneInvariants
from tests.h2o.invariants import Invariants as H2OInvariants
from tidewar.base.settings import choices
from tidewar_aquazone import AquaZone
from tidewar_h2o import H2O

BATTLES_A_SCENARIO = 20
EXAMPLES = Path(__file__).parents[1] / "examples"
AQUAZONE = ["small_dsv", "medium_dsv", "nuclear_sub", "smart_fish", "big_fish"]
SHIPS = ["small_ship", "medium_ship", "big_ship"]
WEATHER = ["roll", "fair", "huge_swells", "dense_fog", "crazy_winds", "acid_rain"]
ORDERS = {
    "aquazone": [
        "+2 P1",
        "-9",
        "S6",
        "ram U0",
        "load 1 heat, unload 2",
        "fire 1 speed 3",
        "steer 1 P60",
        "",
    ],
    "h2o": [
        "move, fire U0",
        "turn P45, 2 board U0",
        "move 1, repair with 2, dash",
        "all attack U0",
        "",
    ],
}


def random_options(chance, kind):
    """A few options, each at another choice, at a bound, or at a multiple of its default."""
    options = {}
    for name in chance.sample(sorted(kind.model_fields), chance.randint(0, 6)):
        default = kind.model_fields[name].default
        if isinstance(default, bool):
            value = not default
        elif isinstance(default, int | float):
            value = type(default)(default * chance.choice([0, 0.1, 0.5, 1.5, 3]))
        elif isinstance(default, tuple):
            value = chance.sample(choices(kind, name), chance.randint(0, 4))
        else:
            value = chance.choice(
                choices(kind, name) or (WEATHER if name == "weather" else ["d2", "3d6-4"])
            )
        try:
            kind(**{name: value})
        except ValueError:
            continue
        options[name] = value
    return options


def random_unit(chance, name, rulesets, size):
    ruleset = chance.choice(rulesets)
    unit = {"name": name}
    if ruleset == "aquazone":
        unit["type"] = f"aquazone.{chance.choice(AQUAZONE)}"
        if chance.random() < 0.4:
            rows = chance.randint(1, 5)
            unit |= {"rows": rows, "hull": rows + chance.randint(0, 20)}
            unit |= {"thrust": chance.randint(0, 9), "armour": chance.randint(0, 4)}
    elif ruleset == "h2o":
        unit["type"] = f"h2o.{chance.choice(SHIPS)}"
        if chance.random() < 0.4:
            unit |= {"crew": chance.randint(1, 6), "sp": chance.randint(1, 30)}
    else:
        unit["type"] = chance.choice(["gyrocopters.gnat", "gyrocopters.hornet"])
    if chance.random() < 0.4:  # On a coarse grid, so that units share points and edges.
        unit["at"] = [size[0] * chance.randint(0, 4) / 4, size[1] * chance.randint(0, 2) / 2]
        unit["heading"] = chance.choice([0, 90, chance.uniform(0, 360)])
    if ruleset in ORDERS and "fish" not in unit["type"] and chance.random() < 0.25:
        unit["orders"] = chance.choices(ORDERS[ruleset], k=3)
    return unit


def random_document(number):
    chance = Random(number)
    rulesets = chance.choice([["aquazone"], ["h2o"], ["aquazone", "h2o"], ["aquazone", "h2o"]])
    if chance.random() < 0.2:
        rulesets = [*rulesets, "gyrocopters"]
    width, height = size = chance.choice([(72, 48), (40, 40), (30, 20), (120, 60)])
    names = (f"U{each}" for each in range(99))
    sides = {
        f"s{side}": {
            "captain": chance.choice(["tactician", "tactician", "random", "idle"]),
            "units": [
                random_unit(chance, next(names), rulesets, size)
                for _ in range(chance.randint(1, 2))
            ],
        }
        for side in range(chance.choice([2, 2, 2, 3, 5]))
    }
    sea = {
        "width": width,
        "height": height,
        "edges": chance.choice(["withdraw", "open"]),
        "units": [],
    }
    if chance.random() < 0.3:
        corners = [(0.3, 0.1), (0.45, 0.2), (0.45, 0.45), (0.38, 0.25), (0.3, 0.4)]
        sea["scenery"] = [{"points": [[x * width, y * height] for x, y in corners]}]
    document = {"rulesets": rulesets, "turns": chance.randint(1, 14), "sea": sea, "sides": sides}
    document |= {
        "at_limit": chance.choice(["undecided", "points"]),
        "stalemate_turns": chance.choice([0, 3, 12]),
    }
    _add_extras(chance, document, [width * 0.6, height * 0.6])
    return document


def _add_extras(chance, document, spot):
    """Options, units on no side, and an objective."""
    wild, objectives, sea = [], [], document["sea"]
    if "aquazone" in document["rulesets"]:
        document["aquazone"] = random_options(chance, AquaZone)
        wild += ["aquazone.big_fish", "aquazone.smart_fish", "aquazone.small_dsv"]
        if len(document["sides"]) == 2:
            objectives += [("aquazone", "warhead", {"side": "s0", "at": spot})]
            objectives += [("aquazone", "escort", {"unit": "U0", "edge": "north"})]
        if len(document["sides"]) < 5:
            objectives += [("aquazone", "herd", {})]
    if "h2o" in document["rulesets"]:
        document["h2o"] = random_options(chance, H2O)
        wild += ["h2o.megdapus", "h2o.small_ship"]
        objectives += [("h2o", "race", {"buoys": [spot, [2, 2]]})]
    if chance.random() < 0.3:
        sea["units"].append({"type": chance.choice(wild), "at": spot})
    if objectives and chance.random() < 0.3:
        plugin, name, fields = chance.choice(objectives)
        document["objectives"] = {plugin: {name: fields}}
        if name == "herd":
            sea["units"].append({"type": "aquazone.stingray", "at": spot})


def watcher(scenario):
    """An observer that checks the core's invariants and those of each ruleset in play."""
    rulesets, gone = scenario.document["rulesets"], set()
    checks = [AquaZoneInvariants()] * ("aquazone" in rulesets) + [H2OInvariants()] * (
        "h2o" in rulesets
    )

    def observe(battle, event):
        assert isinstance(event.tell(), str)
        for check in checks:
            check(battle, event)
        if isinstance(event, tw.Retired) and event.status in ("destroyed", "withdrawn"):
            assert event.unit not in gone
            gone.add(event.unit)
        elif isinstance(event, tw.Moved):
            assert event.unit not in gone
            assert all(map(isfinite, (*event.path[-1], event.heading)))
            assert not battle.sea.scenery_at(event.path[-1], battle[event.unit].layer)
        elif isinstance(event, tw.TurnBegan):
            assert event.turn <= scenario.turns
            assert all(0 <= unit.strength <= 1 for unit in battle.units)

    return observe


def soak(number, battles=BATTLES_A_SCENARIO):
    """Play one random scenario. Its first battle is also played unobserved, to compare."""
    document = random_document(number)
    plugins = [EXAMPLES / "gyrocopters"] * ("gyrocopters" in document["rulesets"])
    scenario = tw.load_scenario(document, plugins=plugins)
    for battle in range(battles):
        result = tw.Battle(scenario, number, battle, observer=watcher(scenario)).play()
        assert (result.winner is not None) == (result.outcome in ("victory", "points"))
        assert battle or result == tw.run(scenario, number)


def _failure(number):
    try:
        soak(number)
    except Exception:
        return f"Scenario {number}: {json.dumps(random_document(number))}\n{traceback.format_exc()}"
    return None


def main():
    scenarios = int(sys.argv[1] if len(sys.argv) > 1 else 100_000) // BATTLES_A_SCENARIO
    failed = 0
    with ProcessPoolExecutor() as pool:
        for failure in filter(None, pool.map(_failure, range(scenarios), chunksize=10)):
            failed += 1
            print(failure, flush=True)
    print(f"{scenarios * BATTLES_A_SCENARIO:,} battles; {failed} of {scenarios:,} scenarios failed")
    return 1 if failed else 0


if __name__ == "__main__":
    sys.exit(main())
