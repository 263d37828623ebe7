"""What the commands that play many battles share: their options, and giving the answer."""

from __future__ import annotations

import sys
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, TypedDict

from typer import Option

import tidewar
from tidewar.base.errors import BattleError
from tidewar.base.outputs import check_outputs
from tidewar.cli.common import load, show, show_json

if TYPE_CHECKING:
    from tidewar.scenario.scenario import Scenario
    from tidewar.studies.results import StudyResult

Workers = Annotated[
    int | None, Option("--workers", metavar="N", help="Processes to play in. All cores by default.")
]
ClusterAddress = Annotated[
    str | None, Option("--cluster", metavar="ADDRESS", help="Play on this Dask scheduler.")
]
Html = Annotated[Path | None, Option("--html", metavar="F.html", help="Write a report page.")]
Csv = Annotated[Path | None, Option("--csv", metavar="F.csv", help="Write a row a battle.")]
Details = Annotated[bool, Option("--details", help="Print every statistic and every unit.")]


class Where(TypedDict):
    workers: int | None
    cluster: str | None
    progress: bool


def where(workers: int | None, cluster: str | None) -> Where:
    """The arguments that every study takes. A bar is drawn only for someone watching."""
    return Where(workers=workers, cluster=cluster, progress=sys.stderr.isatty())


def prepare(
    name: str,
    overrides: list[str] | None,
    plugins: list[Path] | None,
    turn: int | None,
    *outputs: Path | None,
    study: Path | None = None,
) -> Scenario:
    """Load the scenario, and find any output that cannot be written before a battle is played."""
    from tidewar.studies.simulation import files_of

    scenario = load(name, overrides, plugins, turn)
    check_outputs(outputs, files_of(scenario), study=study)
    return scenario


def deliver(result: StudyResult, as_json: bool, html: Path | None, details: bool = False) -> None:
    """Print a result and write its page. Failed battles then make the command fail."""
    from tidewar.present.reports.report import report_of
    from tidewar.present.text.summary import summary

    report = report_of(result, "details" if details else "summary")
    try:
        if as_json:
            show_json(result.to_json())
        else:
            show(summary(report))
    finally:  # A closed pipe does not cost the page.
        if html is not None:
            tidewar.write_report(result, html)
    if result.failed:
        raise BattleError(report.failures)
