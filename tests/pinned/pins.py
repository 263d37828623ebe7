"""How some seeds of every bundled scenario and example play. To accept a change: make pins"""

import json
from pathlib import Path

import tidewar as tw

ROOT = Path(__file__).parents[2]
PINNED = Path(__file__).with_name("results.jsonl")
SEEDS = range(1, 7)


def scenario_files():
    """Each playable file, by its path from the root, with the plugins that it needs."""
    files = {f"configs/{path.name}": [] for path in sorted(ROOT.glob("configs/*.toml"))}
    for path in sorted(ROOT.glob("examples/*.toml")):
        code = [it for it in (path.with_suffix(".py"), path.with_suffix("")) if it.exists()]
        if code:  # The others are house rules for a scenario to include.
            files[f"examples/{path.name}"] = code
    return files


def load(file, overrides=None):
    return tw.load_scenario(ROOT / file, overrides, scenario_files()[file])


def play(file):
    """A row a seed: the winner, the turns, and each unit's final state."""
    scenario = load(file)
    for seed in SEEDS:
        result = tw.run(scenario, seed)
        units = {
            name: [it.status, it.damage_taken, *(round(x, 4) for x in (it.x, it.y, it.heading))]
            for name, it in result.units.items()
        }
        yield {
            "file": file,
            "seed": seed,
            "winner": result.winner,
            "turns": result.turns,
            "units": units,
        }


if __name__ == "__main__":
    rows = [row for file in scenario_files() for row in play(file)]
    PINNED.write_text("".join(json.dumps(row) + "\n" for row in rows), "utf-8")
