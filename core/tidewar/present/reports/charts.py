"""Charts from matplotlib, as SVG images sized to be legible on a phone.

Labels are written as text for the browser to set, so that any script shows. matplotlib keeps its
settings for a whole process, so a page's charts are drawn in a process of their own.
"""

from __future__ import annotations

import os
import pickle
import subprocess
import sys
from base64 import b64encode
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from functools import wraps
from io import BytesIO
from math import ceil, nan
from typing import TYPE_CHECKING, Any, Concatenate, NamedTuple, ParamSpec

from rich.cells import cell_len, set_cell_size

from tidewar.base.errors import TidewarError
from tidewar.base.terminal import one_line
from tidewar.studies.stats.intervals import Estimate, share

if TYPE_CHECKING:
    from matplotlib.axes import Axes

INK, FADED, RULE = "#1c2a33", "#5d6a70", "#e4dfd0"
AIM = "#009e73"
WIDTH, HEIGHT = 5.0, 2.9
MOST_BINS = 40
MOST_ROWS = 60
MOST_SIDES = 12

_STEPS = [1, 2, 5, 10]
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


@dataclass(frozen=True, eq=False)
class Plot:
    """A chart that is still to be drawn: the name of a function in this module, and arguments."""

    name: str
    args: tuple[Any, ...]
    kwargs: dict[str, Any]


def exactly(value: float) -> Estimate:
    """A figure that is drawn without an interval."""
    return Estimate(value, value, value)


def draw(plots: Sequence[Plot]) -> dict[Plot, str]:
    """Each plot's picture, as a `data:` URL."""
    if not plots:
        return {}
    ran = subprocess.run(
        [sys.executable, "-P", "-c", f"import {__name__} as charts; charts._serve()"],
        input=pickle.dumps(plots),
        capture_output=True,
        env=os.environ | {"PYTHONPATH": os.pathsep.join(sys.path), "MPLBACKEND": "svg"},
    )
    if ran.returncode:
        raise TidewarError(f"cannot draw the charts: {ran.stderr.decode(errors='replace')}")
    return dict(zip(plots, ran.stdout.decode().split(), strict=True))


def _serve() -> None:
    """The drawing process. It reads pickled plots, and prints each one's picture on a line."""
    from matplotlib import style
    from matplotlib.figure import Figure

    # On top of the defaults, so that no one's own matplotlibrc sends names through TeX.
    style.use(["default", _STYLE])
    for plot in pickle.load(sys.stdin.buffer):
        figure, svg = Figure((WIDTH, HEIGHT), layout="constrained"), BytesIO()
        globals()[plot.name].__wrapped__(figure.subplots(), *plot.args, **plot.kwargs)
        figure.savefig(svg, format="svg", transparent=True, metadata={"Date": None})
        print("data:image/svg+xml;base64," + b64encode(svg.getvalue()).decode())


def _deferred(plot: Callable[Concatenate[Axes, P], None]) -> Callable[P, Plot]:
    """Make a drawing function return a `Plot`. It is run, with its axes, only by `draw`."""

    @wraps(plot)
    def later(*args: P.args, **kwargs: P.kwargs) -> Plot:
        return Plot(plot.__name__, args, kwargs)

    return later


@_deferred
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
        axes.xaxis.set_major_formatter(lambda x, _: f"{100 * x:+g}" if x else "0")
    else:
        axes.barh(range(len(rows)), 1, 0.38, color=RULE, alpha=0.45, zorder=0)
        axes.set(xlim=(0, 1), xticks=[0, 0.25, 0.5, 0.75, 1])
        axes.xaxis.set_major_formatter(_percent)


@_deferred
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
    axes.locator_params("x", nbins=9, integer=True, steps=_STEPS)
    axes.locator_params("y", nbins=4, steps=_STEPS)
    axes.yaxis.set_major_formatter(_percent)
    axes.grid(axis="y")


@_deferred
def curve(
    axes: Axes,
    key: str,
    values: Sequence[float],
    lines: Sequence[Line],
    *,
    shares: bool = True,
    band: tuple[float, float] | None = None,
    chosen: float | None = None,
    confirmed: Estimate | None = None,
) -> None:
    """Estimates against a numeric key. `confirmed` is a second estimate at the `chosen` value."""
    if band:
        axes.axhspan(*band, color=AIM, alpha=0.14, lw=0)
    if chosen is not None:
        axes.axvline(chosen, color=INK, lw=1, ls="--")
    for colour, points in lines:
        known = sorted(
            (x, at.value, at.low, at.high) for x, at in zip(values, points, strict=True) if at
        )
        xs, middle, low, high = zip(*known, strict=True) if known else [()] * 4
        axes.fill_between(xs, low, high, color=colour, alpha=0.16, lw=0)
        if few := len(xs) <= MOST_BINS:
            axes.vlines(xs, low, high, colour, lw=1.4)
        axes.plot(xs, middle, "o-" if few else "-", color=colour, lw=2, ms=7, mec="white")
    if confirmed and chosen is not None:
        axes.plot([chosen] * 2, [confirmed.low, confirmed.high], "_-", color=INK, ms=13, lw=1.4)
        axes.plot(chosen, confirmed.value, "D", color=INK, ms=6, mec="white", gid="confirmed")
    axes.locator_params("x", nbins=7, integer=not any(x % 1 for x in values), steps=_STEPS)
    axes.set_xlabel(_label(key, 46))
    axes.set_ylim(*((-0.02, 1.02) if shares else (0, 1.1 * axes.get_ylim()[1])))
    if shares:
        axes.set_yticks([0, 0.25, 0.5, 0.75, 1])
        axes.yaxis.set_major_formatter(_percent)
    axes.grid(axis="y")


