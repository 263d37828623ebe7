"""The `random` captain, which can play any ruleset."""

from tidewar.engine.decisions.orders import AskAgain, Order
from tidewar.engine.decisions.views import Contact, View


def pick_at_random(view: View, me: Contact, _: object) -> list[Order]:
    """Pick a kind of order or else stop, all equally likely, and then one order of that kind."""
    kinds: dict[type, list[Order]] = {}
    for order in view.choices(me):
        kinds.setdefault(type(order), []).append(order)
    orders = view.dice.pick([*kinds.values(), []])
    return [view.dice.pick(orders), AskAgain()] if orders else []
