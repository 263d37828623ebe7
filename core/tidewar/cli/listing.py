"""`tidewar list`."""

import os
from typing import Annotated

from typer import Argument

from tidewar.base.errors import InputError
from tidewar.cli.common import AsJson, Overrides, Plugins, load, note, show_json, show_table

_WHAT = "scenarios, rulesets, types, options, tables, systems, captains, orders or objectives."
_SCENARIO = "Show what is in force in this scenario, or one ruleset's. Otherwise, everything."


def listing(
    what: Annotated[str, Argument(metavar="WHAT", help=_WHAT, show_default=False)] = "",
    scenario: Annotated[str | None, Argument(metavar="SCENARIO", help=_SCENARIO)] = None,
    overrides: Overrides = None,
    plugins: Plugins = None,
    as_json: AsJson = False,
) -> None:
    """List the scenarios, types, options, orders and the like."""
    from tidewar.present.text import catalogue
    from tidewar.rulebook.discovery import installed

    if not what:
        raise InputError(f"say what to list: {_WHAT}")
    ruleset = (
        scenario if scenario and scenario in installed() and not os.path.isfile(scenario) else None
    )
    if scenario is not None and ruleset is None:
        loaded = load(scenario, overrides, plugins)
        declared = catalogue.Declared(loaded.rulebook, loaded.rules)
    elif overrides:
        raise InputError("--set changes a scenario. Name one: tidewar list WHAT SCENARIO")
    else:
        declared = catalogue.of_everything(plugins or (), lambda why: note(f"warning: {why}"))
    rows = catalogue.rows(what, declared, ruleset)
    if as_json:
        show_json(rows)
    elif rows:
        show_table(list(rows[0]), [list(map(catalogue.cell, row.values())) for row in rows])
