"""Answers as a record keeps them, and back again."""

from collections.abc import Iterator, Sequence
from contextlib import suppress

from pydantic import PydanticUserError, ValidationError
from pydantic_core import to_jsonable_python

from tidewar.base.annotations import typed_fields
from tidewar.base.attributes import attributes
from tidewar.base.errors import InputError
from tidewar.base.settings import adapter
from tidewar.base.spelling import quoted
from tidewar.engine.decisions.answers import Answer
from tidewar.engine.decisions.orders import Order
from tidewar.engine.history.history import History, Logged
from tidewar.engine.setup import Setup
from tidewar.records.format import Given, GivenOrder, Reseeds
from tidewar.records.json_data import text


def written(answer: Answer, scenario: Setup) -> Given:
    """An answer with its orders' fields in full, since notation may round them."""
    orders = [
        GivenOrder(
            kind=_name(type(order), scenario),
            fields=to_jsonable_python(attributes(order), fallback=text, inf_nan_mode="strings"),
        )
        for order in answer.orders
    ]
    return Given.model_validate(answer._asdict() | {"orders": orders})


def reseeds(history: History) -> Reseeds:
    """Each seed that made a game's dice fresh, after the number of answers that came before it."""
    seeds = [*(logged.seed for logged in history.journal), history.fresh_seed]
    return tuple((at, seed) for at, seed in enumerate(seeds) if seed is not None)


def history_of(
    scenario: Setup, seed: int, number: int, journal: Sequence[Logged], seeds: Reseeds
) -> History:
    """A history from a record's answers and reseeds."""
    fresh = dict(seeds)
    journal = [logged._replace(seed=fresh.get(at)) for at, logged in enumerate(journal)]
    return History(scenario, seed, number, journal, fresh_seed=fresh.get(len(journal)))


class AnswerReader:
    """Builds orders of the classes that a scenario's plugins have, and of no others."""

    def __init__(self, scenario: Setup) -> None:
        # A rule may ask for orders that it never declared. The declared have the last word.
        kinds = [*_subclasses(Order), *(rule.kind for rule in scenario.rules.orders.declared)]
        self._kinds = {_name(kind, scenario): kind for kind in kinds}

    def read(self, given: Given) -> Answer:
        orders = tuple(map(self._order, given.orders))
        return Answer(given.unit, given.decision, orders, given.by, given.more)

    def _order(self, given: GivenOrder) -> Order:
        if given.kind not in self._kinds:
            raise InputError(f"no plugin in play has the order {quoted(given.kind)}")
        kind, fields = self._kinds[given.kind], dict(given.fields)
        # Tuples, enums and the like come back by their annotations. So does 2, if it became 2.0.
        for field in typed_fields(kind):
            if field.name in fields and type(fields[field.name]) is not field.type:
                with suppress(PydanticUserError, ValidationError):
                    rich = adapter(field.type).validate_python(fields[field.name])
                    if type(fields[field.name]) is float or type(rich) not in (int, float):
                        fields[field.name] = rich
        try:
            return kind(**fields)
        except Exception as error:
            raise InputError(f"the order {given.kind} cannot be made as it was: {error}") from None


def _name(kind: type, scenario: Setup) -> str:
    return ".".join(filter(None, (scenario.author(kind), kind.__name__)))


def _subclasses(kind: type[Order]) -> Iterator[type[Order]]:
    for each in kind.__subclasses__():
        yield each
        yield from _subclasses(each)