@_deferred
def dots(
    axes: Axes,
    values: Sequence[str],
    lines: Sequence[Line],
    *,
    shares: bool = True,
    band: tuple[float, float] | None = None,
) -> None:
    """Estimates for named values, a row each, so that every name has the chart's whole width."""
    _set_height(axes, 0.45 + (0.3 + 0.11 * len(lines)) * len(values))
    if band:
        axes.axvspan(*band, color=AIM, alpha=0.14, lw=0)
    for place, value in enumerate(values):
        axes.axhline(place + 0.48, color=RULE, lw=1)
        axes.text(0, place - 0.2, _label(value, 52), transform=axes.get_yaxis_transform())
        for index, (colour, points) in enumerate(lines):
            if at := points[place]:
                y = place + 0.5 * index / len(lines)
                axes.plot([at.low, at.high], [y, y], color=colour, lw=1.6)
                axes.plot(at.value, y, "o", color=colour, ms=7, mec="white", clip_on=False)
    axes.set(ylim=(len(values) - 0.5, -0.6), yticks=[])
    axes.set_xlim(0, 1 if shares else 1.1 * axes.get_xlim()[1])
    if shares:
        axes.set_xticks([0, 0.25, 0.5, 0.75, 1])
        axes.xaxis.set_major_formatter(_percent)
    axes.grid(axis="x")


@_deferred
def heat_map(
    axes: Axes,
    across: tuple[str, Sequence[str]],
    up: tuple[str, Sequence[str]],
    rates: Sequence[Estimate | None],
    colour: str,
    boxed: int | None = None,
) -> None:
    """Rates on a grid, row by row, with one `boxed`. Each axis is a key and its values."""
    from matplotlib.colors import LinearSegmentedColormap

    columns, rows = len(across[1]), len(up[1])
    cells = [nan if rate is None else rate.value for rate in rates]
    grid = [cells[start : start + columns] for start in range(0, len(cells), columns)]
    upright = sum(2 + cell_len(label) for label in across[1]) > 34
    _set_height(
        axes, min(1.5 + 0.42 * rows, 7) + 0.08 * upright * min(24, max(map(cell_len, across[1])))
    )
    tint = LinearSegmentedColormap.from_list("", ["#fbf9f3", colour])
    edges = [[index - 0.5 for index in range(count + 1)] for count in (columns, rows)]
    gap = 1.5 if max(rows, columns) <= 20 else 0
    mesh = axes.pcolormesh(*edges, grid, cmap=tint, vmin=0, vmax=1, ec="white", lw=gap)
    if boxed is not None:
        row, column = divmod(boxed, columns)
        axes.bar(column, 1, 1, row - 0.5, fill=False, ec=INK, lw=2, clip_on=False, gid="boxed")
    if columns <= 8 and rows <= 20:
        for index, rate in enumerate(rates):
            words = "-" if rate is None else share(rate.value, 0)
            axes.text(index % columns, index // columns, words, ha="center", va="center")
    else:
        axes.figure.colorbar(mesh, format="{x:.0%}")
    axes.set_xticks(*_ticks(across[1], 18), rotation=90 * upright)
    axes.set_yticks(*_ticks(up[1], 30))
    axes.set(xlabel=_label(across[0], 40), ylabel=_label(up[0], min(16 + 4 * rows, 60)))


def _set_height(axes: Axes, inches: float) -> None:
    axes.figure.set(figheight=inches)


def _percent(value: float, _place: object) -> str:
    return f"{100 * value:g}%"


def _ticks(labels: Sequence[str], most: int) -> tuple[range, list[str]]:
    """Every label if there is room, or else labels evenly spaced."""
    places = range(0, len(labels), ceil(len(labels) / most))
    return places, [_label(labels[place], 24) for place in places]


def _label(text: str, room: int) -> str:
    """One line that XML can hold, cut in the middle to fit: names often differ only at the end."""
    line = one_line(text).replace("\ufffe", "").replace("\uffff", "")
    if cell_len(line) <= room:
        return line
    start, end = set_cell_size(line, room // 3), set_cell_size(line[::-1], room - room // 3 - 1)
    return f"{start.rstrip()}…{end.rstrip()[::-1]}"
