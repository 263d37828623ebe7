"""The variants of a scenario that the conformance check plays."""

from typing import Any

from tidewar.base.errors import InputError, ScenarioError
from tidewar.engine.ecs.types import BODIES
from tidewar.rulebook import discovery
from tidewar.rulebook.assembly import Rulebook
from tidewar.rulebook.discovery import Plugin
from tidewar.rulebook.hooks import with_requirements
from tidewar.scenario.loading import load_scenario
from tidewar.scenario.reading.rule_changes import default_rules
from tidewar.scenario.scenario import Scenario

MOST_GUESTS = 4


def arrange(scenario: Scenario) -> tuple[dict[str, Scenario], dict[str, Scenario], list[str]]:
    """The scenarios to play, their controls, and notes on any that cannot be set up.

    A bout that brings in another ruleset has a control of the same name: that ruleset alone.
    """
    at_random = {
        side: {**keys, "captain": "random"} for side, keys in scenario.document["sides"].items()
    }
    bouts = {
        "as written": scenario,
        "random captains": scenario.with_overrides({"sides": at_random}),
    }
    controls, notes, in_play = {}, [], scenario.plugins
    for name in discovery.installed():
        bout = f"against {name}"
        try:
            needed = with_requirements(name, _installed)
            if not (fleet := _fleet(name, needed)):
                continue
            side: dict[str, Any] = {"units": fleet}
            rulesets = list({**in_play, **needed})
            guest = {"rulesets": rulesets, f"sides.{name}_guests": side}
            bouts[bout] = _joined(scenario, guest)
            if name not in in_play:
                alone = {"rulesets": list(needed), "sides": {"one": side, "other": side}}
                controls[bout] = load_scenario(alone)
        except InputError as error:
            notes.append(f"{bout} is left out: {error}")
    return bouts, controls, notes


def _joined(scenario: Scenario, guest: dict[str, Any]) -> Scenario:
    try:
        return scenario.with_overrides(guest)
    except ScenarioError:  # An objective may have no room for another side.
        return scenario.with_overrides({**guest, "objectives": {}})


def _installed(name: str) -> Plugin | None:
    return discovery.load_installed(name) if name in discovery.installed() else None


def _fleet(name: str, plugins: dict[str, Plugin]) -> list[str]:
    """One of each of a ruleset's first few types that can fight for a side."""
    rules = default_rules(Rulebook(list(plugins.values())))
    return [
        full
        for full, blueprint in rules.types.items()
        if full.startswith(f"{name}.")
        and blueprint.type.kind in BODIES
        and not blueprint.type.summoned
    ][:MOST_GUESTS]
