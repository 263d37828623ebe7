"""`tidewar sweep`."""

from typing import Annotated

from typer import Argument, Option

import tidewar
from tidewar.cli.common import AsJson, Overrides, Plugins, ScenarioName, Seed
from tidewar.cli.studies.common import ClusterAddress, Html, Workers, deliver, prepare, where


def sweep(
    scenario: ScenarioName,
    axes: Annotated[
        list[str],
        Argument(metavar="KEY=a,b,c...", help="A key and its values, or a range: 1..5, 0..1:0.25."),
    ],
    battles: Annotated[
        int, Option("-n", "--battles", metavar="N", help="Battles in each cell.")
    ] = 1_000,
    seed: Seed = None,
    overrides: Overrides = None,
    plugins: Plugins = None,
    workers: Workers = None,
    cluster: ClusterAddress = None,
    html: Html = None,
    as_json: AsJson = False,
) -> None:
    """Play every combination of some keys' values."""
    from tidewar.studies.axes import parse_grid

    grid = parse_grid(axes)
    base = prepare(scenario, overrides, plugins, html)
    deliver(tidewar.sweep(base, grid, battles, seed, **where(workers, cluster)), as_json, html)
