"""The odds from a position, worked out a spell at a time between a player's messages."""

from collections import Counter
from collections.abc import Callable, Iterator
from time import monotonic

from tidewar.game.game import Game
from tidewar.server.messages import Json
from tidewar.studies.stats.intervals import share, wilson

BATTLES = 400
_SPELL = 0.4
"""Seconds of play for one message."""
_MOST_SPELLS = 50


class Odds:
    """Battles played on by tacticians, on fresh dice and with a guess at other sides' secrets."""

    def __init__(self, game: Game) -> None:
        self._game = game
        self._wins: Counter[str | None] = Counter()
        self._tried = self._spells = 0

    def refine(self, interrupted: Callable[[], bool]) -> Json:
        """Play some more, and give each side's share of all so far."""
        until, numbers = monotonic() + _SPELL, list[int]()

        def spell() -> Iterator[int]:
            for number in range(self._tried, BATTLES):
                numbers.append(number)
                yield number
                if interrupted() or monotonic() > until:
                    return

        if self._more and not interrupted():
            results = self._game._imagined(spell(), interrupted)
            if not interrupted():  # To keep part of a spell would favour short battles.
                self._wins.update(result.winner for result in results)
                self._tried, self._spells = self._tried + len(numbers), self._spells + 1
        sides = [*self._game.scenario.sides, *[None] * (None in self._wins)]
        shares = [self._share(side) for side in sides]
        return {"battles": self._wins.total(), "more": self._more, "shares": shares}

    @property
    def _more(self) -> bool:
        return self._tried < BATTLES and self._spells < _MOST_SPELLS

    def _share(self, side: str | None) -> Json:
        rate = wilson(self._wins[side], self._wins.total())
        figures = {"value": rate.value, "low": rate.low, "high": rate.high}
        ends = f"{share(rate.low, 0)} to {share(rate.high, 0)}"
        return {"side": side, "text": share(rate.value, 0), "range": ends} | figures
