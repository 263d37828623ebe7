"""A game that a page is playing: what its messages do, and what it is shown."""

import secrets
from collections.abc import Callable
from functools import cached_property

from tidewar.base.errors import BattleError, InputError, TidewarError
from tidewar.base.spelling import quoted
from tidewar.engine.decisions.orders import Order
from tidewar.game import delegation
from tidewar.game.delegation import Delegated
from tidewar.game.game import Game
from tidewar.game.hot_seat import HotSeat
from tidewar.game.request import Request
from tidewar.game.savefile import SaveFile
from tidewar.present.text.terms import goal
from tidewar.scenario.scenario import Scenario
from tidewar.server.messages import (
    AtStep,
    Handed,
    Json,
    Look,
    Picked,
    Reclaimed,
    StaleError,
    Tried,
    Typed,
)
from tidewar.server.table.feed import Feed
from tidewar.server.table.menu import Menu
from tidewar.server.table.odds import WinChances


class _Moment:
    """What has been worked out since the game last changed. A page must quote its `step`."""

    def __init__(self, game: Game) -> None:
        self._game = game
        self.step = secrets.token_hex(6)
        self.hint: list[Order] | None = None
        self.failure = ""

    @cached_property
    def menu(self) -> Menu:
        assert self._game.request is not None
        return Menu(self._game.request)

    @cached_property
    def likely(self) -> str | None:
        assert self._game.request is not None
        return delegation.likely_next(self._game, self._game.request)

    @cached_property
    def odds(self) -> WinChances:
        return WinChances(self._game)


