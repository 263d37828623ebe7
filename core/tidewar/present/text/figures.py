"""How a study's figures, fleets and settings are written."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from tidewar.scenario.reading.overrides import format_value
from tidewar.studies.pricing.results import Fleet, fleet_list
from tidewar.studies.stats.differences import Change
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


def amounts(mean: Estimate) -> str:
    """`2.50 (2.10 to 2.90)`"""
    return f"{amount(mean.value)} ({amount(mean.low)} to {amount(mean.high)})"


def number(value: float) -> str:
    return f"{value:,.10g}"


def before_and_after(change: Change) -> tuple[str, str]:
    write = share if change.rate else amount
    return write(change.before), write(change.after)


def changed(change: Change) -> str:
    """`west wins in 60.0% of battles, against 50.0%`"""
    before, after = before_and_after(change)
    now = f"in {after} of battles" if change.rate else f"averages {after}"
    return f"{change.what} {now}, against {before}"


def fleet_name(types: Iterable[str], fleet: Fleet) -> str:
    """A fleet without its types' plugins, where that leaves no doubt."""
    short = {name: name.rpartition(".")[2] for name in types}
    uses = Counter(short.values())
    return fleet_list(
        {name if uses[short[name]] > 1 else short[name]: fleet[name] for name in fleet}
    )


def settings(values: Mapping[str, Any]) -> str:
    """`turns=20, sea.width=96`"""
    return ", ".join(f"{key}={format_value(value)}" for key, value in values.items())


def how_to_use(written: Sequence[str]) -> str:
    """The title of an answer's TOML."""
    if written:
        return f"Written to {written[0]}. To use it, add --set include={written[0]}"
    return "Add --write F.toml to save this, and --set include=F.toml to play with it"


def listed(names: Sequence[str], most: int = 3) -> str:
    """`A, B and C`, or `A, B, C and 4 more`"""
    *first, last = names if len(names) <= most + 1 else [*names[:most], f"{len(names) - most} more"]
    return f"{', '.join(first)} and {last}" if first else last


def counted(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"
