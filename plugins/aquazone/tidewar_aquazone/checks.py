"""What AquaZone looks for in a loaded scenario."""

from collections import Counter
from collections.abc import Iterator
from contextlib import suppress
from functools import cache

import tidewar as tw
from tidewar.parts import CREW, DRIVE, Systems
from tidewar_aquazone.options import AquaZone
from tidewar_aquazone.types import Craft, Dsv, Swimmer


def check_speeds(scenario: tw.Scenario) -> Iterator[tw.Problem]:
    """AZ-1: no unit starts, or launches, faster than the top speed."""
    options = scenario.rules.options(AquaZone)
    for unit in scenario.units:
        kind = unit.blueprint.type
        if isinstance(kind, Swimmer) and kind.speed > kind.fastest(options):
            limit = f"should be at most its top speed, {kind.fastest(options)}"
            yield tw.Problem(f"{unit.place}.speed", f"{limit}, not {kind.speed}")
        if isinstance(kind, Dsv) and (kind.missile_speed or 0) > options.top_missile_speed:
            limit = f"should be at most aquazone.top_missile_speed, {options.top_missile_speed}"
            yield tw.Problem(f"{unit.place}.missile_speed", f"{limit}, not {kind.missile_speed}")


def check_damage(scenario: tw.Scenario) -> Iterator[tw.Problem]:
    """AZ-5, AZ-7: a unit that starts damaged has lost only what it had, and is still in action."""
    fitted = cache(lambda: _fitted_systems(scenario))
    for unit in scenario.units:
        if not isinstance(kind := unit.blueprint.type, Craft):
            continue
        if kind.damage >= kind.boxes:
            limit = f"should be at most {kind.boxes - 1}, one less than its hull boxes"
            yield tw.Problem(f"{unit.place}.damage", f"{limit}, not {kind.damage}")
        most = Counter(kind.systems + [DRIVE] * (DRIVE in kind.systems))
        if isinstance(kind, Dsv):
            most[CREW] = kind.crew - 1
        if set(kind.lost) - most.keys():
            most.update(each for each in fitted().get(unit.name, ()) if each not in kind.systems)
        for system, count in Counter(kind.lost).items():
            if system not in most:
                known = f"It has: {', '.join(most)}" if most else "It has none"
                yield tw.Problem(f"{unit.place}.lost", f"it has no system {system!r}. {known}")
            elif count > most[system]:
                why = ", since a DSV with no crew is out of action" if system == CREW else ""
                limit = f"should list {system!r} at most {most[system]} times, not {count}{why}"
                yield tw.Problem(f"{unit.place}.lost", limit.replace(" 1 times", " once"))


def _fitted_systems(scenario: tw.Scenario) -> dict[str, list[str]]:
    """Each unit's systems as a battle begins, since only then do homebrews add theirs."""
    # A scenario that cannot be set up has some other mistake, which its own check reports.
    with suppress(tw.TidewarError), tw.Battle(scenario, seed=0) as battle:
        units = [battle[each.name] for each in scenario.units]
        return {it.name: it[Systems].working + it[Systems].lost for it in units if Systems in it}
    return {}


def check_tables(scenario: tw.Scenario) -> Iterator[tw.Problem]:
    """AZ-11: warn of a change to a printed table where nothing asks for it to be played."""
    if "damage_table" not in scenario.rules.options(AquaZone).model_fields_set:
        why = 'is not played. Set aquazone.damage_table = "printed", or change the corrected table'
        for name in scenario.document.get("tables", {}).get("aquazone", ()):
            if name.endswith("printed"):
                yield tw.Problem(f"tables.aquazone.{name}", why, warning=True)
