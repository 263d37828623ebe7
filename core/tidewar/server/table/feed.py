"""A game as one side may see it, in the entries that the replay page draws."""

import secrets
from contextlib import suppress
from functools import partial
from typing import Any

from tidewar.engine.battle import Battle
from tidewar.engine.decisions.secrets import may_know
from tidewar.engine.ecs.units import Unit
from tidewar.engine.events.display import SheetPart
from tidewar.engine.events.standard import Event, Moved, Spawned, Told
from tidewar.engine.history.timeline import Timeline
from tidewar.engine.setup import Setup
from tidewar.game.saving import RecordWriter
from tidewar.present.pages.replay import battle_data, entry_data
from tidewar.records.recorder import Draft, Recorder

_SENT = "title briefing options winner people sea sides neutral defaults".split()  # noqa: SIM905
"""What a page may have of a record's head. The rest gives away the seed."""

_SILENCE = Told("")


class SideRecorder(Recorder):
    """Records only what a side may know. A unit that it loses sight of leaves its table."""

    def __init__(self, side: str | None, scenario: Setup, seed: int, battle: int) -> None:
        super().__init__(scenario, seed, battle)
        self._side = side

    def pause(self) -> None:
        """Redraw every unit and close the last entry, so that the entries so far can be sent."""
        if self._draft:
            with self.battle._state.table.world:
                self._look(self.battle, list(self._in_play), self._draft)
                super()._observe(self.battle, _SILENCE)

    def _observe(self, battle: Battle, event: Event) -> None:
        super()._observe(battle, event if self._may_know(battle, event) else _SILENCE)
        view = battle.view(self._side)
        if view._hiding:
            changed = [it for it in self._in_play if view._sees(battle[it]) != self._shown(it)]
            self._look(battle, changed, self._draft)
            self._draft["about"] = [it for it in self._draft["about"] if self._seen[it]]

    def _may_know(self, battle: Battle, event: Event) -> bool:
        if isinstance(event, Moved) and (view := battle.view(self._side))._hiding:
            return self._shown(event.unit) and view._sees(battle[event.unit])
        # The recorder must learn of every new unit. `_state` withholds one that is hidden.
        return isinstance(event, Spawned) or may_know(battle, self._side, event)

    def _shown(self, name: str) -> bool:
        return bool(self._seen.get(name, {}).get("on_table"))

    def _state(self, battle: Battle, unit: Unit) -> Draft:
        if battle.view(self._side)._sees(unit):
            return super()._state(battle, unit)
        last_seen = self._seen[unit.name]
        fate = {"badge": "out of sight"} if unit.on_table else {"badge": "", "status": unit.status}
        return last_seen and last_seen | fate | {"on_table": False}

    def _sheet(self, unit: Unit) -> list[SheetPart]:
        """Another side's sheet is made from a copy with no secrets. What needs one is left out."""
        if unit.side == self._side:
            return unit.sheet()
        public, parts = unit._bare_copy(), list[SheetPart]()
        carried = unit._components().items()
        public._carry({kind: it for kind, it in carried if not getattr(kind, "secret", False)})
        for sheet in (unit.type.sheet, *(each.sheet for each in unit.blueprint.equipment)):
            with suppress(Exception):
                parts += sheet(public)
        return parts


class Feed:
    """One side's entries. They only grow, until an undo starts them afresh under a new `name`."""

    def __init__(self, side: str | None) -> None:
        self._writer = RecordWriter(partial(SideRecorder, side))
        self._recorder: Recorder | None = None
        self._entries: list[dict[str, Any]] = []
        self._read = 0
        self.name = ""

    def since(self, timeline: Timeline, name: str = "", have: int = 0) -> dict[str, Any]:
        """The entries that a page lacks, given that it already has `have` of the feed `name`."""
        recorder = self._writer.catch_up(timeline)
        assert isinstance(recorder, SideRecorder)
        if recorder is not self._recorder:
            self._recorder, self._entries, self._read = recorder, [], 0
            self.name = secrets.token_hex(4)
        recorder.pause()
        for entry in recorder.entries[self._read :]:
            if entry.text or entry.marks or entry.units or entry.conditions or not self._entries:
                self._entries.append(entry_data(entry))
        self._read = len(recorder.entries)
        start = have if name == self.name and have <= len(self._entries) else 0
        battle = battle_data(recorder.head, [], recorder.foot)
        return {
            "name": self.name,
            "start": start,
            "entries": self._entries[start:],
            "battle": {key: battle[key] for key in _SENT},
        }
