"""The report of `sweep`: how the odds move over a grid of values."""

from collections.abc import Iterator, Mapping, Sequence
from functools import partial
from itertools import pairwise, product
from typing import Any

from tidewar.present.colours import NAVY
from tidewar.present.reports import battles, charts, odds
from tidewar.present.reports.blocks import Block, Chart, Headline, Table
from tidewar.present.reports.charts import Line
from tidewar.present.reports.kinds.study import who_leads
from tidewar.present.text.figures import counted, settings
from tidewar.scenario.reading.overrides import format_value
from tidewar.studies.axes import all_numbers
from tidewar.studies.results import Cell, Study, Sweep
from tidewar.studies.stats.intervals import Estimate, share

CLIFF_STEP = 0.6
"""A step in a win rate between neighbouring cells that is worth a warning."""
MOST_HEAT_MAPS = 4
MOST_EVEN = "most even"


def headline(sweep: Sweep) -> Headline:
    each = counted(sweep.cells[0].study.battles, "battle")
    extent = f"{counted(len(sweep.cells), 'cell')} of {each}"
    return Headline(extent, _answer(sweep), odds.conditions(sweep))


def blocks(sweep: Sweep) -> Iterator[Block]:
    colours = odds.colours_of(sweep)
    played = [cell for cell in sweep.cells if cell.study.completed]
    even = _most_even(sweep)
    axes = {key: values for key, values in sweep.grid.items() if len(values) > 1}
    if played and len(axes) > 1:
        yield from _heat_maps(sweep, axes, colours)
    elif played:
        yield from _curves(sweep, next(iter(axes or sweep.grid)), colours)
    rows = [
        (
            *map(format_value, values.values()),
            *(odds.win_rate(study, side) for side in colours),
            odds.no_winner(study.decided, study.completed),
            f"{study.mean_turns:.1f}" if study.completed else "-",
            MOST_EVEN if place == even else "",
        )
        for place, (values, study) in enumerate(sweep.parts())
    ]
    headings = (*sweep.grid, *(f"{side} wins" for side in colours), "No winner", "Mean turns", "")
    yield Table(headings, rows, title="Every cell, with 95% intervals")
    if played:
        closest = played[0] if even is None else sweep.cells[even]
        heading = f"The most even cell: {settings(closest.values)}"
        yield from battles.page_section(heading, {"": closest.study}, colours)


def _answer(sweep: Sweep) -> str:
    cells = [cell for cell in sweep.cells if cell.study.completed]
    if not cells:
        return odds.ALL_FAILED
    if len(cells) == 1:
        return who_leads(cells[0].study)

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
        return f"Nothing in the sweep moves the odds: {side} wins {share(most.rate)} in every cell."
    doubt = " Their intervals overlap, so that may be chance." if most.low <= least.high else ""
    return (
        f"The win rate of {side} runs from {share(least.rate)} at {settings(worst.values)} "
        f"to {share(most.rate)} at {settings(best.values)}.{doubt}{_cliff(sweep, side)}"
    )


def _cliff(sweep: Sweep, side: str) -> str:
    """A warning of a leap in a side's rate, if one numeric key was swept in fine steps."""
    key, *others = (key for key, values in sweep.grid.items() if len(values) > 1)
    if others or not all_numbers(sweep.grid[key]):
        return ""
    played = {it.values[key]: it.study.sides[side] for it in sweep.cells if it.study.completed}
    rates = sorted(played.items())
    for (here, one), (there, other) in pairwise(rates):
        sure = max(one.low - other.high, other.low - one.high) >= CLIFF_STEP
        if sure and (len(rates) > 3 or there - here == 1):
            jump = f"from {share(one.rate)} at {here} to {share(other.rate)} at {there}"
            return f" It jumps {jump}. {odds.CLIFF}"
    return ""


def _most_even(sweep: Sweep) -> int | None:
    """The place of the cell whose decided battles are shared most equally, if there is a choice."""
    leads = {place: _lead(it.study) for place, it in enumerate(sweep.cells) if it.study.decided}
    return min(leads, key=leads.__getitem__) if leads and len(sweep.cells) > 1 else None


def _lead(study: Study) -> float:
    shares = [side.decided.value for side in study.sides.values()]
    return max(shares) - min(shares)


def _rates(sweep: Sweep, side: str) -> list[Estimate | None]:
    """A side's win rate in each cell, or None where it did not fight."""
    studies = (cell.study for cell in sweep.cells)
    return [s.sides[side].estimate if side in s.sides and s.completed else None for s in studies]


def _curves(sweep: Sweep, key: str, colours: odds.Colours) -> Iterator[Chart]:
    legend, values = dict(list(colours.items())[: charts.MOST_SIDES]), sweep.grid[key]
    rates = [Line(colour, _rates(sweep, side)) for side, colour in legend.items()]
    turns = [charts.exactly(s.mean_turns) if s.completed else None for _, s in sweep.parts()]
    even = _most_even(sweep)
    if all_numbers(values):
        plot = partial(charts.curve, key, values, chosen=None if even is None else values[even])
        by = "" if even is None else " The dashed line is the most even cell."
    else:
        shown = [
            f"{format_value(value)} ({MOST_EVEN})" if place == even else format_value(value)
            for place, value in enumerate(values[: charts.MOST_ROWS])
        ]
        cut = f", for its first {len(shown)} values" if len(shown) < len(values) else ""
        plot, by = partial(charts.dots, shown), f" By {key}{cut}."
    yield Chart(plot(rates), legend, title="Win rates", note=f"With 95% intervals.{by}")
    lengths = plot([Line(NAVY, turns)], shares=False)
    yield Chart(lengths, title="Length", note=f"The mean number of turns.{by}")


def _heat_maps(
    sweep: Sweep, axes: Mapping[str, Sequence[Any]], colours: odds.Colours
) -> Iterator[Chart]:
    """The last key runs across. Each row is one combination of the others."""
    *others, last = axes
    across = last, [format_value(value) for value in axes[last]]
    combinations = product(*(axes[key] for key in others))
    up = ", ".join(others), [", ".join(map(format_value, each)) for each in combinations]
    even = _most_even(sweep)
    note = f"{last} across, {up[0]} up.{'' if even is None else ' The most even cell is boxed.'}"
    for side, tint in list(colours.items())[:MOST_HEAT_MAPS]:
        plot = charts.heat_map(across, up, _rates(sweep, side), tint, boxed=even)
        yield Chart(plot, title=f"Win rate of {side}", note=note)
