"""People at one screen, playing one game. The prompt and the browser both play through this."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import NamedTuple

from tidewar.base.errors import InputError
from tidewar.game import delegation
from tidewar.game.delegation import Delegated
from tidewar.game.game import Game
from tidewar.game.savefile import SaveFile


class _Mark(NamedTuple):
    """How things stood before one thing that `side` did, which may have taken many steps."""

    side: str | None
    steps: int
    delegated: frozenset[Delegated]


class HotSeat:
    """Who has the screen, what the captains have been lent, and what can be taken back.

    Every change is saved in `file`, and nothing is written before the first.
    """

    def __init__(self, game: Game, file: SaveFile) -> None:
        self.game, self.file, self.delegated = game, file, file.delegated
        self.viewer = game.sides[0] if len(game.sides) == 1 else None
        """The side whose secrets may be shown. With None, anyone may be looking."""
        self.taking_back: str | None = None
        """The side that has been asked to take back its last order, and has yet to answer."""
        self._marks: list[_Mark] = []
        self._unsaved = False
        game.log([None, *game.sides])

    @property
    def captain_is_next(self) -> bool:
        """Whether the game waits on something that has been lent to a captain."""
        request = self.game.request
        lent = request is not None and delegation.is_captains(request, self.delegated)
        return lent and not self.taking_back

    @property
    def awaited(self) -> str | None:
        """The side that must take the screen before play can go on, if one must."""
        request = self.game.request
        if self.taking_back or not request or request.side == self.viewer or self.captain_is_next:
            return self.taking_back
        return request.side

    @property
    def can_undo(self) -> bool:
        return bool(self._marks or self.game.steps)

    def sit(self) -> None:
        """The awaited side has the screen now. If it was asked to take an order back, it agrees."""
        self.viewer = self.awaited or self.viewer
        if self.taking_back:
            self._take_back()

    def act(self, action: Callable[[], object]) -> None:
        """Do something for the viewer, which one `undo` takes back."""
        mark = _Mark(self.viewer, len(self.game.steps), self.delegated)
        with self._saving():
            try:
                action()
            finally:
                if (mark.steps, mark.delegated) != (len(self.game.steps), self.delegated):
                    self._marks.append(mark)
            self._see_to_delegated()

    def carry_on(self) -> None:
        """Let the captains see to what they have been lent for another turn."""
        with self._saving():
            self._see_to_delegated()

    def reclaim(self, wanted: Callable[[Delegated], bool]) -> None:
        """Take units or groups of orders back from the captains."""
        with self._saving():
            self.delegated = frozenset(it for it in self.delegated if not wanted(it))

    def undo(self) -> None:
        """Take back the last thing done, and all that the captains did after it.

        If someone else did it, nothing changes until they `sit`.
        """
        if not self.can_undo:
            raise InputError("there is nothing to undo")
        if (side := self._last_to_act()) == self.viewer:
            self._take_back()
        else:
            self.taking_back, self.viewer = side, None

    def let_stand(self) -> None:
        """Refuse to take the order back."""
        self.taking_back = None

    def save(self) -> None:
        """Write any change that is not yet in the file. If that fails, `file.trouble` says why."""
        if self._unsaved:
            self.file.write(self.game, self.delegated)
            self._unsaved = bool(self.file.trouble)

    def _last_to_act(self) -> str | None:
        if self._marks:
            return self._marks[-1].side
        if len(self.game.sides) == 1:
            return self.viewer
        # In a resumed game, the last steps may be ones that were never put to anyone.
        with self.game.fork() as trial:
            trial.undo()
            return trial.request.side if trial.request else self.viewer

    def _take_back(self) -> None:
        game, self.taking_back = self.game, None
        with self._saving():
            if self._marks:
                mark = self._marks.pop()
                self.delegated &= mark.delegated
                if len(game.steps) > mark.steps:
                    game.undo(len(game.steps) - mark.steps)
                return
            game.undo()
            while game.steps and self._nothing_to_choose():
                game.undo()
            if self.captain_is_next:  # It would give the same order again at once.
                self.delegated = frozenset(it for it in self.delegated if it.side != self.viewer)

    def _see_to_delegated(self) -> None:
        """For one turn at most, so that a player who is only watching can step back in."""
        turn = self.game.turn
        while self.captain_is_next and (self.game.turn == turn or self._nothing_to_choose()):
            delegation.act_for_player(self.game, self.delegated)

    def _nothing_to_choose(self) -> bool:
        """Whether the request would not be put even if nothing had been lent."""
        request = self.game.request
        return request is not None and delegation.is_captains(request, frozenset())

    @contextmanager
    def _saving(self) -> Iterator[None]:
        """Keep whatever is played, even if something then fails."""
        before = len(self.game.steps), self.delegated
        try:
            yield
        finally:
            if before != (len(self.game.steps), self.delegated):
                self._unsaved, self.file.notice = True, ""
            self.save()
