"""Watches a battle, and writes down each event with what it changed."""

import json
import platform
from collections.abc import Iterable, Iterator
from importlib import metadata
from typing import Any

from tidewar._version import __version__
from tidewar.base.arguments import choose_seed, whole_number
from tidewar.base.errors import BattleError, InputError
from tidewar.engine.battle import Battle
from tidewar.engine.decisions.answers import Answer
from tidewar.engine.ecs.units import Unit
from tidewar.engine.events.standard import (
    BattleBegan,
    BattleEnded,
    Event,
    HitLanded,
    Moved,
    Spawned,
    TurnBegan,
)
from tidewar.engine.result import Result
from tidewar.records import looks
from tidewar.records.format import FORMAT, SIGNATURE, Ending, Entry, Foot, Head, UnitState
from tidewar.records.json_data import attributes, plain, strings, text
from tidewar.scenario.scenario import Scenario

LIBRARIES = ("esper", "pluggy", "pydantic", "shapely")

_TRAITS = tuple(key for key in UnitState.model_fields if key not in ("type", "sheet"))

Draft = dict[str, Any]


class Recorder:
    """Plays one battle. Whatever stops it, `entries` holds all that happened until then.

    It looks only at the units that an event names, and at all of them once a turn. Rules announce
    some things just before they do them, so an entry stays a draft until the next event.
    """

    def __init__(self, scenario: Scenario, seed: int | None, battle: int) -> None:
        if not isinstance(scenario, Scenario):
            raise InputError(f"expected a scenario from load_scenario, not {scenario!r}")
        self.head = _head(scenario, choose_seed(seed), whole_number("battle", battle))
        self.entries: list[Entry] = []
        self.foot = Foot()
        self.result: Result | None = None
        self._scenario = scenario
        self._draft: Draft = {}
        self._seen: dict[str, dict[str, Any]] = {}
        self._in_play: dict[str, None] = {}
        self._types: set[str] = set()
        self._conditions: dict[str, object] = {}

    def play(self) -> None:
        """Play to the end."""
        for _ in self.turns():
            pass

    def turns(self) -> Iterator[None]:
        """Play, pausing after each turn."""
        head = self.head
        try:
            with Battle(self._scenario, head.seed, head.battle, observer=self._observe) as battle:
                while battle.result is None:
                    battle.play_turn()
                    yield
                self.result = battle.result
                self.foot = Foot(result=Ending.model_validate(battle.result, from_attributes=True))
        except BattleError as error:
            self.foot = Foot(failure=text(error))
            raise
        finally:
            self._settle()

    def _observe(self, battle: Battle, event: Event) -> None:
        draft = _describe(event, battle.turn)
        if isinstance(event, BattleBegan):
            arrivals = [placement.name for placement in battle.scenario.units]
        else:
            arrivals = [event.unit] if isinstance(event, Spawned) else []
        for name in arrivals:
            self._seen[name], self._in_play[name] = {}, None
        named = draft["about"] = self._named_in(draft)
        if self._draft:
            self._look(battle, self._left_over(event, named), self._draft)
            if isinstance(event, TurnBegan):
                self._note_conditions(battle, self._draft)
        self._settle()
        self._look(battle, [*arrivals, *named], draft)
        self._note_conditions(battle, draft)
        self._draft = draft

    def _named_in(self, draft: Draft) -> list[str]:
        marked = [
            getattr(m, key, "") for m in draft["marks"] for key in ("unit", "source", "target")
        ]
        named = [name for name in (*strings(draft["data"]), *marked) if name in self._seen]
        return list(dict.fromkeys(named))

    def _left_over(self, event: Event, named: list[str]) -> list[str]:
        """The units whose changes since the last event are that event's doing, not this one's."""
        if isinstance(event, TurnBegan | BattleEnded):
            return list(dict.fromkeys([*self._in_play, *self._draft["about"]]))
        left = [name for name in self._draft["about"] if name not in named]
        if self._draft["event"] == HitLanded.__name__ and len(named) > 1:
            left += [name for name in named if name == self._draft["data"].get("target")]
        return left

    def _look(self, battle: Battle, names: Iterable[str], draft: Draft) -> None:
        for name in dict.fromkeys(names):
            unit = battle[name]
            now, before = _state(unit), self._seen[name]
            if now == before:
                continue
            self._seen[name] = now
            change = {key: now[key] for key in now if key not in before or now[key] != before[key]}
            earlier = draft["units"].setdefault(name, {})
            if "sheet" in change and "sheet" not in earlier:
                old = dict(enumerate(before.get("sheet", ())))
                change["sheet"] = [
                    None if old.get(i) == p else p for i, p in enumerate(now["sheet"])
                ]
            earlier.update(change)
            if not unit.on_table:
                self._in_play.pop(name, None)
            if now["type"] not in self._types:
                self._types.add(now["type"])
                if shape := looks.shape(unit):
                    draft["shapes"][now["type"]] = shape

    def _note_conditions(self, battle: Battle, draft: Draft) -> None:
        if battle.conditions != self._conditions:
            self._conditions = dict(battle.conditions)
            pairs = battle.conditions.items()
            draft["conditions"] = {text(name): looks.condition(each) for name, each in pairs}

    def _settle(self) -> None:
        draft, self._draft = self._draft, {}
        if draft:
            kept = {key: v for key, v in draft.items() if v or key in ("turn", "conditions")}
            self.entries.append(Entry.model_validate(kept))


def _describe(event: Event, turn: int) -> Draft:
    data = {
        key: plain(value)
        for key, value in {
            key: value for key, value in attributes(event).items() if not isinstance(value, Answer)
        }.items()
        if key != "rule"
    }
    line, marks = looks.told(event, data)
    return {
        "event": type(event).__name__,
        "turn": turn,
        "rule": text(getattr(event, "rule", "") or ""),
        "text": line,
        "data": data,
        "via": data["path"][1:-1] if isinstance(event, Moved) else (),
        "marks": marks,
        "units": {},
        "shapes": {},
    }


def _state(unit: Unit) -> dict[str, Any]:
    traits: dict[str, Any] = plain({key: getattr(unit, key) for key in _TRAITS})
    return traits | {"type": unit.blueprint.name, "sheet": looks.sheet(unit)}


def _head(scenario: Scenario, seed: int, battle: int) -> Head:
    sea, plugins = scenario.sea, scenario.plugins
    versions = {"tidewar": __version__, "python": platform.python_version()}
    return Head.model_validate(
        {
            "tidewar": SIGNATURE,
            "format": FORMAT,
            "title": text(scenario.name),
            "seed": seed,
            "battle": battle,
            "command": text(scenario.replay_command(seed, battle)),
            "versions": versions | {name: metadata.version(name) for name in LIBRARIES},
            "plugins": plugins,
            "sea": sea,
            "sides": tuple(scenario.sides.values()),
            "scenario": json.loads(json.dumps(scenario.document, default=str)),
        },
        from_attributes=True,
    )
