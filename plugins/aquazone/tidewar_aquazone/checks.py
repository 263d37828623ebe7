"""What AquaZone looks for in a loaded scenario."""

from collections.abc import Iterator

import tidewar as tw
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


def check_misprint(scenario: tw.Scenario) -> Iterator[tw.Problem]:
    """AZ-11: warn, once, when the printed table makes heavy armour a handicap."""
    if scenario.rules.options(AquaZone).damage_table != "printed":
        return
    for unit in scenario.units:
        if isinstance(kind := unit.blueprint.type, Craft) and kind.armour >= 2:
            yield tw.Problem(
                "aquazone.damage_table",
                f"{unit.name} has armour {kind.armour}. As printed, armour 2 and 3 protect no "
                'better than armour 1, almost surely a misprint; "corrected" mends it',
                warning=True,
            )
            return
