"""What prices leave unmended: how far the test was from even, and the match-ups to blame."""

from collections.abc import Collection, Iterator, Mapping, Sequence
from graphlib import CycleError, TopologicalSorter
from itertools import combinations, pairwise, permutations
from statistics import fmean

import numpy as np
from scipy.special import bdtr

from tidewar.engine.ecs.types import Blueprint
from tidewar.studies.pricing.results import Flaw, Matchup
from tidewar.studies.stats.intervals import wilson

FLUKES = 0.1
"""The share of battles that a type may win without a weapon, as when its enemy runs aground."""
ENOUGH = 30
"""Battles without a scratch, after which a type is said to do no harm."""


def unarmed(types: Mapping[str, Blueprint], duels: Sequence[Matchup]) -> list[tuple[str, ...]]:
    """Each type that declares no weapon against another, unless it beat that other all the same."""
    found: list[tuple[str, ...]] = []
    for one, other in permutations(types, 2):
        target = types[other].type
        if not any(each.can_hurt(target.kind, target.layer) for each in types[one].weapons):
            played = _between(one, other, duels)
            wins = sum(it.wins[other in it.fleets[0]] for it in played)
            if wins <= FLUKES * sum(it.completed for it in played):
                found.append((one, other))
    return found


def flaws(
    names: Sequence[str],
    harmless: Collection[tuple[str, ...]],
    fitted: Sequence[Matchup],
    tests: Sequence[Matchup],
) -> Iterator[Flaw]:
    for one, other in combinations(names, 2):
        played = _between(one, other, [*fitted, *tests])
        completed = sum(it.completed for it in played)
        idle = [
            Flaw("harmless" if pair in harmless else "futile", pair)
            for pair in ((one, other), (other, one))
            if pair in harmless or (completed >= ENOUGH and _unscathed(pair[1], played))
        ]
        yield from idle
        if not idle and wilson(sum(it.decided for it in played), completed).high < 0.5:
            yield Flaw("undecided", (one, other))
    yield from _cycles(tests)


def distances(tests: Sequence[Matchup]) -> tuple[float | None, float | None]:
    """The mean distance from even, and what dice and unequal totals alone would make it."""
    decided = [it for it in tests if it.decided]
    if not decided:
        return None, None
    return fmean(abs(it.share.value - 0.5) for it in decided), fmean(map(_by_chance, decided))


def _by_chance(matchup: Matchup) -> float:
    wins = np.arange(matchup.decided + 1)
    chances = np.diff(bdtr(wins, matchup.decided, matchup.expected), prepend=0)
    return float(chances @ abs(wins / matchup.decided - 0.5))


def _between(one: str, other: str, matchups: Sequence[Matchup]) -> list[Matchup]:
    """The match-ups of a fleet all of one of these types against a fleet all of the other."""
    wanted = sorted([[one], [other]])
    return [it for it in matchups if sorted(map(list, it.fleets)) == wanted]


def _unscathed(name: str, matchups: Sequence[Matchup]) -> bool:
    return all(
        not unit.damage_taken and unit.survived == 1
        for it in matchups
        for study in it.studies
        for unit in study.units.values()
        if study.completed and unit.side and unit.type == name
    )


def _cycles(tests: Sequence[Matchup]) -> Iterator[Flaw]:
    """Rings of types that surely beat the next. No pair is blamed twice."""
    beaten_by: dict[str, list[str]] = {}
    for it in tests:
        if it.favoured is not None and all(len(fleet) == 1 for fleet in it.fleets):
            (winner,), (loser,) = it.fleets[it.favoured], it.fleets[1 - it.favoured]
            beaten_by.setdefault(loser, []).append(winner)
    while True:
        try:
            TopologicalSorter(beaten_by).prepare()
        except CycleError as error:
            ring = error.args[1]
            yield Flaw("cycle", tuple(ring[:-1]))
            for winner, loser in pairwise(ring):
                beaten_by[loser].remove(winner)
        else:
            return
