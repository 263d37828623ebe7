"""The report of a `balance` that halved one range: the value found, and the search for it."""

from collections.abc import Iterator
from itertools import pairwise

from tidewar.present.colours import NAVY
from tidewar.present.reports import battles, charts, odds
from tidewar.present.reports.blocks import Block, Chart, Code, Headline, Table
from tidewar.present.text.figures import how_to_use, percent, turns
from tidewar.studies.searching.results import Balance, Trial
from tidewar.studies.stats.intervals import Estimate, share


def headline(balance: Balance) -> Headline:
    span = f"{balance.key} from {balance.low} to {balance.high}"
    return Headline(span, _answer(balance, span), odds.conditions(balance))


def blocks(balance: Balance) -> Iterator[Block]:
    best, colours = balance.best, odds.colours_of(balance)
    if best is None:
        yield _trials(balance)
        return
    at, there = f"{balance.key}={best.value}", {"": best.study}
    yield _search(balance, best, colours[balance.side])
    yield odds.win_rates(there, colours, f"Win rates at {at}")
    yield _trials(balance)
    if balance.written:
        yield Code(balance.toml, title=how_to_use(balance.written))
    yield from battles.page_section(f"The battles at {at}", there, colours)


def _answer(balance: Balance, span: str) -> str:
    if (best := balance.best) is None:
        missing = "completed" if balance.target_turns else "decided"
        return f"No battle was {missing} at any value of {span} that was tried."
    there = f"{balance.side} wins {_measured(balance, best)} of decided battles"
    if balance.target_turns:
        there = f"the mean length is {_measured(balance, best)}"
    at, wanted = f"{balance.key}={best.value}", _goal(balance)
    inert = f"{balance.key} changes nothing: the results were the same at every value tried. "
    lead = inert if balance.inert else ""
    if balance.verdict == "even":
        return f"{lead}The fight is {wanted} at {at}: on a fresh seed, {there}."
    if balance.verdict == "unsure":
        band = (
            f"{end:g}" if balance.target_turns else f"{end:.0%}" for end in balance.aims[0].band
        )
        return (
            f"{lead}No value was confirmed as {wanted}. The closest is {at}, where {there}, "
            f"which is not surely inside {' to '.join(band)}. A larger -n may settle it."
        )
    verb = "is even" if wanted == "even" else f"makes the fight {wanted}"
    if balance.inert:
        return f"{lead}No value of {span} {verb}: {there}."
    return f"No value of {span} {verb}. The closest is {best.value}, where {there}.{_jump(balance)}"


def _jump(balance: Balance) -> str:
    length, target = balance.target_turns, balance.target_turns or balance.target
    found = [(it.value, at.value) for it in balance.trials if (at := _estimate(it))]
    what, written = ("The length", "{:.1f}".format) if length else ("Its share", share)
    for (here, one), (there, other) in pairwise(found):
        if (one < target) != (other < target):
            jump = f" {what} jumps from {written(one)} at {here} to {written(other)} at {there}."
            return f"{jump} {odds.CLIFF}" if balance.cliff else jump
    return ""


def _measured(balance: Balance, trial: Trial) -> str:
    """The figure that the search aims at, at one value."""
    found = _estimate(trial)
    return (turns if balance.target_turns else percent)(found) if found else "-"


def _estimate(trial: Trial) -> Estimate | None:
    (found,) = trial.aims
    return found.estimate if found.battles else None


def _goal(balance: Balance) -> str:
    """What was aimed at, to follow "the fight is"."""
    if balance.target_turns:
        return f"{balance.target_turns:g} turns long"
    if balance.target == 1 / len(balance.trials[0].study.sides):
        return "even"
    return f"{100 * balance.target:g}% in favour of {balance.side}"


def _trials(balance: Balance) -> Table:
    rows = [
        (
            str(trial.value),
            f"{trial.study.battles:,}",
            _measured(balance, trial),
            odds.no_winner(trial.study.decided, trial.study.completed),
            "" if trial.study.seed == balance.seed else f"fresh seed {trial.study.seed}",
        )
        for trial in (*balance.trials, *balance.confirmations)
    ]
    measure = "Mean length" if balance.target_turns else f"{balance.side}, of decided battles"
    headings = ("Value", "Battles", measure, "No winner", "")
    return Table(headings, rows, title="Every value tried, with 95% intervals")


def _search(balance: Balance, best: Trial, colour: str) -> Chart:
    length, fresh = balance.target_turns, balance.confirmations
    found = [_estimate(trial) for trial in balance.trials]
    plot = charts.curve(
        str(balance.key),
        [trial.value for trial in balance.trials],
        [charts.Line(NAVY if length else colour, found)],
        shares=not length,
        band=best.aims[0].band,
        chosen=best.value,
        confirmed=_estimate(best) if fresh else None,
    )
    what = "number of turns" if length else f"of decided battles that {balance.side} won"
    note = (
        f"The {'mean' if length else 'share'} {what}, with 95% intervals. "
        f"In the green band the fight is {_goal(balance)}. The dashed line is the closest value"
        f"{', and the diamond its run on a fresh seed' if fresh else ''}."
    )
    return Chart(plot, title="The search", note=note)
