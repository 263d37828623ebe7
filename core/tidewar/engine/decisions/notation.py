"""Reads and writes orders as players write them."""

from __future__ import annotations

import re
import unicodedata
from collections.abc import Callable, Sequence
from dataclasses import MISSING
from enum import Enum
from typing import TYPE_CHECKING, Any

from tidewar.base.annotations import by_class
from tidewar.base.errors import InputError
from tidewar.base.spelling import in_words, quoted, suggest
from tidewar.engine.decisions.fields import AUnit, Between, EitherSide, OrderField, order_fields

if TYPE_CHECKING:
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
_INNER_NAME = r"""(?:"[^"]+"|'[^']+'(?![^\s,;])|[^,;]*?[^,;\s])"""
"""A name with more of its clause to come, which therefore takes as few words as it can."""
_FIELD = re.compile(r"\{(\w+)\}")
_OPTIONAL = re.compile(r"\[([^\]]*)\]")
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


class Template:
    """How a kind of order is written, such as `fire {tube}[ speed {speed}]`.

    A part in brackets may be left out. It is written only if it has a field not at its default.
    """

    def __init__(self, kind: type[Order]) -> None:
        self.fields = {field.name: field for field in order_fields(kind)}
        self.text = _declared(kind) or _derived(kind)
        self.names: list[str] = _FIELD.findall(self.text)
        texts = [name for name in self.names if name in self.fields and _is_text(self.fields[name])]
        after_a_name = self.text.partition(f"{{{texts[0]}}}")[2] if texts else ""
        self._keywords: list[str] = re.findall(r"\w+", _FIELD.sub("", after_a_name).lower())

    @property
    def pattern(self) -> str:
        """The regular expression that reads it."""
        pattern, ending = "", ""
        for token in re.split(r"(\{\w+\}|\[|\])", self.text):
            if not (named := _FIELD.fullmatch(token)):
                pattern += {"[": "(?:", "]": ")?"}.get(token, re.escape(token))
                continue
            expression = _expression(self.fields[named[1]])
            if expression == "{name}" and not self.text.rstrip("]").endswith(token):
                expression, ending = _INNER_NAME, r"(?=\s*(?:[,;]|$))"
            pattern += f"(?P<{named[1]}>{expression})"
        return pattern + (ending if self.text.endswith("]") else "")

    @property
    def example(self) -> str:
        """One that can be read, with `NAME` for a unit. Optional text is left out."""
        return self._filled(_sample, lambda field: not _is_text(field))

    @property
    def usage(self) -> str:
        """Its general form, for people: `fire TUBE [speed SPEED]`."""
        text = _OPTIONAL.sub(lambda part: part[0] if _FIELD.search(part[1]) else "", self.text)
        text = _FIELD.sub(lambda it: _placeholder(self.fields[it[1]]), text)
        return text.replace("[ ", " [").replace(" ]", "] ")

    def write(self, order: Order) -> str:
        def value(field: OrderField) -> str:
            text = _written(field, getattr(order, field.name))
            return self._in_quotes(text) if _is_text(field) else text

        return self._filled(value, lambda field: getattr(order, field.name) != field.default)

    def _filled(
        self, value: Callable[[OrderField], str], shown: Callable[[OrderField], bool]
    ) -> str:
        def optional(part: re.Match[str]) -> str:
            return part[1] if any(shown(self.fields[it]) for it in _FIELD.findall(part[1])) else ""

        return _FIELD.sub(lambda it: value(self.fields[it[1]]), _OPTIONAL.sub(optional, self.text))

    def _in_quotes(self, name: str) -> str:
        splits = any(f" {word} " in name.lower() for word in self._keywords)
        if splits or "," in name or "; " in name or _unquoted(name) != name:
            return f"'{name}'" if '"' in name else f'"{name}"'
        return name


template_of = by_class(Template)


