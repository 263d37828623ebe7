"""`tidewar balance` and `fleet`."""

import os
from typing import Annotated

from typer import Argument, Option

import tidewar
from tidewar.base.errors import InputError
from tidewar.base.outputs import check_outputs
from tidewar.base.spelling import quoted
from tidewar.cli.common import Turn
from tidewar.cli.studies.common import SharedOptions, Write, study_command

AimTexts = Annotated[
    list[str] | None,
    Option(
        "--aim",
        metavar="MEASURE=LOW..HIGH",
        help="A path in sim --json and its range, such as sides.party.rate=0.7..0.8 or "
        "mean_turns=..8. Repeatable.",
    ),
]
Battles = Annotated[
    int,
    Option(
        "-n", "--battles", metavar="N", help="The unit of effort. Confirming takes 20 times it."
    ),
]


@study_command
def balance(
    shared: SharedOptions,
    words: Annotated[
        list[str],
        Argument(
            metavar="SCENARIO... KEY=VALUES...",
            help="Scenarios, then keys, each with a range such as 1..6 or a list such as a,b,c. "
            "SCENARIO: before a key or an aim keeps it to that one.",
        ),
    ],
    aims: AimTexts = None,
    write: Write = None,
    battles: Battles = 200,
    side: Annotated[
        str | None, Option(metavar="NAME", help="Whose share to even out. The first by default.")
    ] = None,
    target: Annotated[
        float | None, Option(metavar="SHARE", help="Aim at this share for the side, such as 0.85.")
    ] = None,
    target_turns: Annotated[
        float | None, Option(metavar="N", help="Aim at this mean length, in place of a share.")
    ] = None,
    turn: Turn = None,
) -> "tidewar.Balance":
    """Find the least change that evens a fight, or meets your aims."""
    from tidewar.studies.axes import by_key

    keys = [word for word in words if "=" in word and not os.path.isfile(word)]
    names = [word for word in words if word not in keys]
    if not (names and keys):
        raise InputError("give a scenario and KEY=LOW..HIGH, as in: balance mixed sea.width=48..96")
    check_outputs([shared.html, write])
    return tidewar.balance(
        [shared.load(name, turn) for name in names],
        by_key(keys),
        battles=battles,
        aims=_by_measure(aims),
        side=side,
        target=target,
        target_turns=target_turns,
        write=write,
        **shared.arguments,
    )


@study_command
def fleet(
    shared: SharedOptions,
    scenario: Annotated[
        str, Argument(metavar="SCENARIO", help="A TOML file or a bundled name: the sea and enemy.")
    ],
    side: Annotated[str, Option(metavar="NAME", help="The side whose units to choose.")],
    types: Annotated[
        list[str] | None,
        Argument(
            metavar="[TYPE]...", help="The types to choose from. By default, the side's kind."
        ),
    ] = None,
    budget: Annotated[
        float | None,
        Option(metavar="N", help="The most that the units' values may add up to."),
    ] = None,
    aims: AimTexts = None,
    even: Annotated[bool, Option("--even", help="Aim at an even fight.")] = False,
    write: Write = None,
    battles: Battles = 200,
) -> "tidewar.Fleets":
    """Find a side's strongest fleets, or those that meet your aims."""
    check_outputs([shared.html, write])
    return tidewar.fleet(
        shared.load(scenario),
        side,
        types or (),
        budget,
        battles,
        aims=_by_measure(aims),
        even=even,
        write=write,
        **shared.arguments,
    )


def _by_measure(aims: list[str] | None) -> dict[str, str]:
    found = {}
    for text in aims or ():
        measure, _, band = text.rpartition("=")
        if not measure.strip():
            raise InputError(f"{quoted(text)} should be MEASURE=LOW..HIGH, as in mean_turns=6..8")
        if measure in found:
            raise InputError(f"{quoted(measure)} has two aims. Give it one range")
        found[measure] = band
    return found
