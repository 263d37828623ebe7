"""Sliders for the figures in an order, such as an angle or a speed."""

from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from math import ceil, floor
from typing import NamedTuple

from tidewar.base.attributes import attributes
from tidewar.base.errors import InputError
from tidewar.base.spelling import quoted
from tidewar.engine.battle import Battle
from tidewar.engine.decisions.fields import Between, OrderField
from tidewar.engine.decisions.offers import fields_of
from tidewar.engine.decisions.orderbook import OrderRule
from tidewar.engine.decisions.orders import Order
from tidewar.engine.ecs.units import Unit


class Slider(NamedTuple):
    """A slider for one of an order's fields. Its buttons go by `stride`."""

    name: str
    label: str
    low: float
    high: float
    step: float
    stride: float
    whole: bool

    def reaches(self, value: float | None) -> bool:
        return value is not None and self.low <= value <= self.high

    def distance_from_start(self, order: Order, last: Order | None) -> float:
        """A slider starts where it was last left. Else a turn starts at 0, and the rest at full."""
        value = getattr(order, self.name)
        start = getattr(last, self.name, None)
        if start is None:
            start = 0 if self.low < 0 else self.high
        return -1.0 if value is None else float(abs(value - start))


def sliders_for(battle: Battle, unit: Unit, rule: OrderRule) -> list[Slider]:
    """A slider for each field that is a number in a range."""
    ranges = [(it, it.domain) for it in fields_of(battle, unit, rule)]
    return [
        _slider(field, *it.ends(battle, unit)) for field, it in ranges if isinstance(it, Between)
    ]


def turned(order: Order, sliders: Sequence[Slider], figures: Mapping[str, float]) -> Order:
    """An order with its sliders at these figures."""
    named = {slider.name: slider for slider in sliders}
    for name, value in figures.items():
        if (slider := named.get(name)) is None:
            raise InputError(f"that order has no figure {quoted(name)}")
        if not slider.reaches(value) or (slider.whole and value % 1):
            kind = "a whole number " * slider.whole
            raise InputError(f"{name} must be {kind}from {slider.low:g} to {slider.high:g}")
        order = replace(order, **{name: int(value) if slider.whole else float(value)})  # type: ignore[type-var]
    return order


def eased(order: Order, free: Sequence[Slider], offers: Sequence[Order]) -> list[dict[str, float]]:
    """Other figures on offer for the `free` sliders, those nearest to the order's first."""
    found = dict.fromkeys(tuple(getattr(offer, it.name) for it in free) for offer in offers)
    settings = [
        {it.name: value for it, value in zip(free, values, strict=True)}
        for values in found
        if values and all(map(Slider.reaches, free, values))
    ]
    return sorted(
        settings, key=lambda it: sum(abs(it[name] - (getattr(order, name) or 0)) for name in it)
    )


def limits(slider: Slider, offers: Sequence[Order], why: Callable[[Order], str]) -> list[str]:
    """Why a slider goes no lower, and no higher: what the rules say of one step more."""
    reasons = ["", ""]
    for end, beyond in enumerate([slider.low - slider.step, slider.high + slider.step]):
        value = int(beyond) if slider.whole else round(beyond, 6)
        nearest = min(offers, key=lambda it: abs((getattr(it, slider.name) or 0) - value))
        with suppress(Exception):  # A rule need not expect a figure that it never offers.
            reasons[end] = why(replace(nearest, **{slider.name: value}))  # type: ignore[type-var]
    return reasons


def apart_from(sliders: Sequence[Slider], order: Order) -> str:
    """What is the same for all the orders that differ only in these sliders."""
    return repr(attributes(order) | {slider.name: None for slider in sliders})


def _slider(field: OrderField, low: float, high: float) -> Slider:
    whole = field.base is not float
    notches = 1 if whole or high - low > 12 else 10
    stride = 5 if high - low >= 60 else 1 if notches == 1 else 0.5
    ends = ceil(round(low * notches, 6)) / notches, floor(round(high * notches, 6)) / notches
    return Slider(field.name, field.label, *ends, 1 / notches, stride, whole)
