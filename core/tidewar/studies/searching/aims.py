"""What a search is after: a measure of a scenario, and the range that it should lie in."""

import re
from collections.abc import Iterable, Mapping
from dataclasses import asdict, dataclass
from decimal import Decimal
from math import inf, isfinite
from numbers import Real
from pathlib import Path
from typing import Any

from tidewar.base.errors import InputError
from tidewar.base.spelling import fold, quoted, unknown
from tidewar.scenario.scenario import Scenario
from tidewar.scenario.sides import spelt
from tidewar.studies.axes import NUMBER, plain_dashes, written
from tidewar.studies.results import EVEN_WITHIN
from tidewar.studies.searching.measures import Sample, find_measure
from tidewar.studies.stats.intervals import Estimate

MOST_AIMS = 12
ONLY_ONE = "To keep a key or an aim to one scenario, write SCENARIO: before it."

Scenarios = Mapping[str, Scenario]
"""The scenarios of a search, each by the name that it was given as."""
Aims = Mapping[str, str | tuple[float | None, float | None]]
"""Each measure's range, as `(least, most)` with None for an open end, or as `LOW..HIGH`."""

_BAND = re.compile(rf"\s*(?:{NUMBER}(%?))?\s*\.\.\s*(?:{NUMBER}(%?))?\s*")


@dataclass(frozen=True, slots=True)
class Aim:
    """A `measure` that should lie from `least` to `most`. With neither, the higher the better."""

    scenario: str
    measure: str
    least: float | None
    most: float | None
    is_share: bool

    @property
    def band(self) -> tuple[float, float]:
        return -inf if self.least is None else self.least, inf if self.most is None else self.most

    def measured(self, sample: Sample, *, fresh: bool) -> "Measured":
        (least, most), found = self.band, sample.estimate
        met = fresh and sample.size > 0 and least <= found.low and found.high <= most
        return Measured(**asdict(self), **asdict(found), battles=sample.size, met=met)


@dataclass(frozen=True, slots=True)
class Measured(Aim):
    """An aim's measured `value`, with its 95% interval, from the `battles` that bear on it.

    It is `met` if they were played on a fresh seed, and the interval lies inside the aim.
    """

    value: float
    low: float
    high: float
    battles: int
    met: bool

    @property
    def estimate(self) -> Estimate:
        return Estimate(self.value, self.low, self.high)

    @property
    def missed(self) -> bool:
        """Whether the interval lies wholly outside the aim."""
        least, most = self.band
        return self.battles > 0 and (self.high < least or self.low > most)


def find_side(scenario: Scenario, side: str | None) -> str:
    """A side as a user typed it, or the first."""
    return spelt(scenario, None if side is None else str(side))[0]


def share_aim(scenario: str, side: str, target: float) -> Aim:
    """A side's share of the decided battles, to within five points."""
    least, most = (round(target + each, 12) for each in (-EVEN_WITHIN, EVEN_WITHIN))
    return Aim(scenario, f"sides.{side}.decided", max(0, least), min(1, most), is_share=True)


def length_aim(scenario: str, turns: float) -> Aim:
    """A mean length, to within half a turn, or 5% if that is more."""
    slack = max(0.5, EVEN_WITHIN * turns)
    return Aim(scenario, "mean_turns", turns - slack, turns + slack, is_share=False)


def checked_aims(aims: Aims | None, scenarios: Scenarios) -> list[Aim]:
    """An aim for each scenario that each of the user's aims applies to."""
    if not isinstance(aims, Mapping | None):
        raise InputError(f"aims should be like {{'mean_turns': (6, 8)}}, not {quoted(aims)}")
    checked: dict[tuple[str, str], Aim] = {}
    for text, band in (aims or {}).items():
        names, path = scoped(str(text), scenarios)
        least, most = _checked_band(text, band)
        for name in names:
            try:
                measure = find_measure(scenarios[name], path)
            except InputError as error:
                if len(names) == 1:
                    raise
                raise InputError(f"in {name}: {error}\n{ONLY_ONE}") from None
            if measure.is_share and not all(0 <= (end or 0) <= 1 for end in (least, most)):
                raise InputError(f"{quoted(text)} is a share from 0 to 1. Write 70% as 0.7")
            if (name, measure.path) in checked:
                raise InputError(f"{measure.path} has two aims in {name}. Give it one range")
            checked[name, measure.path] = Aim(name, measure.path, least, most, measure.is_share)
    if len(checked) > MOST_AIMS:
        raise InputError(
            f"{len(checked)} aims, over all scenarios, is past the limit of {MOST_AIMS}"
        )
    return list(checked.values())


def scoped(text: str, scenarios: Scenarios) -> tuple[list[str], str]:
    """The scenarios that `SCENARIO:REST` or a bare `REST` applies to, and the rest."""
    for colon in re.finditer(":", text):
        prefix = fold(text[: colon.start()])
        by_name = [name for name in scenarios if fold(name) == prefix]
        by_title = [
            name
            for name, it in scenarios.items()
            if prefix in map(fold, (Path(name).name, Path(name).stem, it.name))
        ]
        if found := by_name or by_title:
            if len(found) > 1:
                raise InputError(
                    f"{quoted(text)} could mean {' or '.join(found)}. Write one in full"
                )
            return found, text[colon.end() :].strip()
    if stray := re.match(r"([^.:]*|[^:]*\.toml):", text):
        raise InputError(unknown("scenario", stray[1], scenarios))
    return list(scenarios), text.strip()


def aim_words(aims: Aims | None) -> Iterable[str]:
    """The aims as arguments of a command."""
    for text, band in (aims or {}).items():
        ends = ("" if end is None else written(end) for end in _checked_band(text, band))
        yield from ("--aim", f"{text}={'..'.join(ends)}")


def _checked_band(measure: str, band: Any) -> tuple[float | None, float | None]:
    ends = band
    if isinstance(band, str) and (found := _BAND.fullmatch(plain_dashes(band))):
        pairs = (found.group(1, 2), found.group(3, 4))
        ends = [end and float(Decimal(end) / (100 if percent else 1)) for end, percent in pairs]
    given = [end for end in ends if end is not None] if isinstance(ends, list | tuple) else []
    if not (
        given and len(ends) == 2 and all(isinstance(it, Real) and isfinite(it) for it in given)
    ):
        forms = "LOW..HIGH, LOW.. or ..HIGH, as in sides.party.rate=0.7..0.8"
        raise InputError(f"the aim for {quoted(measure)} should be {forms}, not {quoted(band)}")
    if len(given) == 2 and given[0] >= given[1]:
        order = f"from a low number to a higher one, not {quoted(band)}"
        raise InputError(f"the aim for {quoted(measure)} should run {order}")
    least, most = (None if end is None else float(end) for end in ends)
    return least, most
