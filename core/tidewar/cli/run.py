"""`tidewar run`."""

from typing import Annotated

from typer import Option

import tidewar
from tidewar.cli.common import AsJson, Overrides, Plugins, ScenarioName, Seed, load, show, show_json


def run(
    scenario: ScenarioName,
    battle: Annotated[int, Option(metavar="I", help="Which battle of the seed, from 0.")] = 0,
    seed: Seed = None,
    overrides: Overrides = None,
    plugins: Plugins = None,
    as_json: AsJson = False,
) -> None:
    """Play one battle, and narrate it."""
    loaded = load(scenario, overrides, plugins)
    if as_json:
        show_json(tidewar.run(loaded, seed, battle).to_json())
        return
    with tidewar.Battle(loaded, seed, battle) as playing:
        show(f"{loaded.name}: seed {playing.seed}, battle {battle}")
        while not playing.over:
            for event in playing.play_turn():
                if line := event.tell():
                    show(f"{event.rule:>7}  {line}")
