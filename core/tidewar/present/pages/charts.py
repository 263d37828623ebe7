"""Charts from matplotlib, as SVG images sized to be legible on a phone.

Labels are written as text for the browser to set, so that any script shows.
"""

import warnings
from base64 import b64encode
from collections.abc import Callable, Mapping, Sequence
from functools import wraps
from io import BytesIO
from math import ceil, nan
from typing import Concatenate, NamedTuple, ParamSpec

from matplotlib import style
from matplotlib.axes import Axes
from matplotlib.colors import LinearSegmentedColormap
from matplotlib.figure import Figure
from matplotlib.ticker import FuncFormatter, MaxNLocator, PercentFormatter
from rich.cells import cell_len, set_cell_size

from tidewar.base.terminal import printable
from tidewar.studies.stats.intervals import Estimate

INK, FADED, RULE = "#1c2a33", "#5d6a70", "#e4dfd0"
WIDTH, HEIGHT = 5.0, 2.9
MOST_BINS = 40

_STYLE = {
    "svg.fonttype": "none",
    "svg.hashsalt": "tidewar",
    "text.parse_math": False,
    "font.size": 11.5,
    "font.sans-serif": ["Helvetica", "Arial", "Liberation Sans", "DejaVu Sans"],
    "text.color": INK,
    "axes.labelcolor": FADED,
    "axes.edgecolor": RULE,
    "axes.axisbelow": True,
    "grid.color": RULE,
    **{f"axes.spines.{edge}": False for edge in ("top", "right", "left")},
    **{f"{axis}tick.labelcolor": FADED for axis in "xy"},
    **{f"{axis}tick.major.size": 0 for axis in "xy"},
}

P = ParamSpec("P")


class Bar(NamedTuple):
    label: str
    figure: str
    amount: Estimate
    colour: str
    pale: bool = False


class Line(NamedTuple):
    """A value at each point of a curve, or None where there is none."""

    colour: str
    points: Sequence[Estimate | None]


def _chart(draw: Callable[Concatenate[Axes, P], None]) -> Callable[P, str]:
    """Give a drawing its axes, and return the picture as a data address."""

    @wraps(draw)
    def picture(*args: P.args, **kwargs: P.kwargs) -> str:
        # On top of the defaults, so that no one's own matplotlibrc sends names through TeX.
        with style.context(["default", _STYLE]), warnings.catch_warnings():
            warnings.filterwarnings("ignore", "Glyph .* missing|Matplotlib currently does not")
            figure = Figure((WIDTH, HEIGHT), layout="constrained")
            draw(figure.subplots(), *args, **kwargs)
            svg = BytesIO()
            figure.savefig(svg, format="svg", transparent=True, metadata={"Date": None})
        return "data:image/svg+xml;base64," + b64encode(svg.getvalue()).decode()

    return picture


@_chart
def bars(axes: Axes, rows: Sequence[Bar], *, signed: bool = False) -> None:
    """Shares, or changes in them if `signed`, each under its label and with its interval."""
    _set_height(axes, 0.4 + 0.58 * len(rows))
    edges = axes.get_yaxis_transform()
    for place, (label, figure, amount, colour, pale) in enumerate(rows):
        axes.barh(place, amount.value, 0.38, color=colour, alpha=0.45 if pale else 1)
        if amount.high > amount.low:
            axes.plot(
                [amount.low, amount.high], [place] * 2, "|-", color=INK, ms=9, mew=1.4, lw=1.4
            )
        axes.text(0, place - 0.29, _label(label, 44 - len(figure)), transform=edges, weight="bold")
        axes.text(1, place - 0.29, figure, transform=edges, ha="right")
    axes.set(ylim=(len(rows) - 0.6, -0.65), yticks=[])
    if signed:
        reach = 1.15 * max(0.05, *(max(-row.amount.low, row.amount.high) for row in rows))
        axes.set_xlim(-reach, reach)
        for place in range(len(rows)):
            axes.vlines(0, place - 0.25, place + 0.3, INK)
        axes.xaxis.set_major_formatter(FuncFormatter(lambda x, _: f"{100 * x:+g}" if x else "0"))
    else:
        axes.barh(range(len(rows)), 1, 0.38, color=RULE, alpha=0.45, zorder=0)
        axes.set(xlim=(0, 1), xticks=[0, 0.25, 0.5, 0.75, 1])
        axes.xaxis.set_major_formatter(PercentFormatter(1))


@_chart
def histogram(axes: Axes, series: Sequence[tuple[str, Mapping[int, int]]]) -> None:
    """The share of battles of each length, side by side for each colour."""
    turns = [turn for _, counts in series for turn in counts]
    first, span = min(turns), ceil((max(turns) - min(turns) + 1) / MOST_BINS)
    axes.hist(
        [list(counts) for _, counts in series],
        [turn - 0.5 for turn in range(first, max(turns) + span + 1, span)],
        weights=[[n / sum(counts.values()) for n in counts.values()] for _, counts in series],
        color=[colour for colour, _ in series],
        rwidth=0.86,
    )
    _set_height(axes, 2.3)
    axes.set(xlabel="Turns", xlim=(first - 1.5 * span, max(turns) + 1.5 * span))
    axes.xaxis.set_major_locator(MaxNLocator(9, integer=True, steps=[1, 2, 5, 10]))
    axes.yaxis.set_major_locator(MaxNLocator(4, steps=[1, 2, 5, 10]))
    axes.yaxis.set_major_formatter(PercentFormatter(1, decimals=0))
    axes.grid(axis="y")


