"""What the commands that play many battles share: their options, and printing the result."""

from __future__ import annotations

import sys
from collections.abc import Callable
from dataclasses import dataclass
from inspect import Signature, signature
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any, TypedDict

from typer import Option

import tidewar
from tidewar.base.errors import BattleError
from tidewar.base.outputs import check_outputs
from tidewar.cli.common import AsJson, Overrides, Plugins, Seed, load, show, show_json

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
Write = Annotated[
    Path | None, Option(metavar="F.toml", help="Write the answer to a new file, to include.")
]
Details = Annotated[bool, Option("--details", help="Print every statistic and every unit.")]


class StudyArguments(TypedDict):
    """The keyword arguments that every study's function takes."""

    seed: int | None
    workers: int | None
    cluster: str | None
    progress: bool


@dataclass(frozen=True)
class SharedOptions:
    """The options that every command which plays a study takes, after its own."""

    seed: Seed = None
    overrides: Overrides = None
    plugins: Plugins = None
    workers: Workers = None
    cluster: ClusterAddress = None
    html: Html = None
    as_json: AsJson = False

    @property
    def arguments(self) -> StudyArguments:
        return StudyArguments(
            seed=self.seed, workers=self.workers, cluster=self.cluster, progress=sys.stderr.isatty()
        )

    def load(
        self, name: str, turn: int | None = None, csv: Path | None = None, out: Path | None = None
    ) -> Scenario:
        """Load the scenario. An output that cannot be written is refused now, before any battle."""
        from tidewar.studies.simulation import files_of

        scenario = load(name, self.overrides, self.plugins, turn)
        check_outputs([csv, self.html], files_of(scenario), study=out)
        return scenario


def study_command(play: Callable[..., StudyResult]) -> Callable[..., None]:
    """Make a command of a function that takes `SharedOptions` first, and returns a result.

    The command has the function's other parameters and the shared options, and prints the result.
    """
    _, *own = signature(play).parameters.values()
    common = signature(SharedOptions, eval_str=True).parameters

    def command(**given: Any) -> None:
        shared = SharedOptions(**{name: given.pop(name) for name in common})
        deliver(play(shared, **given), shared.as_json, shared.html, given.get("details", False))

    command.__name__, command.__doc__ = play.__name__, play.__doc__
    command.__signature__ = Signature([*own, *common.values()])  # type: ignore[attr-defined]
    return command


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
