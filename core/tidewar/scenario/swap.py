"""The other deployment of a two-sided scenario: each side starts where the other did."""

from collections.abc import Mapping
from statistics import fmean
from typing import Any

from tidewar.base.errors import InputError
from tidewar.engine.space.geometry import Point
from tidewar.scenario.deployment import INWARDS, OPPOSITE
from tidewar.scenario.reading.overrides import join_key
from tidewar.scenario.scenario import Scenario


def swap_overrides(scenario: Scenario) -> dict[str, Any]:
    """The overrides that swap the sides. Scenery, objectives and units on no side stay.

    The sides exchange home edges. Units with `at` are turned half round the point midway between
    the two fleets, which keeps each formation.
    """
    if len(scenario.sides) != 2:
        raise InputError(f"swapping sides needs two of them, and this has {len(scenario.sides)}")
    one, other = scenario.sides.values()
    if one.edge == other.edge and any(unit.scatter and unit.side for unit in scenario.units):
        raise InputError(f"cannot swap sides: both deploy along the {one.edge} edge")
    pivot = _pivot(scenario)
    changes: dict[str, Any] = {}
    for side, rival in [(one, other), (other, one)]:
        written = list(scenario.side_table(side.name)["units"])
        turn = INWARDS[rival.edge] - INWARDS[side.edge]
        changes[join_key("sides", side.name, "edge")] = rival.edge
        if (units := [_moved(entry, pivot, turn) for entry in written]) != written:
            changes[join_key("sides", side.name, "units")] = units
    return changes


def _pivot(scenario: Scenario) -> Point:
    fleets = [
        [unit.at for unit in scenario.units if unit.side == side and not unit.scatter]
        for side in scenario.sides
    ]
    if all(fleets):
        x, y = (fmean(fmean(at[axis] for at in fleet) for fleet in fleets) for axis in (0, 1))
        return x, y
    one, other = scenario.sides.values()
    if any(fleets) and OPPOSITE[one.edge] != other.edge:
        raise InputError("cannot swap sides: only one has units with `at`, and they do not face")
    return scenario.sea.width / 2, scenario.sea.height / 2


def _moved(entry: Any, pivot: Point, turn: float) -> Any:
    if not isinstance(entry, Mapping):
        return entry
    moved = dict(entry)
    if entry.get("at") is not None:
        pairs = zip(pivot, entry["at"], strict=True)
        moved["at"], turn = [round(2 * middle - float(was), 9) for middle, was in pairs], 180
    if entry.get("heading") is not None:
        moved["heading"] = (float(entry["heading"]) + turn) % 360
    return moved
