"""Reads orders as players write them."""

import re
import unicodedata
from collections.abc import Sequence

from tidewar.base.errors import InputError
from tidewar.base.spelling import quoted, suggest
from tidewar.engine.decisions.orders import Order

_PLAIN = str.maketrans(
    dict.fromkeys("\u2010\u2011\u2012\u2013\u2014\u2212", "-")
    | dict.fromkeys("\u201c\u201d\u201e", '"')
    | dict.fromkeys("\u2018\u2019", "'")
)


_PLACEHOLDERS = {
    "{name}": r"""(?:"[^"]+"|'[^']+'(?![^\s,;])|(?:[^,;]|;(?=\S))*[^,;\s])""",
    "{int}": r"[0-9]{1,6}",
    "{number}": r"[0-9]{1,6}(?:\.[0-9]{1,9})?",
}


_LONGEST = 2_000


def plain(text: str) -> str:
    """Text with typographic dashes, quotes and spaces made plain, as orders are read."""
    return " ".join(unicodedata.normalize("NFKC", text).translate(_PLAIN).split())


def parse_orders(text: str, kinds: Sequence[type[Order]]) -> list[Order]:
    """Read one turn's orders. Clauses are split by spaces, commas or semicolons, in any case."""
    if len(text) > _LONGEST:
        raise InputError(f"one turn's orders are limited to {_LONGEST:,} characters")
    rest, orders = plain(text), []
    while rest := rest.lstrip(",; "):
        found = [(clause, kind) for kind in kinds if (clause := re.match(order_regex(kind), rest))]
        found = [(clause, kind) for clause, kind in found if clause.end()]
        if not found:
            raise _unreadable(re.split("[,;]", rest)[0], [kind.example for kind in kinds])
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
    return rf"(?i:{pattern})(?![^\s,;])"


def _unquoted(text: str) -> str:
    return text[1:-1] if len(text) > 2 and text[0] == text[-1] and text[0] in "\"'" else text


def _unreadable(text: str, examples: Sequence[str]) -> InputError:
    alike = [each for each in examples if each.split()[0] == text.split()[0].lower()]
    hint = f"Did you mean {alike[0]!r}?" if alike else suggest(text, examples)
    return InputError(
        f"cannot read the order {quoted(text)}. {hint if examples else 'This unit takes none.'}"
    )
