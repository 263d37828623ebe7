"""What `tidewar sim` counts for AquaZone."""

from collections.abc import Mapping, Sequence

import tidewar as tw
from tidewar_aquazone import events
from tidewar_aquazone.rules.missiles import NAMES


def _by_sort(systems: Sequence[str]) -> Mapping[str, int]:
    sorts = ["tube" if it.startswith("tube ") else it for it in systems]
    return {sort: sorts.count(sort) for sort in sorts}


STATISTICS = (
    tw.Statistic(
        "missiles_launched", events.MissileLaunched, lambda it: {it.warhead: 1}, "Missiles launched"
    ),
    tw.Statistic(
        "missile_fates",
        events.MissileSpent,
        lambda it: {f"{it.warhead}: {it.fate}": 1},
        "How missiles ended, if they did",
        detail=True,
    ),
    tw.Statistic(
        "missile_damage",
        events.DamageRolled,
        lambda it: {it.on: sum(it.boxes)} if it.weapon in NAMES.values() else {},
        "Boxes of missile damage, by who was hit",
    ),
    tw.Statistic(
        "rams",
        events.RamTried,
        lambda it: {"tried": 1, "landed": int(it.landed)},
        "Rams rolled for",
    ),
    tw.Statistic(
        "systems_lost",
        events.ThresholdChecked,
        lambda it: _by_sort(it.lost),
        "Systems lost at thresholds",
        detail=True,
    ),
    tw.Statistic(
        "systems_repaired",
        events.RepairTried,
        lambda it: _by_sort([it.system] * it.repaired),
        "Systems repaired",
        detail=True,
    ),
)
