"""A saved game is a record: the game's event log so far, and who plays it."""

import os
import shlex
from collections.abc import Sequence

from tidewar.base.outputs import FilePath, check_outputs
from tidewar.engine.history.history import History
from tidewar.records.answers import reseeds
from tidewar.records.files import write_lines
from tidewar.records.format import Head
from tidewar.records.log import EventLog


def save(
    path: FilePath,
    log: EventLog,
    history: History,
    sides: tuple[str, ...],
    delegated: Sequence[tuple[str, str, str]] = (),
) -> None:
    origin = log.scenario.origin
    check_outputs([], [file for file in origin.files if file.suffix == ".toml"], record=path)
    plugins = origin.plugin_arguments()
    head = log.head.written() | {
        "players": sides,
        "delegated": tuple(map(tuple, delegated)),
        "reseeds": reseeds(history),
        "command": shlex.join(["tidewar", "replay", os.fspath(path), "--verify", *plugins]),
    }
    write_lines(path, Head.model_validate(head), log.entries, log.foot)
