"""`tidewar handout`."""

from pathlib import Path
from typing import Annotated

from typer import Option

import tidewar
from tidewar.base.outputs import check_outputs
from tidewar.cli.common import Overrides, Plugins, ScenarioName, load, note


def handout(
    scenario: ScenarioName,
    html: Annotated[Path, Option("--html", metavar="FILE", help="The page to write.")],
    seed: Annotated[
        int, Option(metavar="N", help="Seed for the starting places and the rolls before turn 1.")
    ] = 0,
    overrides: Overrides = None,
    plugins: Plugins = None,
) -> None:
    """Write a map, record sheets and a quick reference, to print."""
    check_outputs([html], plugins or ())
    tidewar.write_handout(load(scenario, overrides, plugins), html, seed)
    note(f"Wrote the handout to {html}. Open it in a browser, and print it on A4 or Letter.")
