"""Plays a stage of match-ups as one job, so that any number of workers share it."""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import chain

from tidewar.engine.dice import Dice
from tidewar.scenario.scenario import Scenario
from tidewar.studies.jobs import Row
from tidewar.studies.pricing.arena import Arena
from tidewar.studies.pricing.fit import Guess
from tidewar.studies.pricing.fleets import FleetPair
from tidewar.studies.pricing.results import Matchup
from tidewar.studies.results import Study
from tidewar.studies.session import Session
from tidewar.studies.stats.intervals import wilson
from tidewar.studies.stats.signs import LEAST_BATTLES, held_fire, orders_in
from tidewar.studies.variants import Run, play_in_turn

ROUNDS = 4
STAGES = ROUNDS + 2
"""A first look, the rounds of fitting, and the test."""


class MatchupPlayer:
    """Plays match-ups. Each fleet takes each side in turn, and no two battles share their dice."""

    def __init__(self, session: Session, arena: Arena, dice: Dice, planned: int) -> None:
        self._session, self._arena, self._dice, self._planned = session, arena, dice, planned
        self.played = 0
        self._offered: Counter[str] = Counter()
        self._passed_over: Counter[str] = Counter()
        self.fought: set[str] = set()
        """The types that have attacked in some battle, and those that declare no weapons."""

    @property
    def never_ordered(self) -> tuple[str, ...]:
        """The homebrew orders that no captain gave, in enough battles for that to tell."""
        offers = self._offered.items()
        return tuple(it for it, times in offers if self._passed_over[it] == times >= LEAST_BATTLES)

    def play(
        self, doing: str, drawn: Sequence[FleetPair], guess: Guess, battles: float
    ) -> list[Matchup]:
        """Play about `battles` battles in all, and every match-up at least once from each side."""
        if not drawn:
            return []
        ways = [way for fleets in drawn for way in (fleets, fleets[::-1])]
        runs = [
            Run(self._arena.scenario(way, guess.values), seed, STAGES * len(ways))
            for seed, way in enumerate(ways, self._dice.d(10**9))
        ]
        battles = max(len(ways), 2 * round(battles / 2))
        self.played += battles
        self._session.bar.total = max(self._planned, self.played)
        self._session.bar.set_description(doing)
        for run, row in play_in_turn(self._session, runs, battles):
            if row.error is None:
                kinds = chain(*run.scenario.homebrew_orders.values())
                self._offered.update(dict.fromkeys((kind.example for kind in kinds), 1))
                self._passed_over.update(orders_in(row.undone))
                self.fought.update(_fighters(run.scenario, row))
        studies = (run.study() for run in runs)
        return [_matchup(fleets, guess, next(studies), next(studies)) for fleets in drawn]


def _fighters(scenario: Scenario, row: Row) -> Iterator[str]:
    """A type that takes no orders is fought for by its rules, so any harm to a rival counts."""
    hurt = {it.side for it, (_, taken) in zip(scenario.units, row.units, strict=True) if taken}
    for it in scenario.units:
        automatic = not scenario.rules.orders.open_to(it.blueprint.type)
        if it.side and (not held_fire(row.undone, it.name) or (automatic and hurt - {it.side})):
            yield it.blueprint.name


def _matchup(fleets: FleetPair, guess: Guess, one: Study, other: Study) -> Matchup:
    """A match-up from its two studies, of which the second has the fleets swapped."""
    first, second = one.sides
    wins = (
        one.sides[first].wins + other.sides[second].wins,
        one.sides[second].wins + other.sides[first].wins,
    )
    return Matchup(
        fleets=fleets,
        totals=(guess.total(fleets[0]), guess.total(fleets[1])),
        expected=guess.share(fleets),
        completed=one.completed + other.completed,
        wins=wins,
        share=wilson(wins[0], sum(wins)),
        commands=(one.command, other.command),
        studies=(one, other),
    )
