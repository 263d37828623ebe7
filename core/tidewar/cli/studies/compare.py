"""`tidewar compare`."""

from typing import Annotated

from typer import Argument, Option

import tidewar
from tidewar.cli.common import AsJson, Overrides, Plugins, ScenarioName, Seed, note
from tidewar.cli.studies.common import ClusterAddress, Html, Workers, deliver, prepare, where


def compare(
    scenario: ScenarioName,
    vs: Annotated[
        list[str], Option(metavar="KEY=VALUE", help="What the variant changes. Repeatable.")
    ],
    more: Annotated[list[str] | None, Argument(metavar="[KEY=VALUE]...", hidden=True)] = None,
    battles: Annotated[
        int, Option("-n", "--battles", metavar="N", help="Battles of each.")
    ] = 1_000,
    seed: Seed = None,
    overrides: Overrides = None,
    plugins: Plugins = None,
    workers: Workers = None,
    cluster: ClusterAddress = None,
    html: Html = None,
    as_json: AsJson = False,
) -> None:
    """Play a scenario and a variant on the same dice, and say what the change does."""
    from tidewar.scenario.reading.overrides import parse_settings

    base = prepare(scenario, overrides, plugins, html)
    changes = parse_settings([*vs, *(more or ())])
    variant = base.with_overrides(changes)
    if "rulesets" in changes and variant.plugins.keys() == base.plugins.keys():
        note("warning: both have the same rulesets in play. --plugin always adds to the base's.")
    for warning in variant.warnings:
        if warning not in base.warnings:
            note(f"warning: the variant: {warning}")
    deliver(tidewar.compare(base, changes, battles, seed, **where(workers, cluster)), as_json, html)
