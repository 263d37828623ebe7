"""Trains an agent to fight a small duel against `random`, and sees how it does.

pip install '.[learn]' sb3-contrib
python examples/train_agent.py [STEPS]
"""

import sys
from collections.abc import Callable
from statistics import mean, stdev
from typing import Any

import numpy as np
from sb3_contrib import MaskablePPO

import tidewar

DSV = {"type": "aquazone.small_dsv"}
DUEL = {
    "rulesets": ["aquazone"],
    "turns": 12,
    "at_limit": "points",
    "sea": {"width": 36, "height": 36, "edges": "open"},
    "sides": {side: {"captain": "random", "units": [DSV]} for side in ("agent", "rival")},
}
BATTLES = 400


def score(choose: Callable[[Any, Any], Any]) -> str:
    """The share of fresh battles won, with a draw as half, and its 95% margin."""
    env, scores = tidewar.env.gym(tidewar.load_scenario(DUEL), "agent"), []
    for seed in range(1_000, 1_000 + BATTLES):
        (seen, _), reward, over = env.reset(seed=seed), 0.0, False
        while not over:
            seen, reward, terminated, truncated, _ = env.step(choose(seen, env.action_masks()))
            over = terminated or truncated
        scores.append((reward + 1) / 2)
    return f"{mean(scores):.2f} ± {1.96 * stdev(scores) / BATTLES**0.5:.2f}"


if __name__ == "__main__":
    chance = np.random.default_rng(0)
    print("Any legal action:", score(lambda _, mask: chance.choice(np.flatnonzero(mask))))
    env = tidewar.env.gym(tidewar.load_scenario(DUEL), "agent")
    model = MaskablePPO("MlpPolicy", env, learning_rate=1e-3, batch_size=256, gamma=1, seed=0)
    model.learn(int(sys.argv[1]) if sys.argv[1:] else 100_000)
    print("Trained:", score(lambda seen, mask: model.predict(seen, action_masks=mask)[0]))
