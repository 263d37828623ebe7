"""One game after another, in numbers. Both environments are thin shells round this."""

from collections.abc import Sequence
from typing import Any, SupportsInt

import numpy as np
from gymnasium.spaces import Box, Space
from numpy.typing import NDArray

from tidewar.base.arguments import choose_seed
from tidewar.base.errors import InputError
from tidewar.engine.decisions.orders import Order
from tidewar.engine.setup import Setup
from tidewar.env.actions import Actions
from tidewar.env.observations import Observer, Vector
from tidewar.game.game import Game

Mask = NDArray[np.int8]


class Episodes:
    """After `begin(seed)`, each `begin()` is the next battle of that seed."""

    def __init__(self, scenario: Setup, sides: Sequence[str]) -> None:
        self._scenario, self._sides = scenario, sides
        self.actions, self.observer = Actions(scenario), Observer(scenario)
        self._seed, self._number = choose_seed(None), -1
        self._game: Game | None = None
        self._legal: dict[int, Order] = {}

    @property
    def game(self) -> Game:
        if self._game is None:
            raise InputError("call reset() before anything else")
        return self._game

    def vector_space(self) -> Space[Any]:
        return Box(-1, 1, (len(self.observer.labels),), np.float32)

    def begin(self, seed: int | None) -> None:
        self.close()
        self._seed, self._number = (self._seed, self._number + 1) if seed is None else (seed, 0)
        self._game = Game(self._scenario, self._seed, self._sides, battle=self._number)
        self._look()

    def act(self, action: SupportsInt | None) -> bool:
        """Returns whether the action was legal. One that is not counts as action 0."""
        number = -1 if action is None else int(action)
        if order := self._legal.get(number):
            self.game.give(order)
        else:
            self.game.done()
        self._look()
        return order is not None or number == 0

    def observe(self, side: str) -> Vector:
        request, view = self.game.request, self.game.view(side)
        ours = request if request and request.side == side else None
        return self.observer.observe(view, ours)

    def mask(self, side: str) -> Mask:
        mask, request = np.zeros(len(self.actions.orders), np.int8), self.game.request
        mask[[0, *(self._legal if request and request.side == side else ())]] = 1
        return mask

    def outcome(self, side: str) -> tuple[float, bool, bool]:
        """The side's reward, and whether the battle is terminated and whether truncated."""
        if (result := self.game.result) is None:
            return 0.0, False, False
        reward = 0.0 if result.winner is None else 1.0 if result.winner == side else -1.0
        return reward, result.ended_by != "turn_limit", result.ended_by == "turn_limit"

    def close(self) -> None:
        if self._game is not None:
            self._game.close()

    def _look(self) -> None:
        request = self.game.request
        self._legal = self.actions.legal(request) if request else {}
