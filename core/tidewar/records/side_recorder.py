"""A battle's entries as one side may know them."""

from tidewar.engine import control
from tidewar.engine.battle import Battle
from tidewar.engine.decisions.fog import known_to
from tidewar.engine.decisions.secrets import is_known_lost, may_know
from tidewar.engine.ecs.units import Unit
from tidewar.engine.events.about import units_about
from tidewar.engine.events.display import SheetPart
from tidewar.engine.events.standard import Event, Moved, Spawned, Told
from tidewar.records import display
from tidewar.records.recorder import Draft, Recorder, describe

_SILENCE = Told("")


class SideRecorder(Recorder):
    """Records only what a side may know. A unit that it loses sight of leaves its table."""

    def __init__(self, side: str | None) -> None:
        super().__init__()
        self._side = side

    def pause(self, battle: Battle) -> None:
        """Redraw every unit and close the last entry, so that the entries so far can be sent."""
        if self._draft:
            with battle.entered():
                self._look(battle, list(self._in_play), self._draft)
                super().observe(battle, _SILENCE, describe(_SILENCE, battle))

    def observe(self, battle: Battle, event: Event, described: Draft) -> None:
        if self._may_know(battle, event):
            super().observe(battle, event, described)
        elif self._draft:
            # No entry, since even a blank one would tell. What shows of it joins the last.
            if isinstance(event, Spawned):
                self._seen[event.unit], self._in_play[event.unit] = {}, None
            about = units_about(event, control.every_unit(battle))
            self._held += [it.name for it in about if self._shown(it.name)]
        if control.hides_units(battle):
            changed = [it for it in self._in_play if self._sees(battle, it) != self._shown(it)]
            self._look(battle, changed, self._draft)
            self._draft["about"] = [it for it in self._draft["about"] if self._seen[it]]

    def _may_know(self, battle: Battle, event: Event) -> bool:
        if isinstance(event, Moved) and control.hides_units(battle):
            return self._shown(event.unit) and self._sees(battle, event.unit)
        return may_know(battle, self._side, event)

    def _sees(self, battle: Battle, name: str) -> bool:
        return not control.is_hidden(battle, self._side, battle[name])

    def _shown(self, name: str) -> bool:
        return bool(self._seen.get(name, {}).get("on_table"))

    def _state(self, battle: Battle, unit: Unit) -> Draft:
        if self._sees(battle, unit.name):
            state = super()._state(battle, unit)
            if state["badge"] and battle.scenario.objectives:
                with known_to(battle, self._side):
                    state["badge"] = display.badge(battle, unit)
            return state
        last_seen = self._seen[unit.name]
        lost = is_known_lost(battle, unit)
        fate = {"badge": "", "status": unit.status} if lost else {"badge": "out of sight"}
        return last_seen and last_seen | fate | {"on_table": False}

    def _sheet(self, unit: Unit) -> list[SheetPart]:
        return control.sheet_for(self._side, unit)
