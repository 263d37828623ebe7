"""Adds rows up into a study, in memory that does not grow with their number."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable
from functools import partial
from hashlib import blake2b
from itertools import accumulate
from typing import NamedTuple, get_args

from tidewar.engine.ecs.components import UNBEATEN, Status
from tidewar.engine.referee import AT_LIMIT, LAST_SIDE, NO_SIDE
from tidewar.engine.result import Ending, Outcome
from tidewar.scenario.scenario import Scenario
from tidewar.studies.jobs import Row
from tidewar.studies.metadata import Metadata
from tidewar.studies.results import Study
from tidewar.studies.stats.intervals import Estimate, Pairs, clustered, wilson
from tidewar.studies.stats.signs import LEAST_BATTLES, Signs, Undone, in_both, signs
from tidewar.studies.stats.summaries import (
    FATES,
    Failure,
    Notable,
    SideSummary,
    StatisticSummary,
    UnitSummary,
)
from tidewar.studies.storage.frames import KEPT_BYTES, BattleTable, RowLog

MOST_FAILURES_KEPT = 5


class _Pick(NamedTuple):
    """A candidate for a notable battle. The lowest score is chosen, and then the earliest."""

    score: float
    place: int
    winner: str | None
    turns: int


def _plain_ending(row: Row) -> str:
    """As much as can be told of an ending whose name was not stored."""
    if row.ended_by == "fight":
        return LAST_SIDE if row.winner else NO_SIDE
    return AT_LIMIT.get(row.ended_by or "", "objective")


class Tally:
    """Running totals. Rows come in the study's order, so sums are the same whoever played them."""

    def __init__(
        self, meta: Metadata, again: Callable[[int], Iterable[Row]], shared_by: int = 1
    ) -> None:
        """`again(n)` gives the first rows once more. `shared_by` studies make up one result."""
        self.meta = meta
        self._again = again
        self._log = RowLog(KEPT_BYTES // shared_by)
        self.battles = 0
        self.failed = 0
        self._digest = blake2b(digest_size=16)
        self._unit_turns = 0
        self._wins: Counter[str | None] = Counter()
        self._outcomes: dict[str, int] = dict.fromkeys(get_args(Outcome), 0)
        self._ended_by: dict[str, int] = dict.fromkeys(get_args(Ending), 0)
        self._endings: Counter[str] = Counter()
        self._lengths: Counter[int] = Counter()
        self._statuses: list[Counter[str]] = [Counter() for _ in meta.units]
        self._damage = [0.0] * len(meta.units)
        self._amounts: dict[str, dict[str, float]] = defaultdict(lambda: defaultdict(float))
        self._people: dict[str, dict[str, Counter[str]]] = defaultdict(lambda: defaultdict(Counter))
        self._with_deaths: Counter[str | None] = Counter()
        self._errors: Counter[str] = Counter()
        self._first_with_error: dict[str, int] = {}
        self._alike: Counter[tuple[str | None, int]] = Counter()
        self._first_alike: dict[tuple[str | None, int], int] = {}
        self._picks: dict[str, _Pick] = {}
        self._pairs = Pairs()
        self._previous = Row()
        self._undone: Undone = {}

    def add(self, row: Row) -> None:
        place, previous = self.battles, self._previous
        self.battles, self._previous = place + 1, row
        self._digest.update(row.mark)
        self._log.add(row)
        if row.outcome is None or row.ended_by is None:
            self._add_failure(place, row.error or "")
            return
        self._undone = in_both(self._undone, row.undone) if self._wins else row.undone
        self._unit_turns += row.unit_turns
        self._wins[row.winner] += 1
        self._outcomes[row.outcome] += 1
        self._ended_by[row.ended_by] += 1
        self._endings[row.ending or _plain_ending(row)] += 1
        self._lengths[row.turns] += 1
        for index, (status, damage) in enumerate(row.units):
            self._statuses[index][status] += 1
            self._damage[index] += damage
        for name, amounts in row.statistics.items():
            totals = self._amounts[name]
            for label, amount in amounts.items():
                totals[label] += amount
        self._add_people(row)
        if not self.meta.locate(place)[1]:
            self._alike[row.winner, row.turns] += 1
            self._first_alike.setdefault((row.winner, row.turns), place)
        elif previous.error is None:
            self._pairs[row.winner, previous.winner] += 1
        if row.winner is not None:
            second, best = sorted(row.strength)[-2:]
            self._nominate("quickest", _Pick(row.turns, place, row.winner, row.turns))
            self._nominate("closest", _Pick(best - second, place, row.winner, row.turns))

    def rate(self, side: str, *, of_decided: bool = False) -> Estimate:
        """A side's share of the completed battles, or of those that had a winner."""
        wins = self._wins[side]
        trials = self._wins.total() - (self._wins[None] if of_decided else 0)
        if not self.meta.swaps_sides:
            return wilson(wins, trials)
        groups: Counter[tuple[int, int]] = Counter()
        for pair, count in self._pairs.items():
            won, size = pair.count(side), 2 - (pair.count(None) if of_decided else 0)
            groups[won, size] += count
            wins, trials = wins - won * count, trials - size * count
        # What is left are the battles whose twin failed.
        groups.update({(1, 1): wins, (0, 1): trials - wins})
        return clustered(groups)

    @property
    def margin(self) -> float:
        """The longest arm of any side's interval."""
        return max(self.rate(side).margin for side in self.meta.captains)

    def study(
        self,
        scenario: Scenario | None,
        seconds: float,
        planned: int | None = None,
        precision: float | None = None,
    ) -> Study:
        meta, completed = self.meta, self._wins.total() or 1
        planned = planned or self.battles
        return Study(
            title=meta.title,
            command=self.command(planned, precision),
            seed=meta.seed,
            battles=self.battles,
            failed=self.failed,
            planned=planned,
            precision=precision,
            digest=self._digest.hexdigest(),
            unit_turns=self._unit_turns,
            seconds=seconds,
            sides={side: self._side(side) for side in meta.captains},
            outcomes=dict(self._outcomes),
            ended_by=dict(self._ended_by),
            endings={name: count / completed for name, count in self._endings.most_common()},
            mean_turns=sum(turns * count for turns, count in self._lengths.items()) / completed,
            lengths=dict(sorted(self._lengths.items())),
            units={name: self._unit(index, name) for index, name in enumerate(meta.units)},
            statistics={
                name: StatisticSummary(
                    description,
                    {key: total / completed for key, total in sorted(self._amounts[name].items())},
                    name in meta.details,
                )
                for name, description in meta.statistics.items()
            },
            position=(
                {side: self._pairs.difference(side) for side in meta.captains}
                if meta.swaps_sides
                else None
            ),
            notable=self._notable(),
            failures=tuple(
                Failure(error, self._errors[error], meta.locate(at)[0], meta.replay_command(at))
                for error, at in self._first_with_error.items()
            ),
            scenario=scenario,
            options=meta.options,
            signs=self._signs(),
            table=BattleTable(meta, self._log.pages(), partial(self._again, self.battles)),
        )

    def _signs(self) -> Signs | None:
        if self._wins.total() < LEAST_BATTLES:
            return None
        never_won = [side for side in self.meta.captains if not self._wins[side]]
        return signs(never_won, self._undone, self.meta.command("audit"))

    def _add_failure(self, place: int, error: str) -> None:
        self.failed += 1
        if error in self._errors or len(self._errors) < MOST_FAILURES_KEPT:
            self._errors[error] += 1
            self._first_with_error.setdefault(error, place)

    def _add_people(self, row: Row) -> None:
        for unit, members in row.members.items():
            for name, fate in members.items():
                self._people[unit][name][fate] += 1
        struck = (unit for unit, members in row.members.items() if "dead" in members.values())
        self._with_deaths.update({self.meta.units[unit][0] for unit in struck})

    def _unit(self, index: int, name: str) -> UnitSummary:
        completed = self._wins.total() or 1
        fates = {each: self._statuses[index][each] / completed for each in get_args(Status)}
        people = {
            person: {fate: wilson(counts[fate], counts.total()) for fate in FATES}
            for person, counts in self._people.get(name, {}).items()
        }
        return UnitSummary(
            *self.meta.units[name],
            survived=sum(self._statuses[index][each] for each in UNBEATEN) / completed,
            damage_taken=self._damage[index] / completed,
            statuses={status: rate for status, rate in sorted(fates.items()) if rate},
            fates=fates,
            members={who: {fate: it[fate].value for fate in it} for who, it in people.items()},
            member_estimates=people,
        )

    def _nominate(self, title: str, pick: _Pick) -> None:
        self._picks[title] = min(self._picks.get(title, pick), pick)

    def _side(self, side: str) -> SideSummary:
        rate, decided = self.rate(side), self.rate(side, of_decided=True)
        manned = any(self.meta.units[unit][0] == side for unit in self._people)
        deaths = wilson(self._with_deaths[side], self._wins.total()) if manned else None
        captain, wins = self.meta.captains[side], self._wins[side]
        return SideSummary(captain, wins, rate.value, rate.low, rate.high, decided, deaths)

    def command(self, planned: int, precision: float | None) -> str:
        more: list[object] = ["-n", self.battles or planned]  # Fewer, if it was cut short.
        if precision and (self.margin <= precision or self.battles == planned):
            more = ["--precision", precision, "-n", planned]
        return self.meta.command("sim", *more, *["--swap-sides"] * self.meta.swaps_sides)

    def _notable(self) -> dict[str, Notable]:
        meta = self.meta
        picks = {"typical": self._typical(), **self._picks} if self._alike else self._picks
        return {
            title: Notable(*meta.locate(place), winner, turns, meta.replay_command(place))
            for title, (_, place, winner, turns) in picks.items()
        }

    def _typical(self) -> _Pick:
        """The first battle with the commonest winner, and the median length of that side's wins."""
        wins: Counter[str | None] = Counter()
        for (winner, _), count in self._alike.items():
            wins[winner] += count
        ((winner, total),) = wins.most_common(1)
        lengths = sorted(turns for each, turns in self._alike if each == winner)
        so_far = accumulate(self._alike[winner, turns] for turns in lengths)
        turns = next(each for each, seen in zip(lengths, so_far, strict=True) if 2 * seen >= total)
        return _Pick(0, self._first_alike[winner, turns], winner, turns)
