"""Checks plugins' orders, so that a mistake shows at load and not in mid-battle."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import MISSING, is_dataclass
from inspect import getattr_static, isroutine, signature
from typing import Any

from tidewar.base.errors import InputError, PluginError
from tidewar.base.spelling import unknown
from tidewar.engine.decisions.fields import AUnit, Between, EitherSide, OrderField, order_fields
from tidewar.engine.decisions.notation import order_regex, parse_orders, template_of
from tidewar.engine.decisions.orderbook import OrderRule, declared
from tidewar.engine.decisions.orders import Order

_METHODS: dict[str, tuple[str, ...]] = dict.fromkeys(
    ("check", "carry_out", "course", "preview"), ("self", "battle", "unit")
)
_METHODS |= dict.fromkeys(("offer", "area"), ("battle", "unit"))
_METHODS["worth_giving"] = "self", "view", "me"


def order_owners(declarations: Sequence[tuple[str, Any]]) -> dict[type[Order], str]:
    """The plugin that declares each kind of order."""
    owners: dict[type[Order], str] = {}
    stated: dict[type[Order], str] = {}
    for owner, each in declarations:
        kind = each.kind if isinstance(each, OrderRule) else each
        if mistake := next(_mistakes(kind), None):
            raise PluginError(f"plugin {owner}: {mistake}.")
        owners[kind] = owner
        states = isinstance(each, OrderRule) or declared(kind, "carry_out")
        if states and stated.setdefault(kind, owner) != owner:
            raise PluginError(
                f"plugins {stated[kind]} and {owner} both declare the rule for "
                f"{kind.__name__}. Subclass the order, or forbid it with a Permit modifier."
            )
    return owners


def _mistakes(kind: type[Order]) -> Iterator[str]:
    name = kind.__name__
    if not hasattr(kind, "decision"):
        yield f"give the order {name} a `decision`"
    annotated = [key for key in vars(kind).get("__annotations__", ()) if not hasattr(kind, key)]
    if annotated and not is_dataclass(kind):
        yield f"put @dataclass above the order {name}, so that `{annotated[0]}` is a field"
    for field in order_fields(kind):
        yield from (f"{name}.{field.name} {mistake}" for mistake in _field_mistakes(field))
    for method, arguments in _METHODS.items():
        if isroutine(found := declared(kind, method)) and not _takes(found, arguments):
            first = "" if "self" in arguments else "cls, "
            how = "a class method" if first else "a method"
            yield f"make {name}.{method} {how} of ({first}{', '.join(arguments)}), or rename it"
    if not isinstance(getattr_static(kind, "pattern"), str):
        yield from _template_mistakes(kind)
    try:
        re.compile(order_regex(kind))
    except re.error as error:
        wrong = "notation" if declared(kind, "notation") else "pattern"
        yield f"mend the {wrong} of {name}: {error}"
    if not isinstance(getattr_static(kind, "example"), str):
        try:
            parse_orders(kind.example, [kind])
        except (InputError, TypeError):
            yield f"give the order {name} an `example` that its pattern can read"


def _field_mistakes(field: OrderField) -> Iterator[str]:
    domain, kind = field.domain, type(field.domain).__name__
    if isinstance(domain, AUnit) and field.base not in (str, Any):
        yield f"is {kind}, which holds a name. Make its type str"
    if not isinstance(domain, Between):
        return
    low: Any = domain.low
    if field.base not in (int, float):
        yield f"is {kind}, which holds a number. Make its type int or float"
    if domain.step is not None and domain.step <= 0:
        yield f"has a step of {domain.step}. Make it more than 0"
    if isinstance(domain, EitherSide):
        if isinstance(low, int | float) and low < 0:
            yield f"turns at most {low}. Give the size of the turn, as EitherSide({-low})"
    elif isinstance(low, int | float) and domain.high is None:
        yield f"has only one bound. Give both, as Between(0, {low})"
    elif (
        isinstance(low, int | float) and isinstance(high := domain.high, int | float) and high < low
    ):
        yield f"has its bounds the wrong way round. Write Between({high}, {low})"


def _template_mistakes(kind: type[Order]) -> Iterator[str]:
    name, template = kind.__name__, template_of(kind)
    for written in template.names:
        if written not in template.fields:
            yield f"the notation of {name} has an {unknown('field', written, template.fields)[:-1]}"
    own_parse = getattr_static(kind, "parse") is not vars(Order)["parse"]
    for field in template.fields.values():
        readable = field.choices or field.base in (int, float, str, Any)
        if field.name not in template.names and field.default is MISSING:
            yield f"the notation of {name} leaves out {{{field.name}}}. Add it, or a default"
        elif field.name in template.names and not (readable or own_parse):
            yield (
                f"{name}.{field.name} cannot be read from notation. Make its type int, float, str, "
                "bool, a Literal or an Enum, or give the order a `pattern` and a `parse` of its own"
            )


def _takes(function: Any, arguments: Sequence[str]) -> bool:
    try:
        signature(function).bind(*arguments)
    except TypeError:
        return False
    return True
