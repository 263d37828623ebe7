"""A row of the benchmark's table: a figure, and a baseline that was measured beside it."""

from collections.abc import Callable, Iterable
from statistics import median
from time import process_time
from typing import NamedTuple, Self

_WIDTHS = (66, 23, 8, 8, 6)


class Row(NamedTuple):
    measure: str
    unit: str
    figure: float
    baseline: float
    ratio: float

    @classmethod
    def of(cls, measure: str, unit: str, pairs: Iterable[tuple[float, float]]) -> Self:
        """The medians of some (figure, baseline) pairs, and the median of their ratios."""
        figures, baselines = zip(*pairs, strict=True)
        ratio = median(one / other for one, other in zip(figures, baselines, strict=True))
        return cls(measure, unit, median(figures), median(baselines), ratio)


def seconds(work: Callable[[], object]) -> float:
    """The CPU time that this process spends on some work."""
    began = process_time()
    work()
    return process_time() - began


def show(rows: Iterable[Row]) -> None:
    """Print a Markdown table, each row as soon as it is measured."""
    _line("Measure", "Unit", "Figure", "Baseline", "Ratio")
    _line(*("-" * width for width in _WIDTHS[:2]), *("-" * (it - 1) + ":" for it in _WIDTHS[2:]))
    for measure, unit, *figures in rows:
        _line(measure, unit, *(f"{it:,.0f}" if it >= 100 else f"{it:#.3g}" for it in figures))


def _line(*cells: str) -> None:
    padded = (
        f"{it:{side}{width}}" for it, side, width in zip(cells, "<<>>>", _WIDTHS, strict=True)
    )
    print(f"| {' | '.join(padded)} |", flush=True)
