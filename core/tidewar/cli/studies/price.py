"""`tidewar price`."""

from typing import Annotated

from typer import Argument, Option

import tidewar
from tidewar.base.outputs import check_outputs
from tidewar.cli.common import note
from tidewar.cli.studies.common import SharedOptions, Write, study_command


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
    write: Write = None,
    details: Annotated[bool, Option("--details", help="Print every fresh match-up.")] = False,
) -> "tidewar.Pricing":
    """Find the values at which fleets of equal total are even."""
    from tidewar.studies.house_rules import check_files, write_rules

    base = shared.load(scenario)
    check_outputs([shared.html, write])
    check_files([write] if write else [], [base])
    found = tidewar.price(base, types, against, battles, **shared.arguments)
    if write and found.toml:
        write_rules(write, found.toml, [f"Fair values. Found by: {found.command}"])
    if write:
        note(f"Wrote {write}." if found.toml else f"No price was found, so {write} is not written.")
    return found
