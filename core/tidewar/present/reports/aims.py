"""The words, tables and charts about aims that `balance` and `fleet` share."""

from collections.abc import Iterator, Mapping, Sequence

from tidewar.present.colours import NAVY
from tidewar.present.reports import charts
from tidewar.present.reports.blocks import Chart
from tidewar.present.text.figures import amounts, listed, percent
from tidewar.studies.searching.aims import MOST_AIMS, Aim, Measured
from tidewar.studies.searching.results import Conflicts
from tidewar.studies.stats.intervals import Estimate

MOST_SPELT_OUT = 2


def name(aim: Aim, among: Sequence[Aim]) -> str:
    """The measure as it is typed, with its scenario if the aims have several."""
    several = len({it.scenario for it in among}) > 1
    return f"{aim.scenario}:{aim.measure}" if several else aim.measure


def wanted(aim: Aim) -> str:
    """`70% to 80%`, `at least 6` or `at most 30%`"""
    least, most = (f"{100 * end:.4g}%" if aim.is_share else f"{end:g}" for end in aim.band)
    if aim.least is None:
        return f"at most {most}"
    return f"at least {least}" if aim.most is None else f"{least} to {most}"


def figure(found: Measured) -> str:
    if not found.battles:
        return "-"
    if found.is_share:
        return percent(found.estimate)
    return amounts(found.estimate)


def verdict(found: Measured) -> str:
    return "met" if found.met else "missed" if found.missed else "unsure"


def shortfall(measured: Sequence[Measured]) -> str:
    """The aims that were not met, with their figures, or only a count if there are many."""
    each = [
        f"{name(it, measured)} is {figure(it) if it.battles else 'unmeasured'}, "
        f"{'outside' if it.missed else 'not surely inside'} the aim of {wanted(it)}"
        for it in measured
        if not it.met
    ]
    if len(each) > MOST_SPELT_OUT:
        return f"{len(each)} of the {len(measured)} aims are missed or in doubt"
    return "; ".join(each)


def notes(measured: Sequence[Measured], conflicts: Conflicts, choices: str) -> Iterator[str]:
    """What stands in the way of the aims that were not met. `choices` is what was searched."""
    for aims in conflicts:
        each = listed([f"{name(it, measured)} ({wanted(it)})" for it in aims], MOST_AIMS)
        if len(aims) == 1:
            yield f"Out of reach of these {choices}, even alone: {each}."
        else:
            yield f"It seems that these aims cannot be met together by these {choices}: {each}."
    if not conflicts and not all(it.met for it in measured):
        yield "The search does not rule out an answer. A larger -n or a wider aim may find it."
    for it in measured:
        if it.measure.startswith("statistics.") and not it.value:
            yield f"{it.measure} was 0 in every battle. Check its label with sim --details."


def band(aim: Aim, estimates: Sequence[Estimate]) -> tuple[float, float]:
    """The part of a chart of these estimates to shade."""
    top = 1 if aim.is_share else 1.1 * max(aim.least or 0, *(it.high for it in estimates))
    return aim.least or 0, top if aim.most is None else aim.most


def against_each(rows: Mapping[str, Sequence[Measured]]) -> Iterator[Chart]:
    """A chart for each aim, with a row for each set of measurements."""
    aims = next(iter(rows.values()))
    for aim, measured in zip(aims, zip(*rows.values(), strict=True), strict=True):
        line = charts.Line(NAVY, [it.estimate if it.battles else None for it in measured])
        shaded = band(aim, [it.estimate for it in measured])
        plot = charts.dots(list(rows), [line], shares=aim.is_share, band=shaded)
        note = f"With 95% intervals. The green band is the aim: {wanted(aim)}."
        yield Chart(plot, title=name(aim, aims), note=note)
