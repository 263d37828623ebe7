"""`tidewar check`."""

from collections import Counter

from tidewar.cli.common import AsJson, Overrides, Plugins, ScenarioName, load, show, show_json


def check(
    scenario: ScenarioName,
    overrides: Overrides = None,
    plugins: Plugins = None,
    as_json: AsJson = False,
) -> None:
    """Validate a scenario, and warn of what may be unintended."""
    loaded = load(scenario, overrides, plugins)
    fleets = {
        side: Counter(unit.blueprint.name for unit in loaded.units if unit.side == side)
        for side in loaded.sides
    }
    if as_json:
        warnings = [str(warning) for warning in loaded.warnings]
        show_json({"name": loaded.name, "sides": fleets, "warnings": warnings})
        return
    show(f"{loaded.name}: ready to play, for up to {loaded.turns} turns.")
    for name, side in loaded.sides.items():
        fleet = ", ".join(f"{count} x {kind}" for kind, count in fleets[name].items())
        show(f"  {name} ({side.edge} edge, {side.captain}): {fleet}")