def read_value(field: OrderField, text: str) -> Any:
    """A field's value, from the text that matched it."""
    word = text.lower()
    if isinstance(field.domain, Between) and word == field.domain.none:
        return None
    if field.base is bool:
        return word not in ("no", "off", "false")
    if field.choices:
        return next((it for it in field.choices if _written(field, it).lower() == word), text)
    if isinstance(field.domain, EitherSide):
        word = re.sub("[s °]", "", word).replace("p", "-")
    if field.base is int:
        return int(re.sub(r"\.0+$", "", word))
    return float(word) if field.base is float else text


def _declared(kind: Any) -> str:
    """Its `notation`. An order with nothing to fill in but a target may give just an `example`."""
    names = [field.name for field in order_fields(kind)]
    for base in kind.mro():
        notation, example = vars(base).get("notation"), vars(base).get("example")
        if isinstance(notation, str) and "notation" not in names:
            return notation
        if isinstance(example, str) and names == ["target"] * ("NAME" in example):
            return example.replace("NAME", "{target}")
    return ""


def _derived(kind: type[Order]) -> str:
    text = in_words(kind.__name__).lower()
    for place, field in enumerate(order_fields(kind)):
        bare = not place or (field.choices and field.base is not int)
        word = "at" if isinstance(field.domain, AUnit) else field.name.replace("_", " ")
        part = f" {{{field.name}}}" if bare else f" {word} {{{field.name}}}"
        text += part if field.default is MISSING else f"[{part}]"
    return text


def _is_text(field: OrderField) -> bool:
    return field.base not in (int, float) and not field.choices


def _expression(field: OrderField) -> str:
    domain = field.domain
    if field.choices:
        words = sorted((_written(field, it) for it in field.choices), key=len, reverse=True)
        return "|".join(map(re.escape, words))
    if _is_text(field):
        return "{name}"
    figure = r"{int}(?:\.0+)?" if field.base is int else "{number}"
    if isinstance(domain, EitherSide):
        return f"(?:[ps] ?|[-+])?{figure}°?"
    low = domain.low if isinstance(domain, Between) else None
    figure = figure if isinstance(low, int | float) and low >= 0 else f"[-+]?{figure}"
    return f"{figure}|{domain.none}" if isinstance(domain, Between) and domain.none else figure


def _written(field: OrderField, value: Any) -> str:
    if value is None and isinstance(field.domain, Between):
        return field.domain.none
    if isinstance(value, bool):
        return field.name.replace("_", " ") if value else "no"
    if isinstance(value, Enum):
        return value.name.lower().replace("_", " ")
    if not isinstance(value, int | float):
        return str(value)
    if isinstance(field.domain, EitherSide):
        return ("P" if value < 0 else "S") + f"{abs(value):.9f}".rstrip("0").rstrip(".")
    return f"{value:.9f}".rstrip("0").rstrip(".")


def _sample(field: OrderField) -> str:
    if field.choices:
        return _written(field, field.base is bool or field.choices[0])
    if _is_text(field):
        return _placeholder(field)
    low = getattr(field.domain, "low", None)
    if isinstance(field.domain, EitherSide):
        return _written(field, -min(30, low) if isinstance(low, int | float) else -30)
    return _written(field, low if isinstance(low, int | float) and low > 2 else 2)


def _placeholder(field: OrderField) -> str:
    if field.choices:
        return "/".join(_written(field, it) for it in field.choices if it is not False)
    if isinstance(field.domain, AUnit):
        return "NAME"
    return "P/S " * isinstance(field.domain, EitherSide) + field.name.replace("_", " ").upper()


def _unquoted(text: str) -> str:
    return text[1:-1] if len(text) > 2 and text[0] == text[-1] and text[0] in "\"'" else text


def _unreadable(text: str, examples: Sequence[str]) -> InputError:
    alike = [each for each in examples if each.split()[0] == text.split()[0].lower()]
    hint = f"Did you mean {alike[0]!r}?" if alike else suggest(text, examples)
    return InputError(
        f"cannot read the order {quoted(text)}. {hint if examples else 'This unit takes none.'}"
    )
