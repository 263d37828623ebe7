"""Asks a plugin how its orders look. A slip in that code is noted, and stops no order."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager

from pydantic import ValidationError

from tidewar.engine.battle import Battle
from tidewar.engine.decisions.orderbook import OrderRule
from tidewar.engine.decisions.orders import Order
from tidewar.engine.ecs.units import Unit
from tidewar.engine.events.display import Mark, Number, Point
from tidewar.engine.space.arcs import TurnArc
from tidewar.records.format import Model
from tidewar.records.json_data import plain
from tidewar.server.messages import Json


class Drawing(Model):
    """A `Preview` as the page draws it."""

    path: tuple[Point, ...] = ()
    heading: Number | None = None
    marks: tuple[Mark, ...] = ()
    areas: tuple[tuple[Point, ...], ...] = ()
    odds: tuple[tuple[str, Number, Number], ...] = ()
    chance: Number = 1


class Previewer:
    """Words and pictures for one unit's orders. `slips` holds the first fault in each function."""

    def __init__(self, battle: Battle, unit: Unit) -> None:
        self._battle, self._unit = battle, unit
        self.slips: dict[str, str] = {}

    def label(self, order: Order) -> str:
        rule, words = self._battle.rules.orders[type(order)], str(order)
        with self._noting(rule, "describe"):
            words = str(rule.describe(order)) if rule.describe else words
        return words[:1].upper() + words[1:]

    def preview(self, order: Order) -> Json:
        rule, drawing = self._battle.rules.orders[type(order)], Drawing()
        with self._noting(rule, "preview"):
            if drawn := rule.preview and rule.preview(self._battle, self._unit, order):
                parts = drawn._asdict() | {"areas": _outlines(drawn.areas)}
                drawing = Drawing.model_validate(plain(parts))
        return drawing.model_dump(mode="json")

    def areas(self, rule: OrderRule) -> object:
        with self._noting(rule, "area"):
            arcs = rule.area(self._battle, self._unit) if rule.area else ()
            return Drawing(areas=plain(_outlines(arcs))).areas
        return ()

    @contextmanager
    def _noting(self, rule: OrderRule, function: str) -> Iterator[None]:
        try:
            yield
        except Exception as error:
            why = f"{type(error).__name__}: {error}"
            if isinstance(error, ValidationError):
                first = error.errors()[0]
                why = f"{first['loc'][0]}: {first['msg']}"
            what = f"the {function} of {rule.kind.__name__}"
            where = self._battle.scenario.culprit(error)
            self.slips.setdefault(what, f"{what} failed{where}: {why}")


def _outlines(arcs: Iterable[TurnArc]) -> list[list[Point]]:
    return [arc.outline() for arc in arcs]
