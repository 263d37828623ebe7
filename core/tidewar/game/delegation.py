"""What players have left to their captains until further notice: units, and kinds of order."""

from collections.abc import Set
from contextlib import suppress
from typing import NamedTuple

from tidewar.base.errors import TidewarError
from tidewar.engine.decisions.orderbook import declared
from tidewar.engine.decisions.orders import Order
from tidewar.game.game import Game
from tidewar.game.request import Request


class Delegated(NamedTuple):
    """`over` is "unit", "orders" or "housekeeping". `name` is the unit's, or the group's title."""

    side: str
    over: str
    name: str


def is_captains(request: Request, delegated: Set[Delegated]) -> bool:
    """Whether a request leaves its player nothing to choose, unless to attack a friend."""
    if Delegated(request.side, "unit", request.unit) in delegated:
        return True
    own = (order for order in request.choices if not _covered(request, type(order), delegated))
    return all(map(request.attacks_a_friend, own)) and not any(
        not _covered(request, kind, delegated) for kind in request.only_typed()
    )


def lent_groups(request: Request, delegated: Set[Delegated]) -> list[str]:
    """The titles of a request's groups of orders that are wholly the captain's."""
    own = {it.title for it in request.rules if not _covered(request, it.kind, delegated)}
    return [it.title for it in request.rules if it.title not in own]


def chores(game: Game, side: str, delegated: Set[Delegated]) -> list[str]:
    """The titles of a side's housekeeping orders, unless it has lent them."""
    if Delegated(side, "housekeeping", "") in delegated:
        return []
    book, units = game.scenario.rules.orders, game.scenario.units
    rules = (rule for it in units if it.side == side for rule in book.open_to(it.blueprint.type))
    return list(dict.fromkeys(it.title for it in rules if _is_chore(it.kind)))


def act_for_player(game: Game, delegated: Set[Delegated]) -> None:
    """Answer a request that `is_captains`. One order may open up choices that are the player's."""
    request = game.request
    assert request is not None
    whole = all(_covered(request, rule.kind, delegated) for rule in request.rules)
    if whole or Delegated(request.side, "unit", request.unit) in delegated:
        game.delegate()
    elif not _give_one(game, request, delegated):
        game.done()


def finish(game: Game, delegated: Set[Delegated]) -> None:
    """End a decision for its player, once the captain has added the orders that are its duty."""
    request = game.request
    while request and _give_one(game, request, delegated):
        request = still_open(game, request)
    if request:
        game.done()


def still_open(game: Game, before: Request) -> Request | None:
    """The game's request, if it is what is left of an earlier one's decision."""
    now = game.request
    return now if now and now.given and now.unit == before.unit else None


def likely_next(game: Game, request: Request) -> str | None:
    """The group that the page should open once a decision is begun: the tactician's next."""
    with suppress(TidewarError):  # A captain's fault is no reason to stop a person's play.
        for order in game.hint("tactician") if request.given else ():
            if order not in request.given and not request.fault(order):
                return request.rule(type(order)).title
    return None


def _give_one(game: Game, request: Request, delegated: Set[Delegated]) -> bool:
    if any(_covered(request, type(order), delegated) for order in request.choices):
        for order in game.hint(game.scenario.sides[request.side].captain):
            fresh = _covered(request, type(order), delegated) and order not in request.given
            if fresh and not request.fault(order):
                game.give(order)
                return True
    return False


def _covered(request: Request, kind: type[Order], delegated: Set[Delegated]) -> bool:
    if Delegated(request.side, "housekeeping", "") in delegated and _is_chore(kind):
        return True
    return Delegated(request.side, "orders", request.rule(kind).title) in delegated


def _is_chore(kind: type[Order]) -> bool:
    return declared(kind, "housekeeping") is True
