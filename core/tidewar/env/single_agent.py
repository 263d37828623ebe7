"""The Gymnasium environment."""

from typing import Any

import gymnasium
import numpy as np
from numpy.typing import NDArray

from tidewar.engine.setup import Setup
from tidewar.env.actions import Action
from tidewar.env.episodes import Episodes
from tidewar.env.observations import Vector
from tidewar.scenario.sides import spelt


class SideEnv(gymnasium.Env[Vector, np.integer[Any]]):
    """One side against the scenario's captains. `orders` and `labels` explain the numbers."""

    def __init__(self, scenario: Setup, side: str) -> None:
        (self.side,) = spelt(scenario, side)
        self._episodes = Episodes(scenario, [self.side])
        self.orders = self._episodes.actions.orders
        self.labels = self._episodes.observer.labels
        self.observation_space = self._episodes.vector_space()
        self.action_space = gymnasium.spaces.Discrete(len(self.orders))

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[Vector, dict[str, Any]]:
        super().reset(seed=seed)
        self._episodes.begin(seed, self.np_random)
        return self._episodes.observe(self.side), self._info(legal=True)

    def step(self, action: np.integer[Any]) -> tuple[Vector, float, bool, bool, dict[str, Any]]:
        legal, episodes = self._episodes.act(action), self._episodes
        return episodes.observe(self.side), *episodes.outcome(self.side), self._info(legal=legal)

    def action_masks(self) -> NDArray[np.bool_]:
        """The legal actions, under the name that sb3-contrib looks for."""
        return self._episodes.mask(self.side).astype(np.bool_)

    def legal_orders(self) -> dict[int, Action]:
        """What each action that is legal now would give."""
        return self._episodes.legal_orders()

    def render(self) -> None:
        """Draws nothing, as `render_mode` is None."""

    def close(self) -> None:
        self._episodes.close()

    def _info(self, *, legal: bool) -> dict[str, Any]:
        return {"action_mask": self._episodes.mask(self.side), "illegal_action": not legal}
