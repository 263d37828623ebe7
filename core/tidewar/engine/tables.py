"""Tables as data: rows keyed by a score or a range of scores, which scenarios can replace."""

import re
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, field
from itertools import pairwise
from typing import Any, Generic, NamedTuple, TypeVar

from tidewar.base.errors import Problem
from tidewar.base.settings import Settings, validate
from tidewar.base.spelling import match, quoted, unknown
from tidewar.engine.dice import Dice
from tidewar.engine.formulas import DiceText, parse_dice

R = TypeVar("R")

_KEY = re.compile(r"\s*(-?[0-9]{1,6})\s*(?:[-\u2013]\s*([0-9]{1,6})|(\+))?\s*")
_NO_TOP = 10**9


@dataclass(frozen=True, slots=True)
class Table:
    """Declares a table. `data` has the form of a scenario's `[tables.PLUGIN.NAME]`.

    Its keys are `description`, `die` if it is rolled on, and scores: `1`, `2-3` or `12+`.
    `row` is the type of each row's value. `replaces` names another plugin's table.
    """

    name: str
    row: Any
    data: Mapping[str, Any]
    replaces: str | None = None


@dataclass(frozen=True, slots=True)
class Effect:
    """Code that a row of `table` can name as its `effect`. The table's owner calls it."""

    table: str
    name: str
    apply: Callable[..., object]


class Band(NamedTuple):
    """A row and the scores that give it."""

    low: int
    high: int
    row: Any

    @property
    def key(self) -> str:
        if self.high == _NO_TOP:
            return f"{self.low}+"
        return str(self.low) if self.low == self.high else f"{self.low}-{self.high}"


@dataclass(frozen=True)
class Lookup(Generic[R]):
    """A table as it is in play."""

    description: str = ""
    die: str | None = None
    bands: tuple[Band, ...] = ()
    effects: Mapping[str, Callable[..., object]] = field(default_factory=dict)

    def __getitem__(self, score: int) -> R:
        """The row for a score. A score off either end gets the row at that end."""
        row: R
        for _, high, row in self.bands:
            if score <= high:
                return row
        return row

    def __iter__(self) -> Iterator[R]:
        return (band.row for band in self.bands)

    def roll(self, dice: Dice) -> tuple[int, R]:
        """Roll the table's die. Returns the score and its row."""
        if self.die is None:
            raise TypeError("this table has no `die`; look a row up with table[score]")
        score = dice.roll(self.die).total
        return score, self[score]


def revise(
    table: Lookup[Any], row_type: Any, data: Mapping[str, Any], place: str, problems: list[Problem]
) -> Lookup[Any]:
    """Lay the rows of `data` over a table, and report gaps, overlaps and bad rows."""
    before = len(problems)
    die, description, fresh = table.die, table.description, []
    for key, value in data.items():
        here = f"{place}.{key}"
        if key == "die":
            die = validate(DiceText, value, here, problems)
        elif key == "description":
            description = validate(str, value, here, problems) or ""
        elif scores := _scores(str(key)):
            fresh.append(Band(*scores, _row(table, row_type, scores, value, here, problems)))
        else:
            wanted = "die, description, or a score such as 3, 2-4 or 12+"
            problems.append(Problem(here, f"unknown key {quoted(key)}. Write {wanted}"))
    fresh.sort(key=lambda band: band[:2])
    for one, other in pairwise(fresh):
        if other.low <= one.high:
            problems.append(Problem(place, f"rows {one.key} and {other.key} overlap"))
    if len(problems) > before:
        return table
    kept = [piece for band in table.bands for piece in _uncovered(band, fresh)]
    bands = tuple(sorted(kept + fresh, key=lambda band: band.low))
    problems.extend(Problem(place, gap) for gap in _gaps(bands, die))
    if die is not None and table.bands:
        top = parse_dice(die).totals[-1]
        problems.extend(
            Problem(f"{place}.{band.key}", f"a {die} cannot roll this row. Set `die` too", True)
            for band in fresh
            if band.low > top
        )
    return Lookup(description, die, bands, table.effects)


def _scores(key: str) -> tuple[int, int] | None:
    found = _KEY.fullmatch(key)
    if found is None:
        return None
    low, high = int(found[1]), _NO_TOP if found[3] else int(found[2] or found[1])
    return (low, high) if low <= high else None


def _row(
    table: Lookup[Any],
    row_type: Any,
    scores: tuple[int, int],
    value: object,
    place: str,
    problems: list[Problem],
) -> object:
    """Read one row. One that lacks required fields changes the row that it lands on."""
    old = next((row for low, high, row in table.bands if low <= scores[0] <= high), None)
    if isinstance(value, Mapping) and isinstance(old, Settings):
        fields = type(old).model_fields
        if any(info.is_required() and name not in value for name, info in fields.items()):
            value = {**dict(old), **value}
    row = validate(row_type, value, place, problems)
    if isinstance(row, Settings) and (effect := getattr(row, "effect", None)) is not None:
        if name := match(effect, table.effects):
            return row.model_copy(update={"effect": name})
        problems.append(Problem(f"{place}.effect", unknown("effect", effect, table.effects)))
    return row


def _uncovered(band: Band, covers: list[Band]) -> Iterator[Band]:
    low = band.low
    for cover in covers:
        if cover.high >= low and cover.low <= band.high:
            if cover.low > low:
                yield Band(low, cover.low - 1, band.row)
            low = cover.high + 1
    if low <= band.high:
        yield band._replace(low=low)


def _gaps(bands: tuple[Band, ...], die: str | None) -> Iterator[str]:
    if not bands:
        yield "has no rows"
        return
    low, high = bands[0].low, bands[-1].high
    if die is not None:
        totals = parse_dice(die).totals
        low, high = totals[0], totals[-1]
    for gap in _uncovered(Band(low, high, None), list(bands)):
        yield f"no row for {gap.key}" + (f", which a {die} can roll" if die else "")
