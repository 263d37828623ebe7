"""What the commands share: their options, loading a scenario, and printing."""

import io
import json
import sys
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import Annotated, TextIO

from typer import Argument, Option

import tidewar
from tidewar.base.terminal import columns, printable

ScenarioName = Annotated[
    str, Argument(metavar="SCENARIO", help="A TOML file, or the name of a bundled scenario.")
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
AsJson = Annotated[bool, Option("--json", help="Print the result as JSON.")]


def load(name: str, overrides: list[str] | None, plugins: list[Path] | None) -> "tidewar.Scenario":
    """Load a scenario, and print its warnings."""
    from tidewar.scenario.reading.overrides import parse_settings

    scenario = tidewar.load_scenario(name, parse_settings(overrides or ()), plugins or ())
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
