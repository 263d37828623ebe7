"""The values that a sweep or a search goes over: `KEY=a,b,c` and `KEY=LOW..HIGH`."""

import re
from collections.abc import Iterable, Iterator, Mapping
from decimal import Decimal
from itertools import islice
from math import isfinite, prod
from numbers import Real
from typing import Any, NamedTuple

from tidewar.base.errors import InputError
from tidewar.base.spelling import quoted
from tidewar.scenario.reading.files import check_nesting
from tidewar.scenario.reading.overrides import as_data, format_value, parse_value, split_setting

MOST_CELLS = 2_500

NUMBER = r"\s*([+-]?(?:[0-9]{1,12}(?:\.[0-9]{1,12})?|\.[0-9]{1,12}))\s*"
_RANGE = re.compile(rf"{NUMBER}\.\.{NUMBER}(?::{NUMBER})?")
_TOKEN = re.compile(r""""(?:[^"\\]|\\.)*+"|(?<!\w)'[^']*+'|.""", re.DOTALL)
_DASHES = re.compile("[\u2010-\u2015\u2212]")


class Span(NamedTuple):
    """A range with no step, which a search may cut as finely as it needs."""

    low: float
    high: float

    def __str__(self) -> str:
        return f"{written(self.low)}..{written(self.high)}"


def by_key(texts: Iterable[str]) -> dict[str, str]:
    """The unread values of `KEY=VALUES` texts, each key once."""
    found = {}
    for key, values in map(split_setting, texts):
        if key in found:
            raise InputError(f"{quoted(key)} is given twice. List all its values in one place")
        found[key] = values
    return found


def parse_grid(texts: Iterable[str]) -> dict[str, tuple[Any, ...]]:
    """Read `KEY=a,b,c` texts. Any item can be a range: `1..5`, or `0..1:0.25` with a step."""
    return checked_grid({key: _listed(values) for key, values in by_key(texts).items()})


def axis_of(key: str, given: str | Iterable[Any]) -> Span | tuple[Any, ...]:
    """A key's values for a search, from a list, a span, or text as for a sweep."""
    if isinstance(given, str):
        found = _RANGE.fullmatch(plain_dashes(given))
        bare = found and not found[3]
        given = Span(float(found[1]), float(found[2])) if found and bare else _listed(given)
    if not isinstance(given, Span):
        return checked_grid({key: given})[key]
    if not (all(isinstance(end, Real) and isfinite(end) for end in given) and given[0] < given[1]):
        span = "..".join(quoted(plain_number(it) if type(it) is float else it) for it in given)
        raise InputError(f"{key} should run from a low number to a higher one, not {span}")
    return Span(*map(plain_number, given))


def checked_grid(grid: Mapping[str, Iterable[Any]]) -> dict[str, tuple[Any, ...]]:
    """The grid as plain values, within the limit. An endless range is not read to its end."""
    if not isinstance(grid, Mapping) or not grid:
        raise InputError("a sweep needs at least one key with its values, as in turns=10,20,30")
    checked = {}
    for key, values in grid.items():
        if isinstance(values, str | Mapping) or not isinstance(values, Iterable):
            raise InputError(f"{key} needs a list of values, not {quoted(values)}")
        checked[str(key)] = listed = tuple(map(_plain, islice(values, MOST_CELLS + 1)))
        if not listed:
            raise InputError(f"{key} has no values")
        if prod(map(len, checked.values())) > MOST_CELLS:
            raise InputError(f"a sweep is limited to {MOST_CELLS:,} cells, and {key} passes that")
        if len(set(map(_item, listed))) < len(listed):
            raise InputError(f"{key} has the same value twice")
    return checked


def format_axis(key: str, values: Iterable[Any]) -> str:
    """The text that `parse_grid` reads as this key and these values."""
    return f"{key}={','.join(map(_item, values))}"


def _plain(value: Any) -> Any:
    try:
        check_nesting(value)
    except ValueError as error:
        raise InputError(f"a value in the sweep: {error}") from None
    return as_data(value)


def _item(value: Any) -> str:
    text = format_value(value)
    if text == value and re.search(r"""[,\[\]{}"']|\.\.""", text):
        return format_value([value])[1:-1]
    return text


def _listed(text: str) -> Iterator[Any]:
    return (value for item in _items(text) for value in _values(item))


def _items(text: str) -> Iterator[str]:
    """Split at the commas that are outside brackets and quotes."""
    depth = start = 0
    for token in _TOKEN.finditer(text):
        depth += (token[0] in "[{") - (token[0] in "]}")
        if token[0] == "," and not depth:
            yield text[start : token.start()]
            start = token.end()
    yield text[start:]


def _values(item: str) -> Iterable[Any]:
    found = _RANGE.fullmatch(plain_dashes(item))
    if found is None:
        if not item.strip():
            raise InputError("a list of values has a gap. Take out the spare comma")
        if re.match(r"\s*[+-]?[0-9.]*\.\.", item):
            raise InputError(f"{quoted(item)} should be a range, as in 1..5 or 0..1:0.25")
        if span := re.fullmatch(r"\s*([0-9]+)-([0-9]+)\s*", item):
            raise InputError(f"for a range, write {span[1]}..{span[2]}; for text, put it in quotes")
        return [parse_value(item)]
    low, high, step = Decimal(found[1]), Decimal(found[2]), Decimal(found[3] or 1)
    if not found[3] and (low % 1 or high % 1):
        raise InputError(f"{quoted(item)} needs a step, as in 0.5..2:0.25")
    if low > high or step <= 0:
        raise InputError(f"{quoted(item)} should run from low to high, by a step above 0")
    return (plain_number(low + step * index) for index in range(int((high - low) / step) + 1))


def all_numbers(values: Iterable[object]) -> bool:
    """Whether a key's values lie on a scale. True and false do not."""
    return all(type(value) in (int, float) for value in values)


def plain_number(value: Decimal | float) -> float:
    """A whole number as an `int`, which any numeric key takes."""
    return int(value) if value % 1 == 0 else float(value)


def written(number: float) -> str:
    """A number as a range takes it, with no exponent."""
    return f"{Decimal(str(plain_number(number))):f}"


def plain_dashes(text: str) -> str:
    """The text with a minus sign for any dash that a word processor put in."""
    return _DASHES.sub("-", text)
