"""What the workshop does for each message. A page names a file only as it was listed."""

import os
from collections.abc import Callable
from contextlib import suppress
from functools import cached_property
from pathlib import Path

import tomli
from pydantic_core import to_jsonable_python

from tidewar.base.errors import InputError
from tidewar.base.spelling import quoted
from tidewar.game.savefile import SaveFile
from tidewar.scenario.reading.files import bundled
from tidewar.scenario.reading.includes import merge
from tidewar.server.lobby import Lobby
from tidewar.server.messages import AtStep, Json, Message, StaleError
from tidewar.server.seating import new_game
from tidewar.server.workshop import beginnings, studies
from tidewar.server.workshop.files import CHANGED, ScenarioFile, create, is_scenario
from tidewar.server.workshop.forms import forms
from tidewar.server.workshop.messages import About, Asked, Edited, Opening, Retyped, Seen
from tidewar.server.workshop.odds import OddsMaker, Run
from tidewar.server.workshop.patching import edited, patched
from tidewar.server.workshop.reading import Reading


class _Bench:
    """An open file, as it was last read. `before` is the run that its odds are compared with."""

    def __init__(self, file: ScenarioFile, lobby: Lobby) -> None:
        self.file, self._lobby = file, lobby
        self.run: Run | None = None
        self.before: Run | None = None
        self.read()

    def read(self, same_change: bool = False) -> None:
        if self.run and not same_change:
            self.before = self.run
        self.reading = Reading(self.file, self._lobby.folder.resolve(), self._lobby.plugins)
        self.run = Run(self.reading.scenario) if self.reading.scenario else None

    def refresh(self) -> None:
        self.file.refresh()
        if self.reading.version_of(self.file) != self.reading.version:
            self.read()

    def state(self) -> Json:
        reading = self.reading
        data = {"own": reading.own, "document": reading.document, "forms": forms(reading)}
        return to_jsonable_python(data, inf_nan_mode="strings", fallback=str) | {  # type: ignore[no-any-return]
            "version": reading.version,
            "text": self.file.text,
            "undo": bool(self.file.past),
            "redo": bool(self.file.future),
            "playable": bool(self.run),
            "problems": reading.mistakes(),
            "sides": list(reading.draft.sides),
            "entries": reading.entries,
            "table": reading.table(),
        }


