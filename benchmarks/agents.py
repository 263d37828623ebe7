"""Steps a second in `tidewar.env`, beside PettingZoo's chess. Both take random legal actions."""

from time import process_time
from typing import Any

import numpy as np
import pettingzoo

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


def agents(*names: str) -> None:
    envs = {
        "chess": pettingzoo.make("aec", "classic/chess-v6"),
        **{it: tw.env.aec(it) for it in names},
    }
    spent = dict.fromkeys(envs, 0.0)
    for seed in range(ROUNDS):
        for name, env in envs.items():
            spent[name] += seconds_for_steps(env, seed)
    for name, seconds in spent.items():
        ratio = spent["chess"] / seconds
        print(f"{name}: {ROUNDS * STEPS / seconds:,.0f} steps a CPU second; {ratio:.2f} of chess")
