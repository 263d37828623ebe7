"""Asks a plugin how its orders look. A slip in that code is noted, and stops no order."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager

from pydantic import ValidationError

from tidewar.engine.battle import Battle
from tidewar.engine.decisions.answers import Question
from tidewar.engine.decisions.fields import target_of
from tidewar.engine.decisions.notation import parse_orders
from tidewar.engine.decisions.orderbook import OrderRule
from tidewar.engine.decisions.orders import Order
from tidewar.engine.events.display import Point
from tidewar.engine.space.arcs import TurnArc
from tidewar.records.json_data import plain
from tidewar.server.messages import Json
from tidewar.server.table.remarks import Drawing, chances, friendly_fire, leaving


class Previewer:
    """Words and pictures for one unit's orders. `slips` holds the first fault in each function."""

    def __init__(self, battle: Battle, question: Question) -> None:
        self._battle, self._unit, self._decision = battle, question.unit, question.decision
        self.slips: dict[str, str] = {}

    def label(self, order: Order) -> str:
        rule, words = self._battle.rules.orders[type(order)], str(order)
        with self._noting(rule.kind, "describe"):
            words = str(rule.describe(order)) if rule.describe else words
        return words[:1].upper() + words[1:]

    def preview(self, order: Order) -> Json:
        """A legal order's picture, its chances and any warning."""
        battle, unit, drawing = self._battle, self._unit, self._drawing(order)
        warnings = [leaving(battle, drawing), friendly_fire(battle, unit, drawing)]
        with self._noting(type(self._decision), "warning_for"):
            warnings.append(str(self._decision.warning_for(order) or ""))
        return {
            "preview": drawing.model_dump(mode="json"),
            "chances": chances(drawing, unit.name, target_of(order)),
            "warning": ". ".join(filter(None, warnings)),
        }

    def passing(self) -> str:
        """A warning, if the unit would leave the table with no more orders."""
        kinds = [rule.kind for rule in self._battle.rules.orders.answering(self._decision)]
        with self._noting(type(self._decision), "default_order"):
            for order in parse_orders(self._decision.default_order(), kinds):
                if warning := leaving(self._battle, self._drawing(order)):
                    return warning
        return ""

    def _drawing(self, order: Order) -> Drawing:
        rule, drawing = self._battle.rules.orders[type(order)], Drawing()
        with self._noting(rule.kind, "preview"):
            if drawn := rule.preview and rule.preview(self._battle, self._unit, order):
                parts = drawn._asdict() | {"areas": _outlines(drawn.areas)}
                drawing = Drawing.model_validate(plain(parts))
        return drawing

    def areas(self, rule: OrderRule) -> object:
        with self._noting(rule.kind, "area"):
            arcs = rule.area(self._battle, self._unit) if rule.area else ()
            return Drawing(areas=plain(_outlines(arcs))).areas
        return ()

    @contextmanager
    def _noting(self, kind: type, function: str) -> Iterator[None]:
        try:
            yield
        except Exception as error:
            why = f"{type(error).__name__}: {error}"
            if isinstance(error, ValidationError):
                first = error.errors()[0]
                why = f"{first['loc'][0]}: {first['msg']}"
            what = f"the {function} of {kind.__name__}"
            where = self._battle.scenario.culprit(error)
            self.slips.setdefault(what, f"{what} failed{where}: {why}")


def _outlines(arcs: Iterable[TurnArc]) -> list[list[Point]]:
    return [arc.outline() for arc in arcs]
