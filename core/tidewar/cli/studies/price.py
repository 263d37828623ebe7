"""`tidewar price`."""

from typing import Annotated

from typer import Argument, Option

import tidewar
from tidewar.cli.studies.common import SharedOptions, study_command


@study_command
def price(
    shared: SharedOptions,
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
    details: Annotated[bool, Option("--details", help="Print every fresh match-up.")] = False,
) -> "tidewar.Pricing":
    """Find the values at which fleets of equal total are even."""
    base = shared.load(scenario)
    return tidewar.price(base, types, against, battles, **shared.arguments)
