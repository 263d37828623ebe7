"""What a review notes of a battle as it is played, beyond its result."""

import sys
from collections import Counter
from collections.abc import Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any
from zlib import crc32

from tidewar.base.errors import BattleError, ForkError
from tidewar.base.spelling import in_words
from tidewar.engine import control
from tidewar.engine.battle import Battle
from tidewar.engine.ecs.types import BODIES
from tidewar.engine.events.standard import Decided, Event, HitLanded, Retired
from tidewar.engine.result import Result
from tidewar.engine.tables import Lookup
from tidewar.scenario.restrictions import OrderGroup, order_groups
from tidewar.scenario.scenario import Scenario
from tidewar.studies.jobs import Job

REMATCH_TURNS = (1, 2, 3, 5, 8, 12, 18, 27)
"""After these turns, a copy of the battle is played out on fresh dice."""


@dataclass(slots=True)
class Notes:
    """One battle. Turns are counted from the first that was played.

    `orders` counts by side and group of orders, and `hits` by weapon and whom it hit: a `foe`,
    `friend` or `neutral`. `rematches` has the winner of each copy. It was an `accident` if the
    winner caused none of the last turn's losses. `met` has the rules and table rows that came up.
    """

    orders: Counter[tuple[str | None, str]] = field(default_factory=Counter)
    hits: Counter[tuple[str, str]] = field(default_factory=Counter)
    hitters: set[str] = field(default_factory=set)
    turns: int = 0
    first_blow: int | None = None
    accident: bool = False
    rematches: dict[int, str | None] = field(default_factory=dict)
    met: set[tuple[str, str]] = field(default_factory=set)


@dataclass(frozen=True, eq=False, kw_only=True)
class WatchedJob(Job):
    """Takes notes of each scenario's first `watched` battles, and has rematches of fewer."""

    watched: int
    rematched: int = 0

    def locate(self, place: int) -> tuple[Scenario, int]:
        battle, which = divmod(place, len(self.scenarios))
        return (self._with_noted_tables if self.rematched else self.scenarios)[which], battle

    def play_out(self, battle: Battle) -> tuple[Result, Notes | None]:
        if battle.number >= self.watched:
            return battle.play(), None
        notes, damage, kinds = Notes(), _damage(battle), set[type]()
        while battle.result is None:
            events = battle.play_turn()
            notes.turns += 1
            kinds.update(map(type, events))
            self._note(battle, events, notes)
            if not notes.first_blow and (notes.hits or _damage(battle) > damage):
                notes.first_blow = notes.turns
            if battle.number < self.rematched and notes.turns in REMATCH_TURNS and not battle.over:
                seed = crc32(f"{battle.seed}/{battle.number}/{notes.turns}".encode())
                with suppress(ForkError, BattleError):
                    notes.rematches[notes.turns] = (copy := battle.fork(seed)).play().winner
                    control.release(copy)
        notes.accident = _by_accident(battle, events, battle.result.winner)
        bases = {base for kind in kinds for base in kind.mro()}
        notes.met = {(battle.scenario.author(it) or "", it.__name__) for it in bases}
        notes.met |= self._rows_met
        return battle.result, notes

    def _note(self, battle: Battle, events: list[Event], notes: Notes) -> None:
        for event in events:
            if isinstance(event, Decided) and event.answer:
                for order in event.answer.orders:
                    for name, group in self._groups.get(type(order), ()):
                        notes.orders[battle[event.unit].side, name] += group.holds(order)
            elif isinstance(event, HitLanded) and battle[event.target].kind in BODIES:
                source = battle[event.source].side if event.source else None
                if source is not None:
                    side = battle[event.target].side
                    whom = "neutral" if side is None else "friend" if side == source else "foe"
                    notes.hits[event.weapon or "attack", whom] += 1
                    notes.hitters.update([event.source or ""] * (whom != "friend"))

    @cached_property
    def _groups(self) -> dict[type, list[tuple[str, OrderGroup]]]:
        found: dict[type, list[tuple[str, OrderGroup]]] = {}
        for name, group in order_groups(self.scenarios[0].rulebook).items():
            found.setdefault(group.kind, []).append((name, group))
        return found

    @cached_property
    def _rows_met(self) -> set[tuple[str, str]]:
        """In any battle of this process so far, since a rule may remember what it looked up."""
        return set()

    @cached_property
    def _with_noted_tables(self) -> tuple[Scenario, ...]:
        (scenario,) = self.scenarios
        tables = {
            name: _NotedTable(it.description, it.die, it.bands, it.effects, name, self._rows_met)
            for name, it in scenario.rules.tables.items()
        }
        return (replace(scenario, rules=replace(scenario.rules, tables=tables)),)


@dataclass(frozen=True)
class _NotedTable(Lookup[Any]):
    name: str = ""
    met: set[tuple[str, str]] = field(default_factory=set, compare=False)

    def __getitem__(self, score: int) -> Any:
        band = next((it for it in self.bands if score <= it.high), self.bands[-1])
        self.met.add((self.name, band.key))
        return band.row


def _damage(battle: Battle) -> int:
    """It shows the first blow under rules that deal no `Hit`."""
    return sum(battle[it.name].damage_taken for it in battle.scenario.units)


def _by_accident(battle: Battle, events: list[Event], winner: str | None) -> bool:
    """Whether each loss of the last turn was a rival that left the table, or fell to others."""
    struck: dict[str, set[str | None]] = {}
    causes = []
    for event in events:
        if isinstance(event, HitLanded):
            side = battle[event.source].side if event.source else None
            struck.setdefault(event.target, set()).add(side)
        elif isinstance(event, Retired) and event.status != "escaped":
            unit = battle[event.unit]
            if unit.kind in BODIES and unit.side != winner:
                withdrew = event.status == "withdrawn" and unit.side is not None
                causes.append(withdrew or winner not in struck.get(event.unit, {winner}))
    return winner is not None and bool(causes) and all(causes)


def never_met(scenario: Scenario, met: set[tuple[str, str]]) -> Mapping[str, tuple[str, ...]]:
    """By plugin, the kinds of event that never happened, and by table, the rows never read."""
    found: dict[str, list[str]] = {}
    for kind in sorted(set(_events(Event)), key=lambda kind: kind.__name__):
        if (plugin := scenario.author(kind)) and (plugin, kind.__name__) not in met:
            named: object = kind.rule  # Not text, if it is a field.
            rule = f" ({named})" if isinstance(named, str) and named else ""
            found.setdefault(f"{plugin} rules", []).append(in_words(kind.__name__).lower() + rule)
    for name, table in scenario.rules.tables.items():
        rows = [band.key for band in table.bands if (name, band.key) not in met]
        if rows and (table.die or len(rows) < len(table.bands)):
            found[f"{name} rows"] = rows if len(rows) < len(table.bands) else ["all"]
    ranked = sorted(found.items(), key=lambda pair: (pair[0].endswith("rows"), pair[0]))
    return {name: tuple(dict.fromkeys(each)) for name, each in ranked}


def _events(base: type[Event]) -> Iterator[type[Event]]:
    """The subclasses that their modules hold now. A reloaded plugin leaves others behind."""
    for kind in base.__subclasses__():
        if getattr(sys.modules.get(kind.__module__), kind.__name__, None) is kind:
            yield kind
        yield from _events(kind)
