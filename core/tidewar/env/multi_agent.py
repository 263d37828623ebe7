"""The PettingZoo environment."""

from functools import cached_property
from typing import Any

import numpy as np
from gymnasium.spaces import Box, Dict, Discrete
from pettingzoo import AECEnv

from tidewar.base.arguments import choose_seed
from tidewar.engine.setup import Setup
from tidewar.env.actions import Action
from tidewar.env.episodes import Episodes


class SidesEnv(AECEnv[str, dict[str, Any], int | None]):  # type: ignore[misc]
    """An agent for each side, in the rules' order. `orders` and `labels` explain the numbers."""

    metadata = {"name": "tidewar_v0", "render_modes": [], "is_parallelizable": False}
    render_mode = None

    def __init__(self, scenario: Setup) -> None:
        super().__init__()
        self.possible_agents = list(scenario.sides)
        self._episodes = episodes = Episodes(scenario, self.possible_agents)
        self.orders, self.labels = episodes.actions.orders, episodes.observer.labels
        self.action_spaces = {side: Discrete(len(self.orders)) for side in scenario.sides}
        self.observation_spaces = {
            side: Dict(
                observation=episodes.vector_space(),
                action_mask=Box(0, 1, (len(self.orders),), np.int8),
            )
            for side in scenario.sides
        }

    @cached_property
    def np_random(self) -> np.random.Generator:
        """Draws each battle's seed, unless `reset` was given one. It is made when first needed."""
        return np.random.default_rng()

    def observation_space(self, agent: str) -> Any:
        return self.observation_spaces[agent]

    def action_space(self, agent: str) -> Any:
        return self.action_spaces[agent]

    def reset(self, seed: int | None = None, options: dict[str, Any] | None = None) -> None:
        if seed is not None:
            self.np_random = np.random.default_rng(choose_seed(seed))
        self._episodes.begin(seed, self.np_random)
        self.agents = self.possible_agents.copy()
        self._cumulative_rewards = dict.fromkeys(self.agents, 0.0)
        self.infos = {side: {"illegal_action": False} for side in self.agents}
        self._take_stock()

    def observe(self, agent: str) -> dict[str, Any]:
        episodes = self._episodes
        return {"observation": episodes.observe(agent), "action_mask": episodes.mask(agent)}

    def step(self, action: int | None) -> None:
        side = self.agent_selection
        if self.terminations[side] or self.truncations[side]:
            self._was_dead_step(action)
        else:
            self.infos[side] = {"illegal_action": not self._episodes.act(action)}
            self._take_stock()

    def legal_orders(self) -> dict[int, Action]:
        """What each action that is legal now would give."""
        return self._episodes.legal_orders()

    def render(self) -> None:
        """Draws nothing, as `render_mode` is None."""

    def close(self) -> None:
        self._episodes.close()

    def _take_stock(self) -> None:
        self.rewards, self.terminations, self.truncations = {}, {}, {}
        for side in self.agents:
            outcome = self._episodes.outcome(side)
            self.rewards[side], self.terminations[side], self.truncations[side] = outcome
        self._accumulate_rewards()
        request = self._episodes.game.request
        self.agent_selection = request.side if request and request.side else self.agents[0]
