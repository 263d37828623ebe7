"""`tidewar sim`, `compare`, `sweep` and `report`."""

from pathlib import Path
from typing import Annotated

from typer import Argument, Option

import tidewar
from tidewar.base.outputs import check_outputs
from tidewar.cli.common import AsJson, Plugins, ScenarioName, Turn, note
from tidewar.cli.studies.common import Csv, Details, Html, SharedOptions, deliver, study_command


@study_command
def sim(
    shared: SharedOptions,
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
    turn: Turn = None,
    details: Details = False,
) -> "tidewar.Study":
    """Play many battles, and give each side's win rate."""
    loaded = shared.load(scenario, turn, csv, out)
    try:
        return tidewar.simulate(
            loaded,
            battles,
            precision=precision,
            swap_sides=swap_sides,
            out=out,
            csv=csv,
            **shared.arguments,
        )
    except KeyboardInterrupt:
        if out is not None and out.exists():
            note(f"Stopped. The battles so far are in {out}, and the same command resumes.")
        raise


@study_command
def compare(
    shared: SharedOptions,
    scenario: ScenarioName,
    vs: Annotated[
        list[str], Option(metavar="KEY=VALUE", help="What the variant changes. Repeatable.")
    ],
    more: Annotated[list[str] | None, Argument(metavar="[KEY=VALUE]...", hidden=True)] = None,
    battles: Annotated[
        int, Option("-n", "--battles", metavar="N", help="Battles of each.")
    ] = 1_000,
    turn: Turn = None,
    details: Details = False,
) -> "tidewar.Comparison":
    """Measure a change, by playing with and without it."""
    from tidewar.scenario.reading.overrides import parse_settings

    base = shared.load(scenario, turn)
    changes = parse_settings([*vs, *(more or ())])
    variant = base.with_overrides(changes)
    if "rulesets" in changes and variant.plugins.keys() == base.plugins.keys():
        note("warning: both have the same rulesets in play. --plugin always adds to the base's.")
    for warning in variant.warnings:
        if warning not in base.warnings:
            note(f"warning: the variant: {warning}")
    return tidewar.compare(base, changes, battles, **shared.arguments)


@study_command
def sweep(
    shared: SharedOptions,
    scenario: ScenarioName,
    axes: Annotated[
        list[str],
        Argument(metavar="KEY=a,b,c...", help="A key and its values, or a range: 1..5, 0..1:0.25."),
    ],
    battles: Annotated[
        int, Option("-n", "--battles", metavar="N", help="Battles in each cell.")
    ] = 1_000,
    turn: Turn = None,
) -> "tidewar.Sweep":
    """Play every combination of some keys' values."""
    from tidewar.studies.axes import parse_grid

    grid = parse_grid(axes)
    base = shared.load(scenario, turn)
    return tidewar.sweep(base, grid, battles, **shared.arguments)


def report(
    study: Annotated[Path, Argument(metavar="F.db", help="A file from sim --out.")],
    csv: Csv = None,
    html: Html = None,
    plugins: Plugins = None,
    details: Details = False,
    as_json: AsJson = False,
) -> None:
    """Show a stored study."""
    check_outputs([csv, html], [study, *(plugins or ())])
    stored = tidewar.load_study(study, csv=csv, plugins=plugins or ())
    if stored.scenario is None:
        note(
            f"note: {study} was played by other rules than those now loaded. Its figures stand, "
            "but its commands now play other battles, unless they are run with those rules."
        )
    deliver(stored, as_json, html, details)
