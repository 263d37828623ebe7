"""A study's result as text for a terminal: paragraphs and tables, with the answer first."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import accumulate

from tidewar.present.text import audits, prices, tables
from tidewar.present.text.figures import counted, percent, points, settings
from tidewar.present.text.sentences import Answer, answer, caveats, measured
from tidewar.present.text.tables import Columns, Studies
from tidewar.scenario.reading.overrides import format_value
from tidewar.studies.auditing.results import Audit
from tidewar.studies.pricing.results import Pricing
from tidewar.studies.results import Balance, Comparison, Study, Sweep
from tidewar.studies.stats.intervals import share
from tidewar.studies.stats.tally import MOST_FAILURES_KEPT

Block = str | Columns


def summary(result: Answer, *, details: bool = False) -> Iterator[Block]:
    """The blocks to print, with a blank line between each and the next."""
    match result:
        case Study():
            yield from _study(result, details)
        case Audit():
            yield from _audit(result)
        case Comparison():
            yield from _comparison(result, details)
        case Sweep():
            yield from _sweep(result)
        case Balance():
            yield from _balance(result)
        case Pricing():
            yield from _pricing(result, details)
    yield f"To repeat it: {result.command}"


def failures(result: Answer) -> str:
    """What went wrong in the battles that failed, and how to replay them."""
    where = ""
    if isinstance(result, Comparison):
        where = f" ({result.base.failed:,} in the base, {result.variant.failed:,} in the variant)"
    lines = [f"{counted(result.failed, 'battle')} failed{where}, and no rate includes them."]
    seen: set[str] = set()
    for failure in (each for study in studies_in(result) for each in study.failures):
        if failure.error not in seen and len(seen) < MOST_FAILURES_KEPT:
            seen.add(failure.error)
            lines += [f"  Battle {failure.battle}: {failure.error}"]
            lines += [f"  To replay it: {failure.command}"]
    return "\n".join(lines)


def studies_in(result: Answer) -> list[Study]:
    """Every study that a result is made of."""
    return [study for _, study in result.parts()]


def options(result: Answer) -> str:
    """The options that are off their defaults, but for those that the question itself varies."""
    first, *rest = (study.options for study in studies_in(result))
    has_base = isinstance(result, Comparison | Audit)
    lines = [it for it in first if has_base or all(it in each for each in rest)]
    return f"Options not at their defaults: {'; '.join(lines)}" if lines else ""


def changes(comparison: Comparison) -> str:
    """`turns=20 (base: 30)`"""
    parts = []
    for key, value in comparison.changes.items():
        before = " or ".join(map(format_value, comparison.before.get(key, ()))) or "not set"
        parts.append(f"{settings({key: value})} (base: {before})")
    return ", ".join(parts) or "no change"


def _opening(result: Answer, what: str, *more: str) -> str:
    failed = f", {result.failed:,} failed" if result.failed else ""
    title = f"{result.title}: {what}{failed}, seed {result.seed}"
    return "\n".join(filter(None, [title, answer(result), *more, options(result)]))


def _study(study: Study, details: bool) -> Iterator[Block]:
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
    yield tables.units(study, details=details)
    yield from _people_and_counts({"": study}, details)
    if study.notable:
        yield Columns(
            ("Worth a look", "Winner", "Turns", "Command"),
            [
                (title, each.winner or "none", str(each.turns), each.command)
                for title, each in study.notable.items()
            ],
        )
    yield f"Played in {study.seconds:.1f} s. Digest {study.digest}"


def _people_and_counts(studies: Studies, details: bool) -> Iterator[Block]:
    if people := tables.people(studies):
        yield people
        yield "\n".join(tables.deaths(studies))
    brief, whole = (tables.statistics(studies, details=each) for each in (details, True))
    if brief:
        yield brief
    if whole and not details:
        yield "Add --details for every statistic."


def _audit(audit: Audit) -> Iterator[Block]:
    yield _opening(audit, audits.extent(audit), *audits.caveats(audit))
    if not audit.base.completed:
        return
    if findings := audits.findings(audit):
        yield audits.as_text("What it rests on:", findings)
    if audit.captains:
        yield from (audits.captains(audit), audits.captains_note(audit))
    if overrulings := audits.overrulings(audit):
        yield audits.as_text("Where the admiral gained most, by its own estimate:", overrulings)
    if audit.rules:
        yield from (audits.rules(audit), audits.rules_note(audit))
    yield from audits.left_out(audit)


def _comparison(comparison: Comparison, details: bool) -> Iterator[Block]:
    both = base, variant = comparison.base, comparison.variant
    played = f"{counted(base.battles, 'battle')} each of the base and the variant"
    yield _opening(comparison, played, f"Variant: {changes(comparison)}")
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
        (f"Outcome: {_words(name)}", *(share(s.outcomes[name] / s.completed) for s in both))
        for name in base.outcomes
        if base.outcomes[name] or variant.outcomes[name]
    ]
    yield Columns(("A battle", "Base", "Variant"), rows)
    yield from _people_and_counts({"base": base, "variant": variant}, details)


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
                f"{cell.study.mean_turns:.1f}" if cell.study.completed else "-",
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
        (
            "Value",
            "Battles",
            "Mean length" if balance.target_turns else f"{balance.side}, of decided battles",
            "No winner",
            "",
        ),
        [
            (
                str(trial.value),
                f"{trial.study.battles:,}",
                measured(balance, trial),
                _undecided(trial.study),
                "" if trial.study.seed == balance.seed else f"fresh seed {trial.study.seed}",
            )
            for trial in trials
        ],
    )


def _pricing(pricing: Pricing, details: bool) -> Iterator[Block]:
    played = f"prices from {counted(pricing.battles, 'battle')}"
    yield _opening(pricing, played, *prices.caveats(pricing), _commanders(studies_in(pricing)))
    yield prices.values(pricing)
    if flaws := prices.flaws(pricing):
        yield "\n".join(["No price mends these:", *flaws])
    if shown := prices.furthest_first(pricing)[: None if details else prices.MOST_TESTS_SHOWN]:
        yield prices.tests(pricing, shown)
    if len(shown) < len(pricing.tests):
        yield f"Those are the furthest from even. Add --details for all {len(pricing.tests)}."
    if pricing.toml:
        yield f"# To paste into the scenario:\n{pricing.toml.rstrip()}"


def _commanders(studies: Sequence[Study]) -> str:
    sides = dict.fromkeys(side for study in studies for side in study.sides)
    return "Captains: " + ", ".join(f"{_captains(studies, side)} for {side}" for side in sides)


def _captains(studies: Sequence[Study], side: str) -> str:
    return " / ".join(dict.fromkeys(s.sides[side].captain for s in studies if side in s.sides))


def _rate(study: Study, side: str) -> str:
    if not study.completed:
        return "failed"
    return percent(study.sides[side].estimate) if side in study.sides else "-"


def _share(study: Study, side: str) -> str:
    return percent(study.sides[side].decided) if study.decided else "-"


def _undecided(study: Study) -> str:
    return share(1 - study.decided / study.completed) if study.completed else "-"


def _shares(counts: Mapping[str, int], total: int) -> str:
    ranked = sorted(counts.items(), key=lambda pair: -pair[1])
    return ", ".join(f"{_words(name)} {share(count / total)}" for name, count in ranked if count)


def _spread(lengths: Mapping[int, int]) -> str:
    def quantile(part: float) -> int:
        so_far = zip(lengths, accumulate(lengths.values()), strict=True)
        return next(turns for turns, seen in so_far if seen >= part * sum(lengths.values()))

    return (
        f"median {quantile(0.5)}, middle half {quantile(0.25)} to {quantile(0.75)}, "
        f"shortest {min(lengths)}, longest {max(lengths)}"
    )


def _words(name: str) -> str:
    return name.replace("_", " ")
