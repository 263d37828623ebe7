"""The words, tables and charts about aims that `balance` and `fleet` share."""

from collections.abc import Iterator, Mapping, Sequence

from tidewar.present.colours import NAVY
from tidewar.present.reports import charts
from tidewar.present.reports.blocks import Chart
from tidewar.present.text.figures import amount, listed, percent
from tidewar.studies.searching.aims import MOST_AIMS, Aim, Reading
from tidewar.studies.searching.results import Conflicts
from tidewar.studies.stats.intervals import Estimate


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


def figure(found: Reading) -> str:
    if not found.battles:
        return "-"
    if found.is_share:
        return percent(found.estimate)
    return f"{amount(found.value)} ({amount(found.low)} to {amount(found.high)})"


def verdict(found: Reading) -> str:
    return "met" if found.met else "missed" if found.missed else "unsure"


def shortfall(readings: Sequence[Reading]) -> str:
    """The aims that were not met, with their figures."""
    each = [
        f"{name(it, readings)} is {figure(it) if it.battles else 'unmeasured'}, "
        f"{'outside' if it.missed else 'not surely inside'} the aim of {wanted(it)}"
        for it in readings
        if not it.met
    ]
    return "; ".join(each)


def notes(readings: Sequence[Reading], conflicts: Conflicts, choices: str) -> Iterator[str]:
    """What stands in the way of the aims that were not met. `choices` is what was searched."""
    for aims in conflicts:
        each = listed([f"{name(it, readings)} ({wanted(it)})" for it in aims], MOST_AIMS)
        if len(aims) == 1:
            yield f"Out of reach of these {choices}, even alone: {each}."
        else:
            yield f"These aims cannot be met together by these {choices}: {each}."
    if not conflicts and not all(it.met for it in readings):
        yield "The search does not rule out an answer. A larger -n or a wider aim may find it."
    for it in readings:
        if it.measure.startswith("statistics.") and not it.value:
            yield f"{it.measure} was 0 in every battle. Check its label with sim --details."


def band(aim: Aim, estimates: Sequence[Estimate]) -> tuple[float, float]:
    """The part of a chart of these estimates to shade."""
    top = 1 if aim.is_share else 1.1 * max(aim.least or 0, *(it.high for it in estimates))
    return aim.least or 0, top if aim.most is None else aim.most


def against_each(rows: Mapping[str, Sequence[Reading]]) -> Iterator[Chart]:
    """A chart for each aim, with a row for each set of readings."""
    aims = next(iter(rows.values()))
    for aim, readings in zip(aims, zip(*rows.values(), strict=True), strict=True):
        line = charts.Line(NAVY, [it.estimate if it.battles else None for it in readings])
        shaded = band(aim, [it.estimate for it in readings])
        plot = charts.dots(list(rows), [line], shares=aim.is_share, band=shaded)
        note = f"With 95% intervals. The green band is the aim: {wanted(aim)}."
        yield Chart(plot, title=name(aim, aims), note=note)


def how_to_use(written: Sequence[str]) -> str:
    """The title of an answer's TOML."""
    if written:
        return f"Written to {written[0]}. To use it, add --set include={written[0]}"
    return "A file for --set include=F.toml, as --write F.toml saves it"
