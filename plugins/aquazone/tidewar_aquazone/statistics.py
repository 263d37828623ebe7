"""What `tidewar sim` counts for AquaZone."""

from collections.abc import Mapping

import tidewar as tw
from tidewar_aquazone.events import (
    DamageRolled,
    MissileLaunched,
    MissileSpent,
    RamTried,
    RepairTried,
    ThresholdChecked,
)
from tidewar_aquazone.rules.missiles import NAMES


def _launched(event: MissileLaunched) -> Mapping[str, int]:
    return {event.warhead: 1}


def _fate(event: MissileSpent) -> Mapping[str, int]:
    return {f"{event.warhead}: {event.fate}": 1}


def _missile_damage(event: DamageRolled) -> Mapping[str, int]:
    return {event.on: sum(event.boxes)} if event.weapon in NAMES.values() else {}


def _rams(event: RamTried) -> Mapping[str, int]:
    return {"tried": 1, "landed": int(event.landed)}


def _lost(event: ThresholdChecked) -> Mapping[str, int]:
    sorts = [_sort_of(system) for system in event.lost]
    return {sort: sorts.count(sort) for sort in sorts}


def _repaired(event: RepairTried) -> Mapping[str, int]:
    return {_sort_of(event.system): event.repaired} if event.repaired else {}


def _sort_of(system: str) -> str:
    return "tube" if system.startswith("tube ") else system


STATISTICS = (
    tw.Statistic("missiles_launched", MissileLaunched, _launched, "Missiles launched"),
    tw.Statistic("missile_fates", MissileSpent, _fate, "How missiles ended, if they did"),
    tw.Statistic("missile_damage", DamageRolled, _missile_damage, "Boxes rolled, by who was hit"),
    tw.Statistic("rams", RamTried, _rams, "Rams rolled for"),
    tw.Statistic("systems_lost", ThresholdChecked, _lost, "Systems lost at thresholds"),
    tw.Statistic("systems_repaired", RepairTried, _repaired, "Systems repaired"),
)