class LiveGame:
    """Each public method answers one kind of message. Call them all from one thread."""

    def __init__(self, game: Game, file: SaveFile) -> None:
        self.game, self.file = game, file
        self.name = secrets.token_hex(4)
        self.now = _Moment(game)
        self._seat = HotSeat(game, file)
        self._feeds = {side: Feed(side) for side in (None, *game.sides)}

    def look(self, message: Look) -> Json:
        """All that the page shows."""
        self.game.move_to_this_thread()  # Later, it would start the page's feed afresh.
        game, request, file = self.game, self.game.request, self.file
        seat, viewer = self._seat, self._seat.viewer
        state: Json = {"stage": "over"}
        try:
            if seat.captain_is_next:
                state = {"stage": "captain"}
            elif awaited := seat.awaited:
                # This answer is the last player's. Whoever asks next may be anyone.
                state, seat.viewer = {"stage": "handover", "next": awaited}, None
            elif request:
                menu = self.now.menu.data | {
                    "likely": self.now.likely,
                    "lent": delegation.lent_groups(request, seat.delegated),
                    "chores": delegation.chores(game, request.side, seat.delegated),
                }
                state = {"stage": "orders", "request": menu}
        except BattleError as error:
            state = {"stage": "broken", "failure": error.reason}
        return {
            "game": self.name,
            "step": self.now.step,
            "side": viewer,
            "goal": self._goal(viewer),
            "people": game.sides,
            "turn": game.turn,
            "turns": game.scenario.turns,
            "file": file.path and str(file.path),
            "command": file.command(game, "play"),
            "notice": file.trouble or file.notice,
            "failure": self.now.failure,
            "undo": seat.can_undo,
            "takingBack": bool(seat.taking_back),
            "duties": self._duties(viewer),
            "feed": self._feeds[viewer].since(game.log(), message.feed, message.have),
        } | state

    def pick(self, message: Picked) -> Json:
        """Give one of the choices."""
        request = self._request(message)
        order = self.now.menu.order(message.choice, message.figures)

        def give() -> None:
            self.game.give(order)
            if message.last and delegation.still_open(self.game, request):
                delegation.finish(self.game, self._seat.delegated)

        return self._click(message, give)

    def write(self, message: Typed) -> Json:
        """Give orders in notation."""
        self._request(message)
        return self._click(message, lambda: self.game.give(message.text))

    def done(self, message: AtStep) -> Json:
        self._request(message)
        return self._click(message, lambda: delegation.finish(self.game, self._seat.delegated))

    def delegate(self, message: Handed) -> Json:
        """Hand the captain this decision, the rest of the turn, a unit or some kinds of order."""
        request = self._request(message)

        def hand_over() -> None:
            if message.over in ("unit", "orders", "housekeeping"):
                self._seat.delegated |= {Delegated(request.side, message.over, message.name)}
                return
            self.game.delegate()
            while message.over == "turn" and (now := self.game.request):
                if (now.side, now.turn) != (request.side, request.turn):
                    break
                self.game.delegate()

        groups = [group["title"] for group in self.now.menu.data["groups"]] if message.name else []
        if message.name not in {"unit": [request.unit], "orders": groups}.get(message.over, [""]):
            raise InputError(f"{quoted(message.name)} is no part of this decision")
        return self._click(message, hand_over)

    def reclaim(self, message: Reclaimed) -> Json:
        """Take something back from the captain. Whoever has the screen may do so for a side."""
        seat = self._seat

        def wanted(it: Delegated) -> bool:
            if message.over == "side":
                return it.side == message.name
            return it == (seat.viewer, message.over, message.name)

        return self._change(message, lambda: seat.reclaim(wanted))

    def carry_on(self, message: AtStep) -> Json:
        return self._change(message, self._seat.carry_on)

    def sit(self, message: AtStep) -> Json:
        return self._change(message, self._seat.sit)

    def undo(self, message: AtStep) -> Json:
        return self._change(message, self._seat.undo)

    def let_stand(self, message: AtStep) -> Json:
        return self._change(message, self._seat.let_stand)

    def preview(self, message: Tried) -> Json:
        self._request(message)
        return {"rows": self.now.menu.tried(message.choices, message.figures)}

    def hint(self, message: AtStep) -> Json:
        self._request(message)
        if self.now.hint is None:
            self.now.hint = self.game.hint()
        return {"orders": self.now.menu.shown(self.now.hint)}

    def accept(self, message: AtStep) -> Json:
        """Give the hint's orders, for as long as the dice leave them legal."""
        first, orders = self._request(message), self.now.hint
        if orders is None:
            raise InputError("ask for a hint before taking it")

        def follow() -> None:
            request: Request | None = first
            for order in orders:
                if request and not request.fault(order):
                    self.game.give(order)
                    request = delegation.still_open(self.game, request)
            if request is first:
                self.game.done()

        return self._click(message, follow)

    def odds(self, message: AtStep, interrupted: Callable[[], bool]) -> Json:
        """Play a few more battles from here, and give the odds so far."""
        self._request(message)
        return self.now.odds.refine(interrupted)

    def check(self, message: AtStep) -> None:
        """Refuse a message that is stale or repeated."""
        if message.step != self.now.step:
            raise StaleError("the game has moved on since that was sent, so it changed nothing")

    def _request(self, message: AtStep) -> Request:
        self.check(message)
        if (request := self.game.request) is None:
            raise InputError("the game is over")
        if request.side != self._seat.viewer:
            side = self._seat.awaited or request.side
            raise InputError(f"this decision is for {side}, who must take the screen first")
        return request

    def _goal(self, side: str | None) -> str:
        assert isinstance(self.game.scenario, Scenario)
        return goal(self.game.scenario, side) if side else ""

    def _duties(self, viewer: str | None) -> list[Json]:
        """Of another side only that it has lent something, as its units' names may be secret."""
        shown = {
            it if it.side == viewer else Delegated(it.side, "side", it.side)
            for it in self._seat.delegated
        }
        return [it._asdict() for it in sorted(shown)]

    def _click(self, message: AtStep, action: Callable[[], object]) -> Json:
        return self._change(message, lambda: self._seat.act(action))

    def _change(self, message: AtStep, change: Callable[[], object]) -> Json:
        """An order that is refused has played nothing, so the page's `step` still holds."""
        self.check(message)
        failure = ""
        try:
            change()
        except InputError:
            self.now.__dict__.pop("menu", None)  # The game may have played its turn again.
            raise
        except TidewarError as error:
            failure = getattr(error, "reason", str(error))  # The rest of it gives the seed.
        self.now = _Moment(self.game)
        self.now.failure = failure
        return self.look(message)
