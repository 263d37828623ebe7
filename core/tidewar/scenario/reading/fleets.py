"""Reads the sides and their units."""

import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from difflib import get_close_matches
from itertools import chain
from typing import Any

from tidewar.base import limits
from tidewar.base.errors import InputError
from tidewar.base.spelling import fold, match, unknown
from tidewar.engine.decisions.fields import units_named
from tidewar.engine.decisions.notation import parse_orders, plain
from tidewar.engine.decisions.orders import Order
from tidewar.engine.ecs.types import BODIES, Blueprint
from tidewar.engine.rules import Rules
from tidewar.engine.setup import Placement, Side
from tidewar.engine.space.sea import Edge, Sea
from tidewar.rulebook.assembly import Rulebook
from tidewar.scenario.deployment import berths, facing, home_edges
from tidewar.scenario.reading.keys import (
    ConductKeys,
    FleetKeys,
    SideKeys,
    UnitKeys,
    check_name,
    within_turns,
)
from tidewar.scenario.reading.reader import Reader
from tidewar.scenario.reading.rule_changes import read_options
from tidewar.scenario.reading.unit_names import count_of, names_of, stem_of
from tidewar.scenario.reading.unit_types import Shipyard, armed


@dataclass(frozen=True, slots=True)
class _Entry:
    """One line of a fleet list, which may stand for several units."""

    place: str
    names: list[str]
    keys: UnitKeys
    blueprint: Blueprint


