"""`tidewar review`."""

from typing import Annotated

from typer import Option

import tidewar
from tidewar.cli.common import ScenarioName, Turn
from tidewar.cli.studies.common import SharedOptions, study_command


@study_command
def review(
    shared: SharedOptions,
    scenario: ScenarioName,
    battles: Annotated[
        int,
        Option(
            "-n", "--battles", metavar="N", help="Battles as written, and the most for each order."
        ),
    ] = 400,
    turn: Turn = None,
    details: Annotated[
        bool, Option("--details", help="Print every finding, and the figures for every order.")
    ] = False,
) -> "tidewar.Review":
    """Playtest a scenario, and say what is wrong with the game."""
    return tidewar.review(shared.load(scenario, turn), battles, **shared.arguments)
