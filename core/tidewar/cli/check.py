"""`tidewar check`."""

from collections import Counter
from typing import Annotated

from typer import Exit, Option

from tidewar.base.errors import InputError
from tidewar.cli.common import (
    AsJson,
    Overrides,
    Plugins,
    ScenarioName,
    Seed,
    load,
    note,
    show,
    show_json,
)

_CONFORMANCE = "Also play it, to check that its plugins are repeatable and mix with every ruleset."


def check(
    scenario: ScenarioName,
    overrides: Overrides = None,
    plugins: Plugins = None,
    conformance: Annotated[bool, Option("--conformance", help=_CONFORMANCE)] = False,
    seed: Seed = None,
    as_json: AsJson = False,
) -> None:
    """Validate a scenario, and warn of what may be unintended."""
    from tidewar.scenario.order_remarks import unoffered_orders
    from tidewar.scenario.unjudged import unjudged_remarks

    if seed is not None and not conformance:
        raise InputError("--seed is for --conformance: a plain check rolls no dice.")
    loaded, report = load(scenario, overrides, plugins), None
    remarks = [*loaded.remarks, *unoffered_orders(loaded), *unjudged_remarks(loaded)]
    for remark in remarks:
        note(f"warning: {scenario}: {remark}")
    if conformance:
        from tidewar.base.arguments import choose_seed
        from tidewar.testing import check_conformance

        report = check_conformance(loaded, choose_seed(seed))
    fleets = {
        side: Counter(unit.blueprint.name for unit in loaded.units if unit.side == side)
        for side in loaded.sides
    }
    if as_json:
        warnings = [str(warning) for warning in (*loaded.warnings, *remarks)]
        extra = {"conformance": report.to_json()} if report else {}
        show_json({"name": loaded.name, "sides": fleets, "warnings": warnings, **extra})
    else:
        show(f"{loaded.name}: ready to play, for up to {loaded.turns} turns.")
        for name, side in loaded.sides.items():
            fleet = ", ".join(f"{count} x {kind}" for kind, count in fleets[name].items())
            show(f"  {name} ({side.edge} edge, {side.captain}): {fleet}")
        if report:
            show(str(report))
    if report and not report.passed:
        raise Exit(1)
