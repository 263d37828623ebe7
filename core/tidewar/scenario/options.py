"""The options on which a scenario departs from its plugins' defaults."""

from tidewar.scenario.reading.overrides import format_value
from tidewar.scenario.scenario import Scenario


def changed_options(scenario: Scenario) -> list[str]:
    """A line for each, with the key as `--set` takes it: `PLUGIN.KEY = 3 (default 2)`."""
    rulebook = scenario.rulebook
    in_force = {name: scenario.rules.options(kind) for name, kind in rulebook.options.items()}
    for side in scenario.sides.values():
        for name, kind in rulebook.side_options.items():
            in_force[f"sides.{side.name}.{name}"] = side.options(kind)
    lines = []
    for prefix, options in in_force.items():
        defaults = type(options).model_construct().model_dump(mode="json", warnings=False)
        for key, value in options.model_dump(mode="json", warnings=False).items():
            if (default := defaults.get(key, value)) != value:
                was = "none" if default is None else format_value(default)
                lines.append(f"{prefix}.{key} = {format_value(value)} (default {was})")
    return lines
