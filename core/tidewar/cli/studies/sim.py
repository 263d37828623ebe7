"""`tidewar sim`."""

from pathlib import Path
from typing import Annotated

from typer import Option

import tidewar
from tidewar.cli.common import AsJson, Overrides, Plugins, ScenarioName, Seed, note
from tidewar.cli.studies.common import ClusterAddress, Csv, Html, Workers, deliver, prepare, where


def sim(
    scenario: ScenarioName,
    battles: Annotated[
        int | None,
        Option(
            "-n",
            "--battles",
            metavar="N",
            help="Battles to play: 1,000 by default. With --precision, the cap: 100,000.",
        ),
    ] = None,
    precision: Annotated[
        float | None,
        Option(metavar="P", help="Stop when every win rate is known to within P, such as 0.01."),
    ] = None,
    swap_sides: Annotated[
        bool, Option("--swap-sides", help="Play in pairs, one from each deployment.")
    ] = False,
    out: Annotated[
        Path | None, Option(metavar="F.db", help="Store the study, or resume or extend it.")
    ] = None,
    csv: Csv = None,
    seed: Seed = None,
    overrides: Overrides = None,
    plugins: Plugins = None,
    workers: Workers = None,
    cluster: ClusterAddress = None,
    html: Html = None,
    as_json: AsJson = False,
) -> None:
    """Play many battles, and give each side's win rate."""
    loaded = prepare(scenario, overrides, plugins, out, csv, html)
    try:
        study = tidewar.simulate(
            loaded,
            battles,
            seed,
            precision=precision,
            swap_sides=swap_sides,
            out=out,
            csv=csv,
            **where(workers, cluster),
        )
    except KeyboardInterrupt:
        if out is not None and out.exists():
            note(f"Stopped. The battles so far are in {out}, and the same command resumes.")
        raise
    deliver(study, as_json, html)
