"""A request as the page offers it: orders in groups, with their words, sliders and previews."""

import re
from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import fields, is_dataclass, replace
from math import ceil, floor
from typing import Any, NamedTuple

from tidewar.base.errors import InputError
from tidewar.base.spelling import quoted
from tidewar.engine.decisions.choices import offered
from tidewar.engine.decisions.orderbook import OrderRule
from tidewar.engine.decisions.orders import AskAgain, Order
from tidewar.game.request import Request
from tidewar.records.json_data import attributes, plain

Json = dict[str, Any]

_MOST_BUTTONS = 6
"""Past this many, the variations that are offered of a plain order become sliders."""
_MOST_REFUSALS = 60


class Dial(NamedTuple):
    """A slider for one of an order's fields. Its buttons go by `stride`."""

    name: str
    label: str
    low: float
    high: float
    step: float
    stride: float
    whole: bool

    def oddness(self, value: float | None) -> float:
        """How poor a value is to start at: 0 is best for a turn, and the most for anything else."""
        return -1 if value is None else abs(value if self.low < 0 else self.high - value)


def title(rule: OrderRule) -> str:
    """The name of the group that a kind of order is in."""
    return rule.title or _in_words(rule.kind.__name__)


class Menu:
    """The page names an order by its place in `request.choices`, and any `figures` of its own."""

    def __init__(self, request: Request) -> None:
        self._request = request
        self._dials: dict[type, list[Dial]] = {}
        self._choices: dict[type, list[int]] = defaultdict(list)
        for at, order in enumerate(request.choices):
            self._choices[type(order)].append(at)
        with request._as_put() as (self._battle, self._question):
            self.data = self._describe()

    def order(self, choice: int, figures: Mapping[str, float]) -> Order:
        """One of the choices, with its sliders moved."""
        if not 0 <= choice < len(self._request.choices):
            raise InputError(f"there is no choice {choice}")
        order: Any = self._request.choices[choice]
        dials = {dial.name: dial for dial in self._dials.get(type(order), ())}
        for name, value in figures.items():
            if (dial := dials.get(name)) is None:
                raise InputError(f"that order has no figure {quoted(name)}")
            if not dial.low <= value <= dial.high or (dial.whole and value % 1):
                kind = "a whole number " * dial.whole
                raise InputError(f"{name} must be {kind}from {dial.low:g} to {dial.high:g}")
            order = replace(order, **{name: int(value) if dial.whole else float(value)})
        return order  # type: ignore[no-any-return]

    def tried(self, choices: Sequence[int], figures: Mapping[str, float]) -> list[Json]:
        """Some choices with their sliders moved, and why each is then illegal, if it is."""
        orders = [self.order(choice, figures) for choice in choices]
        with self._request._as_put():
            return [
                self._option(order, choice, figures) | {"why": self._why(order)}
                for choice, order in zip(choices, orders, strict=True)
            ]

    def shown(self, orders: Sequence[Order]) -> list[Json]:
        """Orders that are to be given one after another. Only the first can be previewed."""
        with self._request._as_put():
            return [
                {"label": self._label(order)} if at or self._why(order) else self._option(order)
                for at, order in enumerate(orders)
            ]

    def _describe(self) -> Json:
        request, decision = self._request, self._question.decision
        groups: dict[str, list[Json]] = defaultdict(list)
        for rule in self._battle.rules._orders.answering(decision):
            if not issubclass(rule.kind, AskAgain):
                groups[title(rule)].append(self._kind(rule))
        worded = type(decision).__str__ is not object.__str__
        return {
            "unit": request.unit,
            "prompt": str(decision) if worded else _in_words(request.decision),
            "decision": f"{request.turn} {request.unit} {request.decision}",
            "given": [self._label(order) for order in request.given],
            "groups": [{"title": name, "kinds": kinds} for name, kinds in groups.items()],
        }

    def _kind(self, rule: OrderRule) -> Json:
        """A row is the choices that differ only in their sliders."""
        request, unit, places = self._request, self._question.unit, self._choices[rule.kind]
        dials = self._dials[rule.kind] = self._dials_for(rule) if places else []
        rows: dict[str, list[int]] = defaultdict(list)
        for at in places:
            rows[_row(request.choices[at], dials)].append(at)

        def oddness(at: int) -> float:
            return sum(dial.oddness(getattr(request.choices[at], dial.name)) for dial in dials)

        options = {at: self._option(request.choices[at], at) for at in places}
        arcs = rule.area(self._battle, unit) if rule.area else ()
        return {
            "example": getattr(rule.kind, "example", ""),
            "used": any(type(order) is rule.kind for order in request.given),
            "dials": [dial._asdict() for dial in dials],
            "rows": [options[min(row, key=oddness)] for row in rows.values()],
            "spots": [it for it in options.values() if it["preview"]["path"] and not it["target"]],
            "areas": plain([arc.outline() for arc in arcs]),
            "refused": self._refused(rule, dials, set(rows)),
        }

    def _dials_for(self, rule: OrderRule) -> list[Dial]:
        orders = [self._request.choices[at] for at in self._choices[rule.kind]]
        bounds = dict(rule.bounds(self._battle, self._question.unit)) if rule.bounds else {}
        if not (rule.bounds or rule.offer) and len(orders) > _MOST_BUTTONS:
            for name in attributes(orders[0]):
                values = [getattr(order, name) for order in orders]
                if all(type(value) in (int, float) for value in values):
                    bounds[name] = min(values), max(values)
        known = fields(rule.kind) if is_dataclass(rule.kind) else ()
        return [_dial(field, *bounds[field.name]) for field in known if field.name in bounds]

    def _refused(self, rule: OrderRule, dials: list[Dial], rows: set[str]) -> list[Json]:
        """One order from each row that is on offer but illegal, with the reason."""
        refused: list[Json] = []
        for order in offered(self._battle, self._question.unit, rule):
            target, row = getattr(order, "target", None), _row(order, dials)
            if row in rows or (isinstance(target, str) and not self._request.view.find(target)):
                continue
            rows.add(row)
            if len(refused) == _MOST_REFUSALS:
                break
            if self._question.decision.takes(order) and (why := self._why(order)):
                refused.append({"label": self._label(order), "target": target, "why": why})
        return refused

    def _option(self, order: Order, choice: int = 0, figures: Mapping[str, float] = {}) -> Json:
        rule, dials = self._request.rule(type(order)), self._dials.get(type(order), ())
        drawn = rule.preview and rule.preview(self._battle, self._question.unit, order)
        return {
            "choice": choice,
            "figures": figures,
            "label": self._label(order),
            "text": str(order),
            "target": getattr(order, "target", None),
            "values": {dial.name: getattr(order, dial.name) for dial in dials},
            "preview": plain(drawn._asdict()) if drawn else {"path": [], "marks": []},
        }

    def _label(self, order: Order) -> str:
        describe = self._request.rule(type(order)).describe
        words = str(describe(order) if describe else order)
        return words[:1].upper() + words[1:]

    def _why(self, order: Order) -> str:
        return str(self._request.fault(order) or "")


def _dial(field: Any, low: float, high: float) -> Dial:
    label = field.metadata.get("label", field.name.replace("_", " ").capitalize())
    whole = "float" not in str(field.type)
    notches = 1 if whole or high - low > 12 else 10
    stride = 5 if high - low >= 60 else 1 if notches == 1 else 0.5
    ends = ceil(round(low * notches, 6)) / notches, floor(round(high * notches, 6)) / notches
    return Dial(field.name, label, *ends, 1 / notches, stride, whole)


def _row(order: Order, dials: Sequence[Dial]) -> str:
    return repr(attributes(order) | {dial.name: None for dial in dials})


def _in_words(name: str) -> str:
    return re.sub(r"(?<=[a-z])(?=[A-Z])", " ", name).capitalize()
