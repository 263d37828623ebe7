"""What players have left to their captains until further notice: units, and groups of orders."""

from collections.abc import Set
from contextlib import suppress
from typing import NamedTuple

from tidewar.base.errors import TidewarError
from tidewar.engine.decisions.orders import Order
from tidewar.game.game import Game
from tidewar.game.request import Request


class Delegated(NamedTuple):
    """`over` is "unit" or "orders", and `name` is the unit's, or the title of the group."""

    side: str
    over: str
    name: str


def is_captains(request: Request, delegated: Set[Delegated]) -> bool:
    """Whether a request leaves its player nothing to choose."""
    return Delegated(request.side, "unit", request.unit) in delegated or bool(
        delegated and all(_covered(request, type(order), delegated) for order in request.choices)
    )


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
    return Delegated(request.side, "orders", request.rule(kind).title) in delegated
