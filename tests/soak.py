"""Plays random valid scenarios, and checks what must hold of every battle.

Each seed makes a scenario and plays 20 battles of it, with the invariants checked at every event.
The costly checks fall on a share. One battle in 20 is played again unobserved, and forked between
turns, and its survivors are loaded again. One in 100 is a game of random choices that is forked,
undone, saved, loaded and verified, and has its replay page and handout written. One scenario in 10
is put to the test of secrets.
"""

import argparse
import json
import sys
import traceback
import warnings
from concurrent.futures import ProcessPoolExecutor
from math import ceil, isfinite
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

import tidewar as tw
from tests.aquazone.invariants import AquaZoneInvariants
from tests.core.games import delegated, pick, seen, wander
from tests.h2o.invariants import Invariants as H2OInvariants
from tests.support.fog import leaks
from tests.support.random_scenarios import random_document
from tests.support.survivors import check_survivors
from tidewar import house
from tidewar_h2o import H2O

BATTLES_A_SCENARIO = 20
SCENARIOS_A_GAME = 5
SCENARIOS_A_TEST_OF_SECRETS = 10
MOST_CHOICES = 40
GYROCOPTERS = Path(__file__).parents[1] / "examples" / "gyrocopters"


class CoreInvariants:
    """What must hold under any rules, as an observer of one battle."""

    def __init__(self, scenario):
        self.placements = {unit.name: unit for unit in scenario.units}
        self.due, self.gone, self.points = set(), set(), {}

    def __call__(self, battle, event):
        assert isinstance(event.tell(), str)
        match event:
            case tw.Retired(status="destroyed" | "withdrawn" | "escaped"):
                self._check_present(event.unit)
                self.gone.add(event.unit)
            case tw.Moved():
                self._check_present(event.unit)
                assert all(map(isfinite, (*event.path[-1], event.heading)))
                assert battle.sea.is_clear(event.path, battle[event.unit].layer), event
            case tw.HitLanded():
                self._check_present(event.target)
            case tw.Decided() if battle.turn:
                assert event.unit not in self.due
            case house.Delayed():
                self.due.add(event.unit)
            case house.Arrived():
                assert battle.turn == self.placements[event.unit].arrives
                self.due.remove(event.unit)
            case house.Retreating():
                assert event.strength < self.placements[event.unit].retreat_at
            case house.ZoneScored(sides=[side]):
                self.points[side] = self.points.get(side, 0) + 1
                assert event.points == self.points[side]
            case tw.TurnBegan():
                assert battle.scenario.first_turn <= event.turn <= battle.scenario.turns
                assert all(0 <= unit.strength <= 1 for unit in battle.units)
                assert all(self.placements[name].arrives >= event.turn for name in self.due)

    def _check_present(self, name):
        assert name not in self.gone, f"{name} has left the table"
        assert name not in self.due, f"{name} has not arrived"


def watcher(scenario):
    """An observer that checks the core's invariants and those of each ruleset in play."""
    rulesets = {"aquazone": AquaZoneInvariants, "h2o": H2OInvariants}
    checks = [CoreInvariants(scenario)]
    checks += [kind() for name, kind in rulesets.items() if name in scenario.document["rulesets"]]

    def observe(battle, event):
        for check in checks:
            check(battle, event)

    return observe


def check_result(scenario, result):
    assert (result.winner is not None) == (result.outcome in ("victory", "points"))
    assert all(0 <= share <= 1 for share in result.strength.values())
    json.dumps(result.to_json(), allow_nan=False)
    for unit in scenario.units:
        ended, named = result.units[unit.name], getattr(unit.blueprint.type, "punks", ())
        assert (ended.status == "due") == ((unit.arrives or 0) > result.turns)
        assert list(ended.members) == [punk.name for punk in named]
        for punk in named:
            if not punk.level and scenario.rules.options(H2O).level_0 == "dead":
                assert ended.members[punk.name] != "down", "level 0 dies outright"


