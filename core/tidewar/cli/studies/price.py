"""`tidewar price`."""

from typing import Annotated

from typer import Argument, Option

import tidewar
from tidewar.cli.common import AsJson, Overrides, Plugins, Seed
from tidewar.cli.studies.common import ClusterAddress, Html, Workers, deliver, prepare, where


def price(
    scenario: Annotated[
        str, Argument(metavar="SCENARIO", help="A TOML file or a bundled name: the sea and rules.")
    ],
    types: Annotated[list[str], Argument(metavar="TYPE...", help="The unit types to price.")],
    against: Annotated[
        str, Option(metavar="TYPE", help="The type whose value is the yardstick, and stays.")
    ],
    battles: Annotated[
        int, Option("-n", "--battles", metavar="N", help="Battles for each type priced.")
    ] = 1_000,
    seed: Seed = None,
    overrides: Overrides = None,
    plugins: Plugins = None,
    workers: Workers = None,
    cluster: ClusterAddress = None,
    html: Html = None,
    details: Annotated[bool, Option("--details", help="Print every fresh match-up.")] = False,
    as_json: AsJson = False,
) -> None:
    """Find the values at which fleets of equal total are even."""
    base = prepare(scenario, overrides, plugins, None, html)
    found = tidewar.price(base, types, against, battles, seed, **where(workers, cluster))
    deliver(found, as_json, html, details)
