"""`tidewar audit`."""

from typing import Annotated

from typer import Option

import tidewar
from tidewar.cli.common import ScenarioName, Turn
from tidewar.cli.studies.common import SharedOptions, study_command


@study_command
def audit(
    shared: SharedOptions,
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
) -> "tidewar.Audit":
    """Find whether a result rests on a captain or an unclear rule."""
    return tidewar.audit(
        shared.load(scenario, turn),
        battles,
        admiral_battles=admiral_battles,
        effort=effort,
        margin=margin,
        **shared.arguments,
    )
