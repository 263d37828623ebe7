"""How a study's figures are written."""

from collections.abc import Mapping, Sequence
from typing import Any

from tidewar.scenario.reading.overrides import format_value
from tidewar.studies.stats.intervals import Estimate, share


def percent(estimate: Estimate) -> str:
    """`52.1% (49.0% to 55.2%)`"""
    return f"{share(estimate.value)} ({share(estimate.low)} to {share(estimate.high)})"


def points(change: Estimate) -> str:
    """`+2.1 points (-0.4 to +4.6)`"""
    value, low, high = (
        "+-"[each < 0] + share(round(abs(each), 12)).removesuffix("%")
        for each in (change.value, change.low, change.high)
    )
    return f"{value} points ({low} to {high})"


def turns(mean: Estimate) -> str:
    """`9.1 turns (8.9 to 9.3)`"""
    return f"{mean.value:.1f} turns ({mean.low:.1f} to {mean.high:.1f})"


def amount(mean: float) -> str:
    """A statistic's mean, with digits enough to show a rare one."""
    return f"{mean:,.2f}" if abs(mean) >= 0.1 or not mean else f"{mean:.2g}"


def settings(values: Mapping[str, Any]) -> str:
    """`turns=20, sea.width=96`"""
    return ", ".join(f"{key}={format_value(value)}" for key, value in values.items())


def listed(names: Sequence[str], most: int = 3) -> str:
    """`A, B and C`, or `A, B, C and 4 more`"""
    *first, last = names if len(names) <= most + 1 else [*names[:most], f"{len(names) - most} more"]
    return f"{', '.join(first)} and {last}" if first else last


def counted(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"
