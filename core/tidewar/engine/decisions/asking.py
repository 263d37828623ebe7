"""A ready-made system, for a rule that only puts a decision and carries out the orders."""

from collections.abc import Callable

from tidewar.base.docstrings import docstring
from tidewar.base.spelling import in_words
from tidewar.engine.battle import Battle
from tidewar.engine.decisions.orders import Decision, Order
from tidewar.engine.ecs.units import Unit


def asking(
    decision: type[Decision],
    having: type | None = None,
    *,
    together: bool = False,
    otherwise: Order | None = None,
) -> Callable[[Battle], None]:
    """A system that puts a decision to each active unit that it is `asked_of`.

    With `having`, only units with that component are asked. With `together`, all choose before any
    acts, and an order stands even if its unit is lost meanwhile. A unit that is given no order
    then carries out `otherwise`.
    """

    def put(battle: Battle) -> None:
        chosen: list[tuple[Unit, Order | None]] = []
        for unit in battle.units_with(having) if having else battle.units:
            if unit.active and isinstance(unit.type, decision.asked_of):
                if together:
                    orders = battle.ask(unit, decision())
                    chosen += [(unit, it) for it in orders] or [(unit, otherwise)]
                else:
                    battle.command(unit, decision())
        for unit, order in chosen:
            if order and (act := battle.rules.orders[type(order)].carry_out):
                act(battle, unit, order)

    put.__name__ = in_words(decision.__name__).lower().replace(" ", "_")
    put.__doc__ = docstring(decision)
    return put
