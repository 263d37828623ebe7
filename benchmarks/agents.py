"""Steps a second in `tidewar.env`, beside PettingZoo's chess. Both take random legal actions."""

from collections.abc import Iterator
from time import process_time
from typing import Any

import numpy as np
import pettingzoo
from table import Row

import tidewar as tw

ROUNDS, STEPS = 5, 400


def seconds_for_steps(env: Any, seed: int) -> float:
    chance, began = np.random.default_rng(seed), process_time()
    env.reset(seed=seed)
    for _ in range(STEPS):
        seen, _, terminated, truncated, _ = env.last()
        if terminated or truncated:
            env.reset()
        else:
            env.step(chance.choice(np.flatnonzero(seen["action_mask"])))
    return process_time() - began


def agents(*names: str) -> Iterator[Row]:
    envs = [pettingzoo.make("aec", "classic/chess-v6"), *map(tw.env.aec, names)]
    rounds = [[STEPS / seconds_for_steps(env, seed) for env in envs] for seed in range(ROUNDS)]
    for place, name in enumerate(names, 1):
        pairs = [(rates[place], rates[0]) for rates in rounds]
        measure = f"`{name}` in `tidewar.env`, against PettingZoo's chess"
        yield Row.of(measure, "steps a CPU second", pairs)
