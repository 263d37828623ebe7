"""Each kind of study's answer in plain words, and the way that its figures are written."""

from collections.abc import Mapping
from itertools import pairwise
from typing import Any

from tidewar.scenario.reading.overrides import format_value
from tidewar.studies.results import EVEN_WITHIN, Balance, Cell, Comparison, Study, Sweep, Trial
from tidewar.studies.stats.intervals import Estimate, wilson

Answer = Study | Comparison | Sweep | Balance

_ALL_FAILED = "No battle was completed, so there is no answer."


def answer(result: Answer) -> str:
    """What a result says, in a sentence or two of plain text."""
    match result:
        case Study():
            return _study(result)
        case Comparison():
            return _comparison(result)
        case Sweep():
            return _sweep(result)
        case Balance():
            return _balance(result)


def caveats(study: Study) -> list[str]:
    """What to know before trusting a study's rates: how it stopped, and what position did."""
    notes = []
    if study.precision and study.margin <= study.precision:
        notes.append(f"Every win rate is known to ±{_size(study.precision)}, as asked.")
    elif study.precision and study.battles >= study.planned:
        notes.append(
            f"It stopped at the cap of {counted(study.planned, 'battle')}, with win rates known to "
            f"±{_size(study.margin)}, not ±{_size(study.precision)}. A larger -n raises the cap."
        )
    elif study.battles < study.planned and (study.completed or not study.battles):
        goal = f"±{_size(study.precision)}" if study.precision else f"{study.planned:,}"
        so_far = counted(study.battles, "battle")
        notes.append(f"The study is incomplete: it stopped after {so_far}, short of {goal}.")
    if study.position and study.completed:
        side, effect = max(study.position.items(), key=lambda pair: abs(pair[1].value))
        lead = "Position has no clear effect" if effect.covers(0) else "Position matters"
        notes.append(
            f"{lead}: the win rate of {side} from its own deployment, less that from the other, "
            f"is {points(effect)}."
        )
    return notes


def percent(estimate: Estimate) -> str:
    """`52.1% (49.0% to 55.2%)`"""
    return f"{estimate.value:.1%} ({estimate.low:.1%} to {estimate.high:.1%})"


def points(change: Estimate) -> str:
    """`+2.1 points (-0.4 to +4.6)`"""
    value, low, high = (f"{100 * each:+z.1f}" for each in (change.value, change.low, change.high))
    return f"{value} points ({low} to {high})"


def settings(values: Mapping[str, Any]) -> str:
    """`turns=20, sea.width=96`"""
    return ", ".join(f"{key}={format_value(value)}" for key, value in values.items())


def counted(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"


def _size(share: float) -> str:
    return f"{100 * share:.3g}%"


def _study(study: Study) -> str:
    if not study.completed:
        return _ALL_FAILED
    if not study.decided:
        return f"No side won any of the {counted(study.completed, 'battle')}."
    ranked = sorted(study.sides.items(), key=lambda pair: -pair[1].wins)
    (leader, first), (rival, second) = ranked[:2]
    clear = not wilson(first.wins, first.wins + second.wins).covers(0.5)
    if len(ranked) == 2:
        clear = not first.decided.covers(0.5)
    lead = f"The advantage is with {leader}" if clear else "No side is clearly ahead"
    subject = "it" if clear else leader
    return (
        f"{lead}: {subject} wins {percent(first.estimate)} of battles, "
        f"against {second.rate:.1%} for {rival}."
    )


def _comparison(comparison: Comparison) -> str:
    if not comparison.pairs:
        return _ALL_FAILED
    changes = comparison.difference
    if comparison.base.digest == comparison.variant.digest:
        most = 100 * max(each.high for each in changes.values())
        return (
            f"The change made no difference to any of the {counted(comparison.pairs, 'battle')}. "
            f"Any effect on a win rate is within {most:.1f} points."
        )
    side = max(changes, key=lambda each: (not changes[each].covers(0), abs(changes[each].value)))
    small = all(max(-each.low, each.high) <= EVEN_WITHIN for each in changes.values())
    if not changes[side].covers(0):
        lead = "The change has a small but real effect" if small else "The change matters"
    elif small:
        lead = "The change makes little or no difference to the odds"
    else:
        lead = "It would take more battles to tell whether the change matters"
    return (
        f"{lead}: {_without(comparison)}the win rate of {side} moves by {points(changes[side])}. "
        f"The winner differs in {percent(comparison.winner_changed)} of battles."
    )


def _without(comparison: Comparison) -> str:
    """A homebrew is measured by taking it out, which reverses the sign that a reader expects."""
    base, variant = comparison.base.scenario, comparison.variant.scenario
    if base is None or variant is None:
        return ""
    gone = [name for name in base.plugins if name not in variant.plugins]
    return f"without {' and '.join(gone)}, " if gone else ""


def _sweep(sweep: Sweep) -> str:
    cells = [cell for cell in sweep.cells if cell.study.completed]
    if not cells:
        return _ALL_FAILED
    if len(cells) == 1:
        return _study(cells[0].study)

    def extremes(side: str) -> tuple[Cell, Cell]:
        ranked = sorted(cells, key=lambda cell: cell.study.sides[side].rate)
        return ranked[0], ranked[-1]

    def spread(side: str) -> float:
        worst, best = extremes(side)
        return round(best.study.sides[side].rate - worst.study.sides[side].rate, 9)

    sides = [name for name in cells[0].study.sides if all(name in c.study.sides for c in cells)]
    if not sides:
        return "The cells have no side in common."
    side = max(sides, key=spread)
    worst, best = extremes(side)
    least, most = worst.study.sides[side], best.study.sides[side]
    if not spread(side):
        return f"Nothing in the sweep moves the odds: {side} wins {most.rate:.1%} in every cell."
    doubt = " Their intervals overlap, so that may be chance." if most.low <= least.high else ""
    return (
        f"The win rate of {side} runs from {least.rate:.1%} at {settings(worst.values)} "
        f"to {most.rate:.1%} at {settings(best.values)}.{doubt}"
    )


def _balance(balance: Balance) -> str:
    best, span = balance.best, f"{balance.key} from {balance.low} to {balance.high}"
    if best is None:
        return f"No battle was decided at any value of {span} that was tried."
    there = f"{balance.side} wins {percent(best.share)} of decided battles"
    at = f"{balance.key}={best.value}"
    if balance.verdict == "even":
        return f"The fight is even at {at}: on a fresh seed, {there}."
    if balance.verdict == "unsure":
        band = f"{balance.target - EVEN_WITHIN:.0%} to {balance.target + EVEN_WITHIN:.0%}"
        return (
            f"No value was confirmed as even. The closest is {at}, where {there}, "
            f"which is not surely inside {band}. A larger -n may settle it."
        )
    return (
        f"No value of {span} is even. The closest is {best.value}, where {there}.{_jump(balance)}"
    )


def _jump(balance: Balance) -> str:
    def ahead(trial: Trial) -> bool:
        return trial.share.value >= balance.target

    for one, other in pairwise(trial for trial in balance.trials if trial.study.decided):
        if ahead(one) != ahead(other):
            return (
                f" Its share jumps from {one.share.value:.1%} at {one.value} "
                f"to {other.share.value:.1%} at {other.value}."
            )
    return ""