def check_forks(scenario, result, chance, plugins):
    """Unobserved, and forked between turns, it is the same battle. Fresh dice leave it alone."""
    with tw.Battle(scenario, result.seed, result.battle) as battle:
        for _ in range(scenario.first_turn, chance.randint(scenario.first_turn, result.turns)):
            battle.play_turn()
        twin = battle.fork()
        with battle.fork(seed=1) as stray:
            stray.play_turn()
        assert twin.play() == battle.play() == result
        with TemporaryDirectory() as folder:
            check_survivors(battle, Path(folder), plugins)


def check_game(game, chance, plugins, folder):
    """After some random choices, a fork that strays and undoes, and a saved game, end alike."""
    path = folder / "game.jsonl"
    wander(game, chance, chance.randrange(MOST_CHOICES))
    before = game.request and seen(game.request)
    game.save(path)
    with game.fork() as twin, tw.load_game(path, plugins=plugins) as loaded:
        steps = 0
        while twin.request and steps < 3:
            pick(twin, chance)
            steps += 1
        if steps:
            twin.undo(steps)
            assert seen(twin.request) == seen(loaded.request) == seen(game.request) == before
        assert delegated(twin) == delegated(loaded) == delegated(game)
    game.save(path)
    record = tw.load_record(path)
    assert record.verify(plugins) == []
    record.save_page(folder / "replay.html")
    tw.write_handout(game.scenario, folder / "handout.html", game.seed)


def soak(seed, battles=BATTLES_A_SCENARIO, games=0, secrets=False):
    """Play one random scenario, and raise at the first thing that does not hold.

    The last `games` of its battles are played by hand.
    """
    document, chance = random_document(seed), Random(seed)
    plugins = [GYROCOPTERS] * ("gyrocopters" in document["rulesets"])
    scenario = tw.load_scenario(document, plugins=plugins)
    for number in range(battles - games):
        result = tw.Battle(scenario, seed, number, observer=watcher(scenario)).play()
        check_result(scenario, result)
        if number == 0:
            check_forks(scenario, result, chance, plugins)
    for number in range(battles - games, battles):
        with (
            TemporaryDirectory() as folder,
            warnings.catch_warnings(action="error"),
            tw.Game(scenario, seed, battle=number, observer=watcher(scenario)) as game,
        ):
            check_game(game, chance, plugins, Path(folder))
            check_result(scenario, game.result)
    if secrets:
        assert [it for it in leaks(scenario, seed, turns=2, searching=False) if it[2]] == []


def _failure(seed):
    try:
        secrets = seed % SCENARIOS_A_TEST_OF_SECRETS == 1
        soak(seed, games=int(seed % SCENARIOS_A_GAME == 0), secrets=secrets)
    except Exception:
        return (
            f"Seed {seed} failed. To repeat it: python -m tests.soak 1 --first {seed}\n"
            f"{json.dumps(random_document(seed))}\n{traceback.format_exc()}"
        )
    return None


def main():
    parser = argparse.ArgumentParser(prog="python -m tests.soak", description=__doc__)
    parser.add_argument("battles", type=int, nargs="?", default=100_000)
    parser.add_argument("--first", type=int, default=0, help="the first seed, to split a run")
    parser.add_argument("--workers", type=int, help="all cores by default")
    given = parser.parse_args()
    seeds = range(given.first, given.first + ceil(given.battles / BATTLES_A_SCENARIO))
    failed = 0
    with ProcessPoolExecutor(given.workers) as pool:
        for failure in filter(None, pool.map(_failure, seeds, chunksize=10)):
            failed += 1
            print(failure, flush=True)
    print(
        f"Seeds {seeds.start} to {seeds.stop - 1}, of {BATTLES_A_SCENARIO} battles each "
        f"({len(seeds) * BATTLES_A_SCENARIO:,}): {failed} failed"
    )
    return 1 if failed else 0


if __name__ == "__main__":
    sys.exit(main())
