"""The odds from a position, worked out a little at a time between a player's messages."""

from collections import Counter
from time import monotonic

from tidewar.game.game import Game
from tidewar.server.messages import Json
from tidewar.studies.stats.intervals import share, wilson

BATTLES = 300
_SPELL = 0.03
"""Seconds of play for one message."""


class Odds:
    """Battles played on from a game's request, by the captains and on fresh dice."""

    def __init__(self, game: Game) -> None:
        self._game = game
        self._wins: Counter[str | None] = Counter()

    def refine(self) -> Json:
        """Play a few more, and give each side's share of all so far."""
        until = monotonic() + _SPELL
        while self._wins.total() < BATTLES and monotonic() < until:
            with self._game.fork(self._wins.total()) as fork:
                while fork.result is None:
                    fork.delegate()
                self._wins[fork.result.winner] += 1
        played = self._wins.total()
        sides = [*self._game.scenario.sides, *[None] * (None in self._wins)]
        return {"battles": played, "more": played < BATTLES, "shares": [*map(self._share, sides)]}

    def _share(self, side: str | None) -> Json:
        rate = wilson(self._wins[side], self._wins.total())
        figures = {"value": rate.value, "low": rate.low, "high": rate.high}
        ends = f"{share(rate.low, 0)} to {share(rate.high, 0)}"
        return {"side": side, "text": share(rate.value, 0), "range": ends} | figures
