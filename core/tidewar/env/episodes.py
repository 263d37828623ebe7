"""One game after another, in numbers. Both environments are thin shells round this."""

from collections.abc import Sequence
from copy import copy, deepcopy
from typing import Any, Self, SupportsInt

import numpy as np
from gymnasium.spaces import Box, Space
from numpy.typing import NDArray

from tidewar.base.errors import InputError
from tidewar.engine.decisions.orders import Order
from tidewar.engine.setup import Setup
from tidewar.env.actions import Action, Actions, NextPage
from tidewar.env.observations import Observer, Vector
from tidewar.game.game import Game

Mask = NDArray[np.int8]


class Episodes:
    """Plays a seed's battles in turn, or else battles whose seeds a generator draws."""

    def __init__(self, scenario: Setup, sides: Sequence[str]) -> None:
        self._scenario, self._sides = scenario, sides
        self.actions, self.observer = Actions(scenario), Observer(scenario)
        self._seed = self._number = self._page = 0
        self._seeded: np.random.Generator | None = None
        self._game: Game | None = None
        self._legal: dict[int, Order | NextPage] = {}

    def __deepcopy__(self, memo: dict[int, Any]) -> Self:
        twin = copy(self)
        twin._game, twin._seeded = deepcopy((self._game, self._seeded), memo)
        return twin

    @property
    def game(self) -> Game:
        if self._game is None:
            raise InputError("call reset() before anything else")
        return self._game

    def vector_space(self) -> Space[Any]:
        return Box(-1, 1, (len(self.observer.labels),), np.float32)

    def begin(self, seed: int | None, chance: np.random.Generator) -> None:
        """A seed's battles go on for as long as `chance` is the generator that came with it."""
        self.close()
        if seed is not None:
            self._seed, self._number, self._seeded = seed, 0, chance
        elif chance is self._seeded:
            self._number += 1
        else:
            self._seed, self._number = int(chance.integers(2**63)), 0
        self._game = Game(self._scenario, self._seed, self._sides, battle=self._number)
        self._look()

    def act(self, action: SupportsInt | None) -> bool:
        """Returns whether the action was legal. One that is not counts as action 0."""
        number = -1 if action is None else int(action)
        order = self._legal.get(number)
        if isinstance(order, NextPage):
            self._look(self._page + 1)
            return True
        if order:
            self.game.give(order)
        else:
            self.game.done()
        self._look()
        return order is not None or number == 0

    def observe(self, side: str) -> Vector:
        request, view = self.game.request, self.game.view(side)
        ours = request if request and request.side == side else None
        return self.observer.observe(view, ours, self._page)

    def legal_orders(self) -> dict[int, Action]:
        return {0: None, **self._legal}

    def mask(self, side: str) -> Mask:
        mask, request = np.zeros(len(self.actions.orders), np.int8), self.game.request
        mask[[0, *(self._legal if request and request.side == side else ())]] = 1
        return mask

    def outcome(self, side: str) -> tuple[float, bool, bool]:
        """The side's reward, and whether the battle is terminated and whether truncated.

        The turn limit is a rule of the game, with nothing after it, so none is truncated.
        """
        if (result := self.game.result) is None:
            return 0.0, False, False
        reward = 0.0 if result.winner is None else 1.0 if result.winner == side else -1.0
        return reward, True, False

    def close(self) -> None:
        if self._game is not None:
            self._game.close()

    def _look(self, page: int = 0) -> None:
        request, self._page = self.game.request, page
        self._legal = self.actions.legal(request, page) if request else {}