@_chart
def curve(
    axes: Axes,
    key: str,
    values: Sequence[float] | Sequence[str],
    lines: Sequence[Line],
    *,
    shares: bool = True,
    band: tuple[float, float] | None = None,
    chosen: float | None = None,
) -> None:
    """Estimates against one key. Numbers are joined in order; named values stand apart."""
    numbers = [value for value in values if not isinstance(value, str)]
    places = numbers or list(map(float, range(len(values))))
    if band:
        axes.axhspan(*band, color="#009e73", alpha=0.14, lw=0)
    if chosen is not None:
        axes.axvline(chosen, color=INK, lw=1, ls="--")
    for index, (colour, points) in enumerate(lines):
        known = [(x, at) for x, at in zip(places, points, strict=True) if at]
        known.sort(key=lambda pair: pair[0])
        nudge = 0 if numbers else 0.3 * (index - (len(lines) - 1) / 2) / len(lines)
        xs = [x + nudge for x, _ in known]
        middle, low, high = ([getattr(at, k) for _, at in known] for k in ("value", "low", "high"))
        if numbers:
            axes.fill_between(xs, low, high, color=colour, alpha=0.16, lw=0)
        if len(xs) <= MOST_BINS:
            axes.vlines(xs, low, high, colour, lw=1.4)
        dot = "o" if len(xs) <= MOST_BINS or not numbers else ""
        axes.plot(xs, middle, dot + "-" * bool(numbers), color=colour, lw=2, ms=7, mec="white")
    if not numbers:
        axes.set_xticks(*_ticks([str(value) for value in values], 6, 42))
        axes.set_xlim(-0.5, len(values) - 0.5)
    else:
        whole = all(number % 1 == 0 for number in numbers)
        axes.xaxis.set_major_locator(MaxNLocator(7, integer=whole, steps=[1, 2, 5, 10]))
    axes.set_xlabel(_label(key, 46))
    axes.set_ylim(*((-0.02, 1.02) if shares else (0, 1.1 * axes.get_ylim()[1])))
    if shares:
        axes.set_yticks([0, 0.25, 0.5, 0.75, 1])
        axes.yaxis.set_major_formatter(PercentFormatter(1))
    axes.grid(axis="y")


@_chart
def heat_map(
    axes: Axes,
    across: tuple[str, Sequence[str]],
    up: tuple[str, Sequence[str]],
    rates: Sequence[float | None],
    colour: str,
) -> None:
    """Rates on a grid, given row by row. Each axis is a key and its values."""
    columns, rows = len(across[1]), len(up[1])
    cells = [nan if rate is None else rate for rate in rates]
    grid = [cells[start : start + columns] for start in range(0, len(cells), columns)]
    _set_height(axes, min(1.5 + 0.42 * rows, 7))
    tint = LinearSegmentedColormap.from_list("", ["#fbf9f3", colour])
    edges = [[index - 0.5 for index in range(count + 1)] for count in (columns, rows)]
    gap = 1.5 if max(rows, columns) <= 20 else 0
    mesh = axes.pcolormesh(*edges, grid, cmap=tint, vmin=0, vmax=1, ec="white", lw=gap)
    if columns <= 8 and rows <= 20:
        for index, rate in enumerate(rates):
            words = "-" if rate is None else f"{rate:.0%}"
            axes.text(index % columns, index // columns, words, ha="center", va="center")
    else:
        axes.figure.colorbar(mesh, format=PercentFormatter(1))
    axes.set_xticks(*_ticks(across[1], 8, 36))
    axes.set_yticks(*_ticks(up[1], 20, 16 * min(rows, 20)))
    axes.set(xlabel=_label(across[0], 40), ylabel=_label(up[0], min(16 + 4 * rows, 60)))


def _set_height(axes: Axes, inches: float) -> None:
    assert isinstance(axes.figure, Figure)
    axes.figure.set_figheight(inches)


def _ticks(labels: Sequence[str], most: int, letters: int) -> tuple[range, list[str]]:
    """At most so many ticks, sharing room for so many letters."""
    places = range(0, len(labels), ceil(len(labels) / most))
    return places, [_label(labels[place], letters // len(places)) for place in places]


def _label(text: str, room: int) -> str:
    """One line that XML can hold, cut to fit."""
    line = printable(text).replace("\n", " ").replace("\ufffe", "").replace("\uffff", "")
    return line if cell_len(line) <= room else set_cell_size(line, room - 1).rstrip() + "…"
