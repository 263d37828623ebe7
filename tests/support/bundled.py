"""The scenario files that come with Tidewar: those in configs/, and the examples."""

from pathlib import Path

import tidewar as tw

ROOT = Path(__file__).parents[2]


def examples(root=ROOT):
    """Each playable example, by its path from the root, with the plugins that it needs."""
    files = {}
    for path in sorted(root.glob("examples/*.toml")):
        code = [it for it in (path.with_suffix(".py"), path.with_suffix("")) if it.exists()]
        if code:  # The others are house rules for a scenario to include.
            files[f"examples/{path.name}"] = code
    return files


def scenario_files():
    """The bundled scenarios, which need no plugins, and then the examples."""
    return {f"configs/{path.name}": [] for path in sorted(ROOT.glob("configs/*.toml"))} | examples()


def load(file, overrides=None):
    return tw.load_scenario(ROOT / file, overrides, scenario_files()[file])
