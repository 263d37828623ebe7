"""`tidewar audit`."""

from typing import Annotated

from typer import Option

import tidewar
from tidewar.cli.common import AsJson, Overrides, Plugins, ScenarioName, Seed, Turn
from tidewar.cli.studies.common import ClusterAddress, Html, Workers, deliver, prepare, where


def audit(
    scenario: ScenarioName,
    battles: Annotated[
        int, Option("-n", "--battles", metavar="N", help="The most battles for each rule.")
    ] = 1_000,
    admiral_battles: Annotated[
        int | None,
        Option(
            metavar="N",
            help="The most for each side under the admiral. Far fewer by default. 0 skips them.",
        ),
    ] = None,
    effort: Annotated[
        int | None,
        Option(
            metavar="TURNS", help="The admiral's effort: the scenario's tidewar.effort, or 100."
        ),
    ] = None,
    margin: Annotated[
        float,
        Option(
            metavar="SHARE", help="The least shift by a rule that matters. A captain's is twice."
        ),
    ] = 0.1,
    turn: Turn = None,
    seed: Seed = None,
    overrides: Overrides = None,
    plugins: Plugins = None,
    workers: Workers = None,
    cluster: ClusterAddress = None,
    html: Html = None,
    as_json: AsJson = False,
) -> None:
    """Find whether a result rests on a captain, or on an unclear rule."""
    found = tidewar.audit(
        prepare(scenario, overrides, plugins, turn, html),
        battles,
        seed,
        admiral_battles=admiral_battles,
        effort=effort,
        margin=margin,
        **where(workers, cluster),
    )
    deliver(found, as_json, html)
