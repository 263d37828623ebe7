"""Watches a battle, and writes down each event with what it changed."""

from collections import defaultdict
from collections.abc import Iterable
from copy import copy
from itertools import repeat
from operator import attrgetter
from typing import Any

from tidewar.base.attributes import attributes
from tidewar.engine import control
from tidewar.engine.battle import Battle
from tidewar.engine.decisions.answers import Answer
from tidewar.engine.ecs.types import BODIES
from tidewar.engine.ecs.units import Unit
from tidewar.engine.events.about import units_about
from tidewar.engine.events.display import SheetPart
from tidewar.engine.events.standard import (
    Announced,
    BattleBegan,
    BattleEnded,
    Decided,
    Event,
    HitLanded,
    Moved,
    Spawned,
    Told,
    TurnBegan,
)
from tidewar.records import display
from tidewar.records.answers import written
from tidewar.records.format import Entry
from tidewar.records.json_data import plain, text

_TRAITS = (
    *("side", "kind", "layer", "length", "beam", "at", "heading"),
    *("status", "on_table", "strength", "damage_taken"),
)
_traits_of = attrgetter(*_TRAITS)

Draft = dict[str, Any]
Mark = tuple[int, dict[str, Any]]
"""How many entries a recorder had, and all else that it held."""


class Recorder:
    """Turns a battle's events into entries.

    It redraws the units that an event is about, and all of them once a turn. Rules announce
    some things just before they do them, so an entry stays a draft until the next event.
    """

    def __init__(self) -> None:
        self.entries: list[Entry] = []
        self._draft: Draft = {}
        self._held: list[str] = []
        self._struck: str | None = None
        self._seen: dict[str, dict[str, Any]] = {}
        self._in_play: dict[str, None] = {}
        self._types: set[str] = set()
        self._conditions: dict[str, object] = {}
        self._sheets: defaultdict[str, display.Sheet] = defaultdict(display.Sheet)
        self._traits: dict[str, tuple[tuple[object, ...], dict[str, Any]]] = {}

    def so_far(self) -> list[Entry]:
        """The entries until now. The next event may still add changes to the last."""
        return [*self.entries, *self._drafted()]

    def mark(self) -> Mark:
        """A point to `rewind` to."""
        return len(self.entries), _copied(vars(self))

    def rewind(self, mark: Mark) -> None:
        self.entries = self.entries[: mark[0]]
        vars(self).update(_copied(mark[1]))

    def observe(self, battle: Battle, event: Event, described: Draft) -> None:
        """`described` is what `describe` has made of the event for all of a log's recorders."""
        draft: Draft = described | {"units": {}, "shapes": {}, "sheets": {}}
        if isinstance(event, BattleBegan):
            arrivals = [
                name
                for name, it in control.every_unit(battle).items()
                if it.on_table or it.kind in BODIES
            ]
        else:
            arrivals = [event.unit] if isinstance(event, Spawned) else []
        for name in arrivals:
            self._seen[name], self._in_play[name] = {}, None
        named = draft["about"] = [name for name in draft["about"] if name in self._seen]
        if isinstance(event, Spawned) and self._draft:
            # Whatever launched it has changed already, and is about to be named.
            self._held += self._draft["about"]
        elif self._draft:
            self._look(battle, self._left_over(event, named), self._draft)
            if isinstance(event, TurnBegan):
                self._note_conditions(battle, self._draft)
        self._settle()
        self._look(battle, [*arrivals, *named], draft)
        self._note_conditions(battle, draft)
        self._draft = draft
        self._struck = event.target if isinstance(event, HitLanded) else None

    def _left_over(self, event: Event, named: list[str]) -> list[str]:
        """The units whose latest changes belong in the previous event's entry, not this one's."""
        recent, self._held = [*self._held, *self._draft["about"]], []
        if isinstance(event, TurnBegan | BattleEnded):
            return [*self._in_play, *recent]
        left = [name for name in recent if name not in named]
        if len(named) > 1:
            left += [name for name in named if name == self._struck]
        return left

    def _look(self, battle: Battle, names: Iterable[str], draft: Draft) -> None:
        for name in dict.fromkeys(names):
            unit = battle[name]
            now, before = self._state(battle, unit), self._seen[name]
            if now == before:
                continue
            self._seen[name] = now
            change = {key: now[key] for key in now if key not in before or now[key] != before[key]}
            earlier = draft["units"].setdefault(name, {})
            if "sheet" in change and "sheet" not in earlier:
                # A long sheet may change twice in one entry, which holds the sum.
                old = draft["sheets"].setdefault(name, before.get("sheet", ()))
                earlier.pop("parts", None)
                earlier.pop("items", None)
                sheet = change.pop("sheet")
                change |= display.sheet_change(old, sheet)
            earlier.update(change)
            if unit.on_table:
                self._in_play[name] = None
            else:
                self._in_play.pop(name, None)
            if now["type"] not in self._types:
                self._types.add(now["type"])
                if shape := display.shape(battle, unit):
                    draft["shapes"][now["type"]] = shape

    def _state(self, battle: Battle, unit: Unit) -> dict[str, Any]:
        given = _traits_of(unit)
        before, traits = self._traits.get(unit.name) or (repeat(object()), {})
        each = zip(_TRAITS, before, given, strict=False)
        traits = traits | {key: plain(new) for key, old, new in each if new is not old}
        self._traits[unit.name] = given, traits
        return traits | {
            "badge": display.badge(battle, unit),
            "type": unit.blueprint.name,
            "sheet": self._sheets[unit.name].draw(unit, self._sheet),
        }

    def _sheet(self, unit: Unit) -> list[SheetPart]:
        return unit.sheet()

    def _note_conditions(self, battle: Battle, draft: Draft) -> None:
        if battle.conditions != self._conditions:
            self._conditions = dict(battle.conditions)
            pairs = battle.conditions.items()
            draft["conditions"] = {text(name): display.condition(each) for name, each in pairs}

    def _settle(self) -> None:
        self.entries += self._drafted()
        self._draft = {}

    def _drafted(self) -> list[Entry]:
        kept = {key: it for key, it in self._draft.items() if it or key in ("turn", "conditions")}
        return [Entry.model_validate(kept)] if kept else []


def _copied(held: dict[str, Any]) -> dict[str, Any]:
    """Only the draft is changed in depth. What is seen of a unit is replaced whole."""
    shallow = {name: copy(value) for name, value in held.items() if name != "entries"}
    draft = {key: copy(value) for key, value in held["_draft"].items()}
    if draft:
        draft["units"] = {name: dict(change) for name, change in draft["units"].items()}
    return shallow | {"_draft": draft}


def describe(event: Event, battle: Battle) -> Draft:
    """What an entry says of the event itself, which is the same for all who may know of it."""
    fields = attributes(event)
    answer = fields.pop("answer") if isinstance(event, Decided) else None
    data = {key: plain(value) for key, value in fields.items() if key != "rule"}
    line, marks = display.told(event, data)
    return {
        "event": (Told if isinstance(event, Announced) else type(event)).__name__,
        "turn": battle.turn,
        "rule": text(getattr(event, "rule", "") or ""),
        "text": line,
        "data": data,
        "via": data["path"][1:-1] if isinstance(event, Moved) else (),
        "marks": marks,
        "about": [unit.name for unit in units_about(event, control.every_unit(battle))],
        "answer": written(answer, battle.scenario) if isinstance(answer, Answer) else None,
    }
