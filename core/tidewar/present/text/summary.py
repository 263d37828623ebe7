"""A study's result as text for a terminal: paragraphs and tables, with the answer first."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from itertools import accumulate
from statistics import fmean
from typing import NamedTuple

from tidewar.present.text.sentences import (
    Answer,
    answer,
    caveats,
    counted,
    percent,
    points,
    settings,
)
from tidewar.scenario.reading.overrides import format_value
from tidewar.studies.results import Balance, Comparison, Study, Sweep, UnitSummary
from tidewar.studies.stats.tally import MOST_FAILURES_KEPT

MOST_UNITS_SHOWN = 24


class Columns(NamedTuple):
    headings: Sequence[str]
    rows: Sequence[Sequence[str]]


class Fate(NamedTuple):
    """How a unit, or a group of one type, fared in one study."""

    label: str
    survived: float
    damage: float
    losses: str


Block = str | Columns


def summary(result: Answer) -> Iterator[Block]:
    """The blocks to print, with a blank line between each and the next."""
    match result:
        case Study():
            yield from _study(result)
        case Comparison():
            yield from _comparison(result)
        case Sweep():
            yield from _sweep(result)
        case Balance():
            yield from _balance(result)
    yield f"To repeat it: {result.command}"


def failures(result: Answer) -> str:
    """What went wrong in the battles that failed, and how to replay them."""
    lines = [f"{counted(result.failed, 'battle')} failed, and no rate includes them."]
    seen: set[str] = set()
    for failure in (each for study in studies_in(result) for each in study.failures):
        if failure.error not in seen and len(seen) < MOST_FAILURES_KEPT:
            seen.add(failure.error)
            lines += [f"  Battle {failure.battle}: {failure.error}"]
            lines += [f"  To replay it: {failure.command}"]
    return "\n".join(lines)


def studies_in(result: Answer) -> list[Study]:
    """Every study that a result is made of."""
    match result:
        case Study():
            return [result]
        case Comparison():
            return [result.base, result.variant]
        case Sweep():
            return [cell.study for cell in result.cells]
        case Balance():
            return [trial.study for trial in (*result.trials, result.best) if trial]


def _opening(result: Answer, what: str, *more: str) -> str:
    failed = f", {result.failed:,} failed" if result.failed else ""
    return "\n".join([f"{result.title}: {what}{failed}, seed {result.seed}", answer(result), *more])


def _study(study: Study) -> Iterator[Block]:
    played = counted(study.battles, "battle")
    if study.precision:
        played += f" (cap {study.planned:,})"
    if study.position:
        played += ", half with the sides swapped"
    yield _opening(study, played, *caveats(study))
    if not study.completed:
        return
    yield Columns(
        ("Side", "Captain", "Wins", "Rate (95% interval)", "Of decided battles"),
        [
            (name, side.captain, f"{side.wins:,}", percent(side.estimate), _share(study, name))
            for name, side in study.sides.items()
        ],
    )
    yield (
        f"Outcomes: {_shares(study.outcomes, study.completed)}\n"
        f"Ended by: {_shares(study.ended_by, study.completed)}\n"
        f"Turns: mean {study.mean_turns:.1f}, {_spread(study.lengths)}"
    )
    units = [
        (name, side or "none", kind, f"{fate.survived:.1%}", f"{fate.damage:.1f}")
        for name, side, kind, (fate,) in unit_groups({"": study})
    ]
    yield Columns(("Unit", "Side", "Type", "Survived", "Mean damage"), units)
    means = [
        (name, label, amount(mean))
        for name, statistic in study.statistics.items()
        for label, mean in statistic.means.items()
    ]
    if means:
        yield Columns(("Statistic", "Of", "Mean a battle"), means)
    if study.notable:
        yield Columns(
            ("Worth a look", "Winner", "Turns", "Command"),
            [
                (title, each.winner or "none", str(each.turns), each.command)
                for title, each in study.notable.items()
            ],
        )
    yield f"Played in {study.seconds:.1f} s. Digest {study.digest}"


def unit_groups(studies: Mapping[str, Study]) -> Iterator[tuple[str, str | None, str, list[Fate]]]:
    """Each unit's name, side, type and fates; or each side's types, if there are too many units."""
    by_name = all(len(study.units) <= MOST_UNITS_SHOWN for study in studies.values())
    groups: dict[tuple[str, str | None, str], dict[str, list[UnitSummary]]] = {}
    for label, study in studies.items():
        for name, unit in study.units.items():
            key = (name if by_name else "", unit.side, unit.type)
            groups.setdefault(key, defaultdict(list))[label].append(unit)
    for (name, side, kind), members in groups.items():
        sizes = " / ".join(dict.fromkeys(counted(len(each), "unit") for each in members.values()))
        yield name or sizes, side, kind, [_fate(label, each) for label, each in members.items()]


def _fate(label: str, members: Sequence[UnitSummary]) -> Fate:
    statuses = sorted({status for unit in members for status in unit.statuses} - {"active"})
    losses = [f"{s} {fmean(unit.statuses.get(s, 0) for unit in members):.1%}" for s in statuses]
    survived = fmean(unit.survived for unit in members)
    return Fate(label, survived, fmean(unit.damage_taken for unit in members), ", ".join(losses))


def _comparison(comparison: Comparison) -> Iterator[Block]:
    both = base, variant = comparison.base, comparison.variant
    played = f"{counted(base.battles, 'battle')} each of the base and the variant"
    yield _opening(comparison, played, f"Variant: {settings(comparison.changes) or 'no change'}")
    if not comparison.pairs:
        return
    yield Columns(
        ("Side", "Captain", "Base", "Variant", "Difference (95% interval)"),
        [
            (side, _captains(both, side), *(_rate(each, side) for each in both), points(change))
            for side, change in comparison.difference.items()
        ],
    )
    rows = [("Mean turns", *(f"{each.mean_turns:.1f}" for each in both))]
    rows += [
        (f"Outcome: {_words(name)}", *(f"{s.outcomes[name] / s.completed:.1%}" for s in both))
        for name in base.outcomes
        if base.outcomes[name] or variant.outcomes[name]
    ]
    means = [
        {f"{name}: {label}": mean for name, s in each.items() for label, mean in s.means.items()}
        for each in (base.statistics, variant.statistics)
    ]
    rows += [
        (label, *(amount(each.get(label, 0)) for each in means))
        for label in sorted({*means[0], *means[1]})
    ]
    yield Columns(("A battle", "Base", "Variant"), rows)


def _sweep(sweep: Sweep) -> Iterator[Block]:
    studies = studies_in(sweep)
    sides = list(dict.fromkeys(side for study in studies for side in study.sides))
    played = f"{counted(len(studies), 'cell')} of {counted(studies[0].battles, 'battle')}"
    yield _opening(sweep, played, _commanders(studies))
    yield Columns(
        (*sweep.grid, *(f"{side} wins" for side in sides), "No winner", "Mean turns"),
        [
            (
                *map(format_value, cell.values.values()),
                *(_rate(cell.study, side) for side in sides),
                _undecided(cell.study),
                f"{cell.study.mean_turns:.1f}",
            )
            for cell in sweep.cells
        ],
    )


def _balance(balance: Balance) -> Iterator[Block]:
    trials, best = list(balance.trials), balance.best
    if best and best.study.seed != balance.seed:
        trials.append(best)
    searched = f"{balance.key} from {balance.low} to {balance.high}"
    yield _opening(balance, searched, _commanders(studies_in(balance)))
    yield Columns(
        ("Value", "Battles", f"{balance.side}, of decided battles", "No winner", ""),
        [
            (
                str(trial.value),
                f"{trial.study.battles:,}",
                _share(trial.study, balance.side),
                _undecided(trial.study),
                "" if trial.study.seed == balance.seed else f"fresh seed {trial.study.seed}",
            )
            for trial in trials
        ],
    )


def _commanders(studies: Sequence[Study]) -> str:
    sides = dict.fromkeys(side for study in studies for side in study.sides)
    return "Captains: " + ", ".join(f"{_captains(studies, side)} for {side}" for side in sides)


def _captains(studies: Sequence[Study], side: str) -> str:
    return " / ".join(dict.fromkeys(s.sides[side].captain for s in studies if side in s.sides))


def _rate(study: Study, side: str) -> str:
    return percent(study.sides[side].estimate) if side in study.sides and study.completed else "-"


def _share(study: Study, side: str) -> str:
    return percent(study.sides[side].decided) if study.decided else "-"


def _undecided(study: Study) -> str:
    return f"{1 - study.decided / study.completed:.1%}" if study.completed else "-"


def _shares(counts: Mapping[str, int], total: int) -> str:
    ranked = sorted(counts.items(), key=lambda pair: -pair[1])
    return ", ".join(f"{_words(name)} {count / total:.1%}" for name, count in ranked if count)


def _spread(lengths: Mapping[int, int]) -> str:
    def quantile(share: float) -> int:
        so_far = zip(lengths, accumulate(lengths.values()), strict=True)
        return next(turns for turns, seen in so_far if seen >= share * sum(lengths.values()))

    return (
        f"median {quantile(0.5)}, middle half {quantile(0.25)} to {quantile(0.75)}, "
        f"shortest {min(lengths)}, longest {max(lengths)}"
    )


def amount(mean: float) -> str:
    """A statistic's mean, with digits enough to show a rare one."""
    return f"{mean:,.2f}" if abs(mean) >= 0.1 or not mean else f"{mean:.2g}"


def _words(name: str) -> str:
    return name.replace("_", " ")