class Workshop:
    """The files that are open, their odds, and the one study that may be running."""

    def __init__(self, lobby: Lobby) -> None:
        self._lobby, self._folder = lobby, lobby.folder.resolve()
        self._benches: dict[str, _Bench] = {}
        self.task: studies.Task | None = None

    @cached_property
    def _odds(self) -> OddsMaker:
        return OddsMaker()

    def close(self) -> None:
        if "_odds" in vars(self):
            self._odds.close()
        if self.task:
            self.task.cancel()

    def admit(self, path: Path) -> str:
        """Open a file, or a copy if it is a bundled one. Returns its name for the page."""
        if path in bundled().values():
            path = create(self._folder, path.stem, path.read_bytes())
        path = path.parent.resolve() / path.name
        if not (path.is_relative_to(self._folder) and path.resolve().is_relative_to(self._folder)):
            fix = "Start it in the file's folder, or copy the file here"
            raise InputError(f"the workshop keeps to the folder that it is started in. {fix}.")
        if (name := path.relative_to(self._folder).as_posix()) not in self._benches:
            if not is_scenario(path, self._folder):
                raise InputError(f"{name} is not a scenario: a .toml file with sides or rulesets.")
            self._odds.want(None, None)  # Its worker starts while the file is read.
            self._benches[name] = _Bench(ScenarioFile(path, self._folder), self._lobby)
        return name

    def listing(self, _: Message) -> Json:
        found = self._lobby.listing(_)
        own = [it for it in found["own"] if is_scenario(self._folder / it["name"], self._folder)]
        return {"own": own, "bundled": found["bundled"]}

    def open(self, message: Opening) -> Json:
        if message.name is None:
            return self._begin("New battle", beginnings.blank())
        if message.name in bundled():
            return {"file": self.admit(bundled()[message.name])}
        self._bench(Seen(file=message.name))
        return {"file": message.name}

    def next_battle(self, message: AtStep) -> Json:
        live_game = self._lobby.seated()
        live_game.check(message)
        return self._begin(*beginnings.next_battle(live_game.game))

    def look(self, message: Seen) -> Json:
        """The odds and the study so far, and the scenario if the page's is out of date."""
        bench, task = self._bench(message), self.task
        self._odds.want(bench.run, bench.before)
        study = task and task.asked.file == message.file and task.asked.model_dump() | task.state
        return {
            "state": None if message.version == bench.reading.version else bench.state(),
            "odds": bench.run and bench.run.odds(bench.before),
            "study": study and study | {"minutes": studies.MOST_MINUTES},
        }

    def edit(self, message: Edited) -> Json:
        return self._rewrite(message, lambda text: edited(text, message.edits), message.gesture)

    def retype(self, message: Retyped) -> Json:
        def retyped(text: str) -> str:
            lines = text.split("\n")
            return "\n".join([*lines[: message.start], *message.lines, *lines[message.stop :]])

        return self._rewrite(message, retyped, message.gesture)

    def undo(self, message: Seen) -> Json:
        return self._change(message, ScenarioFile.undo)

    def redo(self, message: Seen) -> Json:
        return self._change(message, ScenarioFile.redo)

    def sheet(self, message: About) -> Json:
        return {"table": self._bench(message).reading.specimen(message.name)}

    def play(self, message: About) -> Json:
        scenario = self._current(message).reading.playable()
        game, notice = new_game(scenario, None, [message.name])
        return self._lobby.seat(game, SaveFile(self._folder, notice=notice))

    def study(self, message: Asked) -> Json:
        scenario = self._current(message).reading.playable()
        if self.task and self.task.state["running"]:
            raise InputError("one study runs at a time. Wait for it, or cancel it")
        self.task = studies.Task(message, scenario)
        return {}

    def cancel(self, _: Seen) -> Json:
        if self.task:
            self.task.cancel()
        self.task = None
        return {}

    def apply(self, message: Seen) -> Json:
        """Write the study's answer into the file that it was found for."""
        if not (self.task and (toml := self.task.state.get("toml"))):
            raise InputError("there is no result to apply")
        if (self.task.asked.file, self.task.asked.version) != (message.file, message.version):
            raise InputError("the scenario has changed since that study. Run it again")
        own = self._current(message).reading.own or {}
        return self._rewrite(message, lambda text: patched(text, merge(own, tomli.loads(toml))))

    def result(self) -> str:
        """The last study's page."""
        if not (self.task and self.task.page):
            raise InputError("there is no result to show. Ask for it again in the workshop")
        return self.task.page

    def _begin(self, title: str, text: str) -> Json:
        return {"file": self.admit(create(self._folder, title, text.encode()))}

    def _bench(self, message: Seen) -> _Bench:
        if message.file not in self._benches:
            if message.file not in os.listdir(self._folder):
                raise InputError(f"{quoted(message.file)} is not a scenario in this folder")
            self.admit(self._folder / message.file)
        bench = self._benches[message.file]
        bench.refresh()
        return bench

    def _current(self, message: Seen) -> _Bench:
        if (bench := self._bench(message)).reading.version != message.version:
            raise StaleError(CHANGED)
        return bench

    def _rewrite(self, message: Seen, change: Callable[[str], str], gesture: str = "") -> Json:
        def save(file: ScenarioFile) -> None:
            text = change(file.text)
            if outside := self._strays(text, file.path) - self._strays(file.text, file.path):
                raise InputError(f"{quoted(min(outside))} is outside this folder, so is not saved")
            file.save(text, gesture)

        return self._change(message, save, gesture)

    def _strays(self, text: str, path: Path) -> set[str]:
        """The includes that lead out of the folder. No page may add one."""
        with suppress(ValueError, RecursionError):
            given = tomli.loads(text).get("include", [])
            names = map(str, given if isinstance(given, list) else [given])
            real = {
                it: os.path.realpath(path.parent / it.strip().replace("\\", "/")) for it in names
            }
            return {it for it in real if not Path(real[it]).is_relative_to(self._folder)}
        return set()

    def _change(self, seen: Seen, act: Callable[[ScenarioFile], None], gesture: str = "") -> Json:
        bench = self._current(seen)
        data, same_change = bench.file.data, bench.file.continues(gesture)
        act(bench.file)
        if bench.file.data != data:
            bench.read(same_change)
        return {"state": bench.state()}
