"""A game that a page is playing: who has the screen, what they may do, and what they see."""

import secrets
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import cached_property
from typing import NamedTuple

from tidewar.base.errors import BattleError, InputError, TidewarError
from tidewar.base.spelling import quoted
from tidewar.engine.decisions.orders import Order
from tidewar.game.game import Game
from tidewar.game.request import Request
from tidewar.server.messages import AtStep, Handed, Json, Look, Picked, StaleError, Tried, Typed
from tidewar.server.savefile import SaveFile
from tidewar.server.table import delegation
from tidewar.server.table.delegation import Delegated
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


class _Mark(NamedTuple):
    """How things stood before one click, which may have taken the game many steps."""

    steps: int
    duties: frozenset[Delegated]


class LiveGame:
    """Each public method answers one kind of message. Call them all from one thread."""

    def __init__(self, game: Game, file: SaveFile) -> None:
        self.game, self.file = game, file
        self.name = secrets.token_hex(4)
        self.now = _Moment(game)
        self._viewer = game.sides[0] if len(game.sides) == 1 else None
        self._feeds = {side: Feed(side) for side in (None, *game.sides)}
        self._delegated: frozenset[Delegated] = frozenset()
        self._marks: list[_Mark] = []
        game.log(self._feeds)
        file.write(game)

    def look(self, message: Look) -> Json:
        """All that the page shows."""
        game, request, file = self.game, self.game.request, self.file
        viewer = self._viewer
        state: Json = {"stage": "over"}
        try:
            if request and delegation.is_captains(request, self._delegated):
                state = {"stage": "captain"}
            elif request and request.side != viewer:
                # This answer is the last player's. Whoever asks next may be anyone.
                state, self._viewer = {"stage": "handover", "next": request.side}, None
            elif request:
                menu = self.now.menu.data | {"likely": self.now.likely}
                state = {"stage": "orders", "request": menu}
        except BattleError as error:
            state = {"stage": "broken", "failure": error.reason}
        return {
            "game": self.name,
            "step": self.now.step,
            "side": viewer,
            "people": game.sides,
            "turn": game.turn,
            "turns": game.scenario.turns,
            "file": str(file.path),
            "command": file.command(game, "play"),
            "notice": file.trouble or file.notice,
            "failure": self.now.failure,
            "undo": bool(self._marks or game.steps),
            "duties": [it._asdict() for it in sorted(self._delegated) if it.side == viewer],
            "feed": self._feeds[viewer].since(game.log(), message.feed, message.have),
        } | state

    def pick(self, message: Picked) -> Json:
        """Give one of the choices."""
        request = self._request(message)
        order = self.now.menu.order(message.choice, message.figures)

        def give() -> None:
            self.game.give(order)
            if message.last and delegation.still_open(self.game, request):
                delegation.finish(self.game, self._delegated)

        return self._click(message, give)

    def write(self, message: Typed) -> Json:
        """Give orders in notation."""
        self._request(message)
        return self._click(message, lambda: self.game.give(message.text))

    def done(self, message: AtStep) -> Json:
        self._request(message)
        return self._click(message, lambda: delegation.finish(self.game, self._delegated))

    def delegate(self, message: Handed) -> Json:
        """Hand the captain this decision, the rest of the turn, a unit or a group of orders."""
        request = self._request(message)

        def hand_over() -> None:
            if message.over == "unit" or message.over == "orders":
                self._delegated |= {Delegated(request.side, message.over, message.name)}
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

    def reclaim(self, message: Handed) -> Json:
        """Take a unit or a group of orders back from the captain."""
        self.check(message)
        self._delegated -= {(self._viewer, message.over, message.name)}
        self.now = _Moment(self.game)
        return self.look(message)

    def carry_on(self, message: AtStep) -> Json:
        """Let the captain see to its duties for another turn."""
        self.check(message)
        with self._changing():
            self._see_to_delegated()
        return self.look(message)

    def sit(self, message: AtStep) -> Json:
        """The player whose decision it is has the screen now."""
        self.check(message)
        if self.game.request:
            self._viewer, self.now = self.game.request.side, _Moment(self.game)
        return self.look(message)

    def undo(self, message: AtStep) -> Json:
        """Take back the last click, and all that the captains did after it."""
        self.check(message)
        game = self.game
        if not (self._marks or game.steps):
            raise InputError("there is nothing to undo")
        with self._changing():
            mark = self._marks.pop() if self._marks else _Mark(len(game.steps) - 1, frozenset())
            self._delegated &= mark.duties
            if len(game.steps) > mark.steps:
                game.undo(len(game.steps) - mark.steps)
        return self.look(message)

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
        if request.side != self._viewer:
            raise InputError(f"this decision is for {request.side}, who must take the screen first")
        return request

    def _click(self, message: AtStep, act: Callable[[], object]) -> Json:
        mark = _Mark(len(self.game.steps), self._delegated)
        with self._changing():
            try:
                act()
            finally:
                if mark != (len(self.game.steps), self._delegated):
                    self._marks.append(mark)
            self._see_to_delegated()
        return self.look(message)

    def _see_to_delegated(self) -> None:
        """For one turn at most, so that a player who is only watching can step back in."""
        game, turn = self.game, self.game.turn
        while (
            game.request
            and game.turn == turn
            and delegation.is_captains(game.request, self._delegated)
        ):
            delegation.act_for_player(game, self._delegated)

    @contextmanager
    def _changing(self) -> Iterator[None]:
        """Keep whatever is played. An order that is refused has played nothing."""
        failure = ""
        try:
            yield
        except InputError:
            self.now.__dict__.pop("menu", None)  # The game may have played its turn again.
            raise
        except TidewarError as error:
            failure = getattr(error, "reason", str(error))  # The rest of it gives the seed.
        self.now = _Moment(self.game)
        self.now.failure, self.file.notice = failure, ""
        self.file.write(self.game)
