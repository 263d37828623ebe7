"""Each side's chance of winning from here, worked out in short batches between messages."""

from collections import Counter
from collections.abc import Callable, Iterator
from dataclasses import asdict
from time import monotonic

from tidewar.game.game import Game
from tidewar.server.messages import Json
from tidewar.studies.stats.intervals import Estimate, share, wilson

BATTLES = 400
_BATCH_SECONDS = 0.4
"""Seconds of play for one message."""
_MOST_BATCHES = 50


class WinChances:
    """Battles played on by tacticians, on fresh dice and with a guess at other sides' secrets."""

    def __init__(self, game: Game) -> None:
        self._game = game
        self._wins: Counter[str | None] = Counter()
        self._tried = self._batches = 0

    def refine(self, interrupted: Callable[[], bool]) -> Json:
        """Play some more, and give each side's share of all so far."""
        until, numbers = monotonic() + _BATCH_SECONDS, list[int]()

        def batch() -> Iterator[int]:
            for number in range(self._tried, BATTLES):
                numbers.append(number)
                yield number
                if interrupted() or monotonic() > until:
                    return

        if self._more and not interrupted():
            results = self._game.imagined_endings(batch(), interrupted)
            if not interrupted():  # To keep part of a batch would favour short battles.
                self._wins.update(result.winner for result in results)
                self._tried, self._batches = self._tried + len(numbers), self._batches + 1
        sides = [*self._game.scenario.sides, *[None] * (None in self._wins)]
        shares = [{"side": it} | shown(wilson(self._wins[it], self._wins.total())) for it in sides]
        return {"battles": self._wins.total(), "more": self._more, "shares": shares}

    @property
    def _more(self) -> bool:
        return self._tried < BATTLES and self._batches < _MOST_BATCHES


def shown(rate: Estimate) -> Json:
    """A chance as a page takes it, in figures and in words."""
    ends = f"{share(rate.low, 0)} to {share(rate.high, 0)}"
    return {"text": share(rate.value, 0), "range": ends} | asdict(rate)
