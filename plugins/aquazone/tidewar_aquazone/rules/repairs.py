"""AZ-19: repairs."""

import re
from typing import Self

import tidewar as tw
from tidewar import parts
from tidewar_aquazone.components import Systems, Tubes, WrittenOrder, system_name
from tidewar_aquazone.decisions import RepairSystems


class RepairTried(parts.RepairTried):
    """Crew rolled a D6 each on one system."""

    __slots__ = ()
    rule = "AZ-19"


class Repair(parts.Repair):
    """Put crew on a lost system. Orders with no number share whoever is left."""

    __slots__ = ()
    decision, example, tried = RepairSystems, "repair drive with 2", RepairTried
    pattern = (
        r"""repair (?P<system>tube ?{int}|(?:missile |hull )?\w+|"[^"]+")"""
        r"(?: with (?P<crew>{int}))?"
    )

    @classmethod
    def parse(cls, **groups: str) -> Self:
        return super().parse(**groups | {"system": system_name(groups["system"])})

    def __str__(self) -> str:
        plain = re.fullmatch(r"tube \d+|\w+", self.system)
        system = self.system if plain else f'"{self.system}"'
        return f"repair {system}" + ("" if self.crew is None else f" with {self.crew}")


def repair_systems(battle: tw.Battle) -> None:
    """AZ-19: each crew member may try one lost system. Crew and hull are never repaired."""
    for unit, _, systems, _ in battle.query(Tubes, Systems, WrittenOrder):
        if unit.status == "active" and (systems.lost or battle.is_scripted(unit)):
            Repair.put_to_work(battle, unit, RepairSystems(tuple(systems.lost), unit.crew))