@dataclass(slots=True)
class FleetReader:
    """Turns `[sides]` and `sea.units` into sides and placed units."""

    rulebook: Rulebook
    rules: Rules
    shipyard: Shipyard
    sea: Sea
    reader: Reader
    first_turn: int
    last_turn: int
    conduct: dict[str | None, FleetKeys] = field(default_factory=dict)
    """What each side's units do unless they say otherwise."""
    edges: dict[str, Edge] = field(default_factory=dict)
    names: dict[str, str] = field(default_factory=dict)
    """Every unit's name, by the spelling in which orders find it."""
    complete: bool = False
    """Whether every unit was read and placed, so that checks on whole fleets make sense."""

    def read(
        self, section: object, neutrals: Sequence[Any]
    ) -> tuple[dict[str, Side], tuple[Placement, ...]]:
        sides, lists = self._sides(self.reader.table(section, "sides"))
        lists[None] = neutrals
        lists = {side: self._tables(side, entries) for side, entries in lists.items()}
        total = sum(count_of(entry) for entries in lists.values() for entry in entries)
        if total > limits.UNITS:
            self.reader.error("sides", f"{total:,} units is past the limit of {limits.UNITS:,}")
            return sides, ()
        names = {side: names_of(side, entries) for side, entries in lists.items()}
        for side, groups in names.items():
            self._claim_names(side, chain(*groups))
        placements: list[Placement] = []
        for side, entries in lists.items():
            read = [self._entry(side, *pair) for pair in zip(entries, names[side], strict=True)]
            fleet = [entry for entry in read if entry]
            fighters = any(entry.names and entry.blueprint.type.kind in BODIES for entry in fleet)
            if side is not None and all(read) and not fighters:
                self.reader.error(_units_key(side), "a side needs at least one vessel or creature")
            self._check_budget(side, fleet)
            placements += self._place(side, fleet)
        self.complete = len(sides) > 1 and len(placements) == total
        return sides, tuple(placements)

    def captain(self, name: str, place: str) -> str:
        if found := match(name, self.rulebook.captains):
            return found
        self.reader.error(place, unknown("captain", name, self.rulebook.captains))
        return "idle"

    def _sides(
        self, section: Mapping[str, Any]
    ) -> tuple[dict[str, Side], dict[str | None, Sequence[Any]]]:
        reader, plugins = self.reader, self.rulebook.side_options
        if not 2 <= len(section) <= limits.SIDES:
            wanted = f"a battle has 2 to {limits.SIDES:,} sides, each under [sides.NAME]"
            reader.error("sides", f"{wanted}; this has {len(section):,}")
        keys, options, spellings = {}, {}, set()
        for name, value in list(section.items())[: limits.SIDES]:
            place = f"sides.{name}"
            try:
                name = check_name(name)
            except ValueError as error:
                reader.error(f"sides.{name!r:.60}", str(error))
                continue
            if fold(name) in spellings:
                reader.error(place, "is another spelling of a side already given")
            spellings.add(fold(name))
            allowed = [*SideKeys.model_fields, *plugins]
            table = reader.known(value, place, allowed, {"tidewar": FleetKeys, **plugins})
            keys[name] = reader.lenient(SideKeys, table, place)
            self.conduct[name] = keys[name].tidewar
            self._check_conduct(name, keys[name].tidewar, place)
            options[name] = read_options(plugins, table, f"{place}.", reader)
        self.edges = home_edges({name: each.edge for name, each in keys.items()})
        sides = {}
        for name, each in keys.items():
            captain = self.captain(each.captain, f"sides.{name}.captain")
            sides[name] = Side(name, captain, self.edges[name], options[name])
        return sides, {name: each.units for name, each in keys.items()}

    def _tables(self, side: str | None, entries: Sequence[Any]) -> list[Mapping[str, Any]]:
        """A bare type name stands for one unit of it."""
        return [
            {"type": entry}
            if isinstance(entry, str)
            else self.reader.table(entry, f"{_units_key(side)}.{number}")
            for number, entry in enumerate(entries, 1)
        ]

    def _claim_names(self, side: str | None, names: Iterable[str]) -> None:
        for name in names:
            spelling = fold(plain(name))
            if spelling in self.names:
                taken = f"the name is taken by another unit, {self.names[spelling]!r}. Rename one"
                self.reader.error(f"{_units_key(side)}.{name}", taken)
            self.names[spelling] = name

    def _entry(self, side: str | None, table: Mapping[str, Any], names: list[str]) -> _Entry | None:
        place = f"{_units_key(side)}.{names[0] if len(names) == 1 else stem_of(side, table)}"
        own = {key: value for key, value in table.items() if key in UnitKeys.model_fields}
        fields = {key: value for key, value in table.items() if key not in own}
        keys = self.reader.strict(UnitKeys, own, place)
        if not isinstance(table.get("type"), str):
            for key in get_close_matches("type", fields, n=1):
                self.reader.error(f"{place}.{key}", unknown("key", key, ["type"]))
            return None
        blueprint = self.shipyard.build(table["type"], fields, place, UnitKeys.model_fields)
        if keys is None or blueprint is None:
            return None
        self._check_conduct(side, keys.tidewar, place)
        if keys.at is not None:
            self._check_position(keys, blueprint, f"{place}.at")
        return _Entry(place, names, keys, armed(blueprint, self.rules))

    def _check_conduct(self, side: str | None, conduct: ConductKeys, place: str) -> None:
        if (conduct.arrives or 0) > self.last_turn:
            late = f"turn {conduct.arrives} is after the last. {within_turns(self.last_turn)}"
            self.reader.error(f"{place}.tidewar.arrives", late)
        if conduct.retreat_at and side is None:
            self.reader.error(f"{place}.tidewar.retreat_at", "a unit on no side has no home edge")

    def _check_budget(self, side: str | None, fleet: list[_Entry]) -> None:
        budget = self.conduct.get(side, FleetKeys()).budget
        total = round(sum(len(it.names) * it.blueprint.type.value for it in fleet), 6)
        if budget is not None and total > budget:
            over = f"its units' values come to {total:,.12g}, and the budget is {budget:,.12g}"
            self.reader.error(f"sides.{side}.tidewar.budget", over)

    def _conduct(self, side: str | None, own: ConductKeys) -> tuple[int | None, float]:
        """A unit's `arrives`, if it is late, and its `retreat_at`."""
        usual = self.conduct.get(side, own)
        arrives = own.arrives or usual.arrives or 0
        retreat_at = usual.retreat_at if own.retreat_at is None else own.retreat_at
        return (arrives if arrives > self.first_turn else None), retreat_at or 0.0

    def _check_position(self, keys: UnitKeys, blueprint: Blueprint, place: str) -> None:
        assert keys.at is not None
        sea, at = self.sea, f"[{keys.at[0]:g}, {keys.at[1]:g}]"
        if sea.edge_crossed(keys.at):
            self.reader.error(place, f"{at} is off the table: {sea.extent}")
        elif piece := sea.scenery_at(keys.at, blueprint.type.layer):
            self.reader.error(place, f"{at} is inside the scenery {piece.name!r}")
        elif keys.count > 1:
            self.reader.warn(place, f"all {keys.count} units start on the one point {at}")

    def _place(self, side: str | None, fleet: list[_Entry]) -> list[Placement]:
        loose = sum(len(entry.names) for entry in fleet if entry.keys.at is None)
        found = berths(loose, side, self.edges, self.sea) if loose else []
        if found is None:
            self.reader.error(_units_key(side), "scenery leaves no room to deploy. Give units `at`")
            return []
        free, placements = iter(found), []
        for entry in fleet:
            keys, script = entry.keys, self._script(entry)
            conduct = self._conduct(side, keys.tidewar)
            for name in entry.names:
                at, heading, scatter = (
                    next(free)
                    if keys.at is None
                    else (keys.at, facing(keys.at, side, self.edges, self.sea), 0.0)
                )
                given = keys.heading is not None
                heading = heading if keys.heading is None else keys.heading % 360
                placements.append(
                    Placement(
                        name, side, entry.blueprint, at, heading, scatter, script, given, *conduct
                    )
                )
        return placements

    def _script(self, entry: _Entry) -> tuple[tuple[Order, ...], ...]:
        kinds = [rule.kind for rule in self.rules.orders.open_to(entry.blueprint.type)]
        turns = []
        for turn, text in enumerate(entry.keys.orders, 1):
            try:
                turns.append(tuple(self._respelt(each) for each in parse_orders(text, kinds)))
            except InputError as error:
                self.reader.error(f"{entry.place}.orders.{turn}", str(error))
        return tuple(turns)

    def _respelt(self, order: Any) -> Order:
        """The order with its units' names spelt as the scenario spells them."""
        types = self.rules.types
        for key, target in units_named(order).items():
            if (wanted := fold(target)) in self.names:
                order = replace(order, **{key: self.names[wanted]})
                continue
            summoned = [name.rpartition(".")[2] for name in types if types[name].type.summoned]
            if not match(re.sub(r"_\d+$", "", wanted), summoned):
                raise InputError(unknown("unit", target, [*self.names.values(), *summoned]))
        return order  # type: ignore[no-any-return]


def _units_key(side: str | None) -> str:
    return "sea.units" if side is None else f"sides.{side}.units"
