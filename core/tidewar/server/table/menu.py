"""A request as the page offers it: orders in groups, with their words, sliders and previews."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from contextlib import suppress
from math import dist

from tidewar.base.docstrings import summary
from tidewar.base.errors import InputError
from tidewar.base.spelling import in_words
from tidewar.engine.decisions.fields import aimed_at, target_of
from tidewar.engine.decisions.notation import parse_orders
from tidewar.engine.decisions.offers import offered
from tidewar.engine.decisions.orderbook import OrderRule
from tidewar.engine.decisions.orders import Order
from tidewar.game.request import Request
from tidewar.server.messages import Json
from tidewar.server.table.previews import Previewer
from tidewar.server.table.remarks import Drawing
from tidewar.server.table.sliders import Slider, apart_from, eased, limits, sliders_for, turned

_MOST_REFUSALS = 40


class Menu:
    """The page names an order by its place in `request.choices`, and any `figures` of its own."""

    def __init__(self, request: Request) -> None:
        self._request = request
        self._sliders: dict[type, list[Slider]] = {}
        self._choices: dict[type, list[int]] = defaultdict(list)
        for at, order in enumerate(request.choices):
            self._choices[type(order)].append(at)
        with request.as_put() as (self._battle, self._question):
            self._previewer = Previewer(self._battle, self._question)
            self.data = self._describe()

    def order(self, choice: int, figures: Mapping[str, float]) -> Order:
        """One of the choices, with its sliders moved."""
        if not 0 <= choice < len(self._request.choices):
            raise InputError(f"there is no choice {choice}")
        order = self._request.choices[choice]
        return turned(order, self._sliders.get(type(order), ()), figures)

    def tried(self, choices: Sequence[int], figures: Mapping[str, float]) -> list[Json]:
        """Some choices with some sliders moved. The other sliders give way, if that is needed."""
        with self._request.as_put():
            return [self._tried(choice, figures) for choice in choices]

    def shown(self, orders: Sequence[Order]) -> list[Json]:
        """Orders to be given one after another. Any that wait on an earlier one have no preview."""
        with self._request.as_put():
            return [self._words(it) if self._why(it) else self._option(it) for it in orders]

    def _describe(self) -> Json:
        request, decision = self._request, self._question.decision
        groups: dict[str, list[Json]] = defaultdict(list)
        for rule in request.rules:
            groups[rule.title].append(self._kind(rule))
        worded = type(decision).__str__ is not object.__str__
        prompt = str(decision) if worded else summary(type(decision))
        weapons = self._battle.weapons(self._question.unit)
        return {
            "unit": request.unit,
            "prompt": prompt or in_words(request.decision),
            "decision": f"{request.turn} {request.unit} {request.decision}",
            "given": [self._previewer.label(order) for order in request.given],
            "groups": [{"title": name, "kinds": kinds} for name, kinds in groups.items()],
            "weapons": [
                {"name": it.name, "range": it.range, "arc": it.arc, "bearings": it.bearings}
                for it in {(it.range, it.arc, it.bearings): it for it in weapons}.values()
                if it.scale == "ship" and it.range < max(request.view.sea.width, 100)
            ],
            "passing": self._previewer.passing(),
            "slips": list(self._previewer.slips.values()),
        }

    def _kind(self, rule: OrderRule) -> Json:
        """A row is the choices that differ only in their sliders."""
        request, places = self._request, self._choices[rule.kind]
        sliders = self._sliders[rule.kind] = (
            sliders_for(self._battle, self._question.unit, rule) if places else []
        )
        last = next((it for it in reversed(request.given) if type(it) is rule.kind), None)
        rows: dict[str, list[int]] = defaultdict(list)
        for at in places:
            rows[apart_from(sliders, request.choices[at])].append(at)

        def oddness(at: int) -> float:
            return sum(slider.distance_from_start(request.choices[at], last) for slider in sliders)

        offers = [request.choices[at] for at in places]
        options = {at: self._option(request.choices[at], at) for at in places}
        return {
            "name": _name(rule.kind),
            "example": rule.kind.example,
            "about": "" if rule.describe else summary(rule.kind),
            "dials": [it._asdict() | {"limits": limits(it, offers, self._why)} for it in sliders],
            "rows": [options[min(row, key=oddness)] for row in rows.values()],
            "spots": [it for it in options.values() if it["preview"]["path"] and not it["target"]],
            "areas": self._previewer.areas(rule) if places else (),
            "refused": self._refused(rule, sliders, set(rows)),
        }

    def _refused(self, rule: OrderRule, sliders: list[Slider], rows: set[str]) -> list[Json]:
        """One order from each row that might be looked for but is illegal, with the reason."""
        refused: list[Json] = []
        for order in self._expected(rule):
            target, row = target_of(order), apart_from(sliders, order)
            if row in rows or (target and not self._request.view.find(target)):
                continue
            rows.add(row)
            if self._question.decision.takes(order) and (why := self._why(order)):
                refused.append(
                    {"label": self._previewer.label(order), "target": target, "why": why}
                )
            if len(refused) == _MOST_REFUSALS:
                break
        return refused

    def _expected(self, rule: OrderRule) -> list[Order]:
        """What a rule offers, or else its example. One with a target goes to each foe in turn."""
        unit, view = self._question.unit, self._request.view
        orders = list(offered(self._battle, unit, rule))
        examples: list[Order] = []
        with suppress(InputError):
            examples = parse_orders(rule.kind.example, [rule.kind])[:1]
        if not any(map(target_of, examples)):
            return orders or examples
        foes = sorted(view.enemies + view.neutrals, key=lambda it: dist(it.at, unit.at))
        ranks = {foe.name: rank for rank, foe in enumerate(foes[:_MOST_REFUSALS])}
        aimed = set(map(target_of, orders))
        orders += [aimed_at(examples[0], name) for name in ranks if name not in aimed]
        return sorted(orders, key=lambda order: ranks.get(target_of(order) or "", len(ranks)))

    def _tried(self, choice: int, figures: Mapping[str, float]) -> Json:
        order = self.order(choice, figures)
        if why := self._why(order):
            offers = [self._request.choices[at] for at in self._choices[type(order)]]
            free = [it for it in self._sliders[type(order)] if it.name not in figures]
            for others in eased(order, free, offers):
                if not self._why(legal := turned(order, free, others)):
                    return self._option(legal, choice) | {"figures": {**figures, **others}}
            return self._words(order, choice) | {"why": why, "preview": Drawing().model_dump()}
        return self._option(order, choice) | {"figures": figures}

    def _option(self, order: Order, choice: int = 0) -> Json:
        return self._words(order, choice) | self._previewer.preview(order)

    def _words(self, order: Order, choice: int = 0) -> Json:
        sliders = self._sliders.get(type(order), ())
        return {
            "choice": choice,
            "kind": _name(type(order)),
            "row": apart_from(sliders, order),
            "label": self._previewer.label(order),
            "text": str(order),
            "target": target_of(order),
            "values": {it.name: getattr(order, it.name) for it in sliders},
        }

    def _why(self, order: Order) -> str:
        return str(self._request.fault(order) or "")


def _name(kind: type) -> str:
    return f"{kind.__module__}.{kind.__qualname__}"
