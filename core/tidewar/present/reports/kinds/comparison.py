"""The report of `compare`: what one change does."""

from collections.abc import Iterator

from tidewar.present.reports import battles, charts, odds
from tidewar.present.reports.blocks import TEXT, Block, Chart, Headline, Table, only
from tidewar.present.text.figures import (
    amounts,
    before_and_after,
    changed,
    counted,
    percent,
    points,
)
from tidewar.scenario.reading.overrides import format_setting, format_value, is_include
from tidewar.studies.results import EVEN_WITHIN, Comparison
from tidewar.studies.stats.differences import Change
from tidewar.studies.stats.intervals import share

MOST_CHANGES_SHOWN = 5


def headline(comparison: Comparison) -> Headline:
    base, variant = comparison.base, comparison.variant
    return Headline(
        f"{counted(base.battles, 'battle')} each of the base and the variant",
        _answer(comparison),
        [f"Variant: {_changes(comparison)}", odds.options(base)],
        failed_in=f"{base.failed:,} in the base, {variant.failed:,} in the variant",
    )


def blocks(comparison: Comparison) -> Iterator[Block]:
    if not comparison.pairs:
        return
    both = base, variant = comparison.base, comparison.variant
    studies, colours = {"base": base, "variant": variant}, odds.colours_of(comparison)
    changes = list(comparison.difference.items())
    bars = [charts.Bar(side, points(it), it, colours[side]) for side, it in changes]
    note = (
        "Each side's win rate in the variant less that in the base, on the same dice. "
        "A whisker that crosses zero may be chance."
    )
    plot = charts.bars(bars[: charts.MOST_SIDES], signed=True)
    yield Chart(plot, title="What the change does", note=note)
    yield odds.win_rates(studies, colours)
    rows = [
        (side, odds.captains(both, side), *(odds.win_rate(s, side) for s in both), points(change))
        for side, change in changes
    ]
    headings = ("Side", "Captain", "Base", "Variant", "Difference (95% interval)")
    yield Table(headings, rows, title="The figures")
    if sure := [it for it in comparison.moved if it.sure]:
        moved = [(it.what, *before_and_after(it), _interval(it)) for it in sure]
        columns = ("Changed beyond chance", *headings[2:])
        yield Table(columns, moved, MOST_CHANGES_SHOWN, title="What changed, the largest first")
    yield from battles.page_section("The battles", studies, colours)
    rows = [("Mean turns", *(f"{each.mean_turns:.1f}" for each in both))]
    rows += [
        (f"Ending: {it}", *(share(study.endings.get(it, 0)) for study in both))
        for it in {**base.endings, **variant.endings}
    ]
    rows += [
        (f"Outcome: {it.replace('_', ' ')}", *(share(s.outcomes[it] / s.completed) for s in both))
        for it in base.outcomes
        if base.outcomes[it] or variant.outcomes[it]
    ]
    yield Table(("A battle", "Base", "Variant"), rows, outputs=TEXT)
    yield from only(TEXT, [*battles.people(studies), *battles.statistics(studies)])


def _answer(comparison: Comparison) -> str:
    if not comparison.pairs:
        dead = [values["study"] for values, study in comparison.parts() if not study.completed]
        if len(dead) == 1:
            return f"Every battle of the {dead[0]} failed, so there is no answer."
        return odds.ALL_FAILED
    changes = comparison.difference
    if not comparison.differing:
        most = max(each.high for each in changes.values())
        return (
            f"The change made no difference to any of the {counted(comparison.pairs, 'battle')}. "
            f"Any effect on a win rate is within {share(most)[:-1]} points."
        )
    side = max(changes, key=lambda each: (not changes[each].covers(0), abs(changes[each].value)))
    small = all(max(-each.low, each.high) <= EVEN_WITHIN for each in changes.values())
    largest = next(iter(comparison.moved), None)
    elsewhere = largest is not None and largest.sure and changes[side].covers(0)
    if not changes[side].covers(0):
        lead = "The change has a small but real effect" if small else "The change matters"
    elif small:
        lead = "The change makes little or no difference to the odds"
    else:
        lead = "It would take more battles to tell whether the change "
        lead += "moves the odds" if elsewhere else "matters"
    sentences = [
        f"{lead}: {_without(comparison)}the win rate of {side} moves by {points(changes[side])}. "
        f"The winner differs in {percent(comparison.winner_changed)} of battles."
    ]
    if largest and largest.measure != f"sides.{side}.rate":
        sentences.insert(0 if elsewhere else 1, _largest(largest))
    return " ".join(sentences)


def _largest(change: Change) -> str:
    doubt = "" if change.sure else ", which may be chance,"
    return f"The largest change{doubt} is that {changed(change)} in the base."


def _interval(change: Change) -> str:
    return points(change) if change.rate else amounts(change)


def _without(comparison: Comparison) -> str:
    """`without NAME, ` if the variant takes a plugin out, since the sign then reads backwards."""
    base, variant = comparison.base.scenario, comparison.variant.scenario
    if base is None or variant is None:
        return ""
    gone = [name for name in base.plugins if name not in variant.plugins]
    return f"without {' and '.join(gone)}, " if gone else ""


def _changes(comparison: Comparison) -> str:
    """`turns=20 (base: 30)`"""
    parts = []
    for key, value in comparison.changes.items():
        before = " or ".join(map(format_value, comparison.before.get(key, ()))) or "not set"
        change = format_setting(key, value)
        parts.append(change if is_include(key) else f"{change} (base: {before})")
    return ", ".join(parts) or "no change"
