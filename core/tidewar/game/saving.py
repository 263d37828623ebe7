"""A saved game is a record: of the game's journal, played again with a recorder watching."""

import os
import shlex
import threading
import weakref
from collections.abc import Callable
from contextlib import suppress

from tidewar.base.errors import BattleError
from tidewar.base.outputs import FilePath, check_outputs
from tidewar.engine.history.timeline import Timeline
from tidewar.engine.setup import Setup
from tidewar.records.answers import reseeds
from tidewar.records.files import write_lines
from tidewar.records.format import Head
from tidewar.records.recorder import Recorder


class RecordWriter:
    """Keeps a game's record. It plays only what is new, so it can save after every order."""

    def __init__(self, make: Callable[[Setup, int, int], Recorder] = Recorder) -> None:
        self._make = make
        self._recorder: Recorder | None = None
        self._thread = threading.current_thread()
        self._release: weakref.finalize[[], RecordWriter] | None = None

    def catch_up(self, timeline: Timeline) -> Recorder:
        """A recorder that has seen all of the timeline."""
        recorder, journal = self._recorder, timeline.journal
        if (
            recorder is None
            or self._thread is not threading.current_thread()
            or recorder.journal != journal[: len(recorder.journal)]
        ):
            self.close()
            recorder = self._make(timeline.scenario, timeline.seed, timeline.number)
            self._thread, self._release = (
                threading.current_thread(),
                weakref.finalize(self, recorder.close),
            )
        self._recorder = None  # One that is interrupted cannot go on.
        recorder.journal += journal[len(recorder.journal) :]
        with suppress(BattleError):  # It is in the recorder's foot.
            recorder.follow()
        self._recorder = recorder
        return recorder

    def save(self, path: FilePath, timeline: Timeline, sides: tuple[str, ...]) -> None:
        recorder = self.catch_up(timeline)
        origin = recorder.scenario.origin
        check_outputs([], [file for file in origin.files if file.suffix == ".toml"], record=path)
        plugins = origin.plugin_arguments()
        head = recorder.head.written() | {
            "players": sides,
            "reseeds": reseeds(timeline.journal),
            "command": shlex.join(["tidewar", "replay", os.fspath(path), "--verify", *plugins]),
        }
        write_lines(path, Head.model_validate(head), recorder.so_far(), recorder.foot)

    def close(self) -> None:
        """Release the recorder's battle. The next save plays from the start."""
        if self._release:
            self._release()
        self._recorder = None
