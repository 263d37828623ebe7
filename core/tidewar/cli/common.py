"""What the commands share: their options, loading a scenario, and printing."""

import io
import json
import sys
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import Annotated, TextIO

from typer import Argument, Option

import tidewar
from tidewar.base.errors import InputError
from tidewar.base.terminal import columns, printable

ScenarioName = Annotated[
    str, Argument(metavar="SCENARIO", help="A TOML file, a bundled name, or a record, F.jsonl.")
]
Seed = Annotated[
    int | None, Option("--seed", metavar="N", help="Seed for the dice. Drawn if not given.")
]
Overrides = Annotated[
    list[str] | None,
    Option("--set", metavar="KEY=VALUE", help="Change a dotted key of the scenario. Repeatable."),
]
Plugins = Annotated[
    list[Path] | None,
    Option("--plugin", metavar="PATH", help="Put a .py file or a package in play. Repeatable."),
]
Turn = Annotated[
    int | None,
    Option("--turn", metavar="T", help="With a record as SCENARIO: go on from this turn's start."),
]
AsJson = Annotated[bool, Option("--json", help="Print the result as JSON.")]


def load(
    name: str, overrides: list[str] | None, plugins: list[Path] | None, turn: int | None = None
) -> "tidewar.Scenario":
    """Load a scenario or a position in a record, and print its warnings."""
    from tidewar.records.replaying import names_a_record, scenario_at
    from tidewar.scenario.reading.overrides import parse_settings

    changes = parse_settings(overrides or ())
    if names_a_record(name):
        scenario = scenario_at(name, turn, plugins or ())
        scenario = scenario.with_overrides(changes) if changes else scenario
    elif turn is not None:
        raise InputError(f"--turn needs a record, F.jsonl, such as `run {name} --log` writes")
    else:
        scenario = tidewar.load_scenario(name, changes, plugins or ())
    for warning in scenario.warnings:
        note(f"warning: {name}: {warning}")
    return scenario


def show(text: str = "") -> None:
    """Print a result."""
    print(printable(text))


def note(text: str) -> None:
    """Print a warning or an aside, apart from the results."""
    print(printable(text), file=sys.stderr)


def show_json(value: object) -> None:
    """Print a result as JSON."""
    print(json.dumps(value, indent=2), file=getattr(sys.stdout, "results", sys.stdout))


class ResultsApart(io.TextIOBase):
    """Stands in for stdout under `--json`, so that what a plugin prints goes to stderr."""

    def __init__(self, results: TextIO) -> None:
        self.results = results

    def write(self, text: str) -> int:
        return sys.stderr.write(text)


def show_table(headings: Sequence[str], rows: Iterable[Sequence[object]]) -> None:
    """Print rows in columns, as plain text."""
    show("\n".join(columns([headings, *rows])))
