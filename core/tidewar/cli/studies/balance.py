"""`tidewar balance`."""

from typing import Annotated

from typer import Argument, Option

import tidewar
from tidewar.cli.common import AsJson, Overrides, Plugins, ScenarioName, Seed
from tidewar.cli.studies.common import ClusterAddress, Html, Workers, deliver, prepare, where


def balance(
    scenario: ScenarioName,
    span: Annotated[str, Argument(metavar="KEY=LOW..HIGH", help="A numeric key and its range.")],
    battles: Annotated[
        int,
        Option(
            "-n",
            "--battles",
            metavar="N",
            help="Battles for a first look at each value. Confirming takes 20 times as many.",
        ),
    ] = 200,
    side: Annotated[
        str | None, Option(metavar="NAME", help="Whose share to even out. The first by default.")
    ] = None,
    seed: Seed = None,
    overrides: Overrides = None,
    plugins: Plugins = None,
    workers: Workers = None,
    cluster: ClusterAddress = None,
    html: Html = None,
    as_json: AsJson = False,
) -> None:
    """Find the value of one key that makes the fight even."""
    from tidewar.studies.axes import parse_span

    key, low, high = parse_span(span)
    base = prepare(scenario, overrides, plugins, html)
    found = tidewar.balance(
        base, key, low, high, battles, seed, side=side, **where(workers, cluster)
    )
    deliver(found, as_json, html)
