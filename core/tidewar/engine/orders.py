"""Orders: what captains answer with, and the notation in which scripts write them."""

import re
import unicodedata
from collections.abc import Sequence
from dataclasses import dataclass, fields
from typing import Any, ClassVar, Self

from tidewar.engine.errors import InputError
from tidewar.engine.spelling import quoted, suggest
from tidewar.engine.units import UnitType

_PLAIN = str.maketrans(
    dict.fromkeys("\u2010\u2011\u2012\u2013\u2014\u2212", "-")
    | dict.fromkeys("\u201c\u201d\u201e", '"')
    | dict.fromkeys("\u2018\u2019", "'")
)
_PLACEHOLDERS = {
    "{name}": r"""(?:"[^"]+"|'[^']+'(?![^\s,])|[^,]*[^,\s])""",
    "{int}": r"[0-9]{1,6}",
    "{number}": r"[0-9]{1,6}(?:\.[0-9]{1,9})?",
}
_READERS = {"int": int, "float": float}
_LONGEST = 2_000


class Decision:
    """A choice that a rule puts to a captain. Subclass it; fields say what is on offer."""

    __slots__ = ()

    asked_of: ClassVar[type[UnitType]] = UnitType
    """The class of unit that faces this decision, and whose scripts may hold its orders."""

    def takes(self, order: "Order") -> bool:
        """Whether an order answers this decision."""
        return type(self) is order.decision


class Order:
    """One clause of an order. Subclass it as a dataclass, and write it back out in `__str__`.

    `pattern` is a regular expression whose named groups fill the fields. In it, `{name}` stands
    for a unit's name, and `{int}` and `{number}` for figures. A field called `target` must name
    a unit of the scenario.
    """

    __slots__ = ()

    decision: ClassVar[type[Decision]]
    pattern: ClassVar[str]
    example: ClassVar[str]

    @classmethod
    def parse(cls, **groups: str) -> Self:
        """Build the order from the groups that matched. `int` and `float` fields are converted."""
        values: dict[str, Any] = dict(groups)
        for field in fields(cls):  # type: ignore[arg-type]
            annotation = getattr(field.type, "__name__", str(field.type)).removesuffix(" | None")
            if field.name in values and annotation in _READERS:
                values[field.name] = _READERS[annotation](values[field.name])
        return cls(**values)

    def __str__(self) -> str:
        return self.example if not fields(self) else repr(self)  # type: ignore[arg-type]


@dataclass(slots=True)
class Script:
    """A unit's written orders, a tuple a turn, and those of this turn not yet asked for."""

    secret: ClassVar[bool] = True

    turns: Sequence[Sequence[Order]]
    waiting: list[Order] | None = None


def plain(text: str) -> str:
    """Text with typographic dashes, quotes and spaces made plain, as orders are read."""
    return " ".join(unicodedata.normalize("NFKC", text).translate(_PLAIN).split())


def parse_orders(text: str, kinds: Sequence[type[Order]]) -> list[Order]:
    """Read one turn's orders. Clauses are split by spaces or commas, in any letter case."""
    if len(text) > _LONGEST:
        raise InputError(f"one turn's orders are limited to {_LONGEST:,} characters")
    rest, orders = plain(text), []
    while rest := rest.lstrip(", "):
        found = [(clause, kind) for kind in kinds if (clause := re.match(order_regex(kind), rest))]
        found = [(clause, kind) for clause, kind in found if clause.end()]
        if not found:
            raise _unreadable(rest.split(",")[0], [kind.example for kind in kinds])
        clause, kind = max(found, key=lambda pair: pair[0].end())
        groups = {name: _unquoted(value) for name, value in clause.groupdict().items() if value}
        try:
            orders.append(kind.parse(**groups))
        except ValueError as error:
            raise InputError(f"cannot read the order {quoted(clause[0])}: {error}") from None
        rest = rest[clause.end() :]
    return orders


def order_regex(kind: type[Order]) -> str:
    """The expression that matches one clause of a kind of order."""
    pattern = kind.pattern
    for placeholder, expression in _PLACEHOLDERS.items():
        pattern = pattern.replace(placeholder, expression)
    return rf"(?i:{pattern})(?![^\s,])"


def _unquoted(text: str) -> str:
    return text[1:-1] if len(text) > 2 and text[0] == text[-1] and text[0] in "\"'" else text


def _unreadable(text: str, examples: Sequence[str]) -> InputError:
    alike = [each for each in examples if each.split()[0] == text.split()[0].lower()]
    hint = f"Did you mean {alike[0]!r}?" if alike else suggest(text, examples)
    return InputError(
        f"cannot read the order {quoted(text)}. {hint if examples else 'This unit takes none.'}"
    )
