"""Takes up a recorded battle as a game."""

from collections.abc import Iterable

from tidewar.base.outputs import FilePath
from tidewar.game.game import Game
from tidewar.records.replaying import Replay
from tidewar.rulebook.discovery import PluginSource


def load_game(
    path: FilePath,
    turn: int | None = None,
    sides: Iterable[str] | str | None = None,
    *,
    plugins: Iterable[PluginSource] = (),
) -> Game:
    """Resume a saved game, or any record, where it stopped or at the start of `turn`.

    `sides` are by default those that it was saved with, or else all. If the rules have changed,
    it resumes from the last turn that still plays as recorded, with a warning.
    """
    replay = Replay.of_file(path, plugins, rehearse=True)
    history = replay.until(replay.resume_from(turn))
    return Game.at_end_of(history, replay.head.players if sides is None else sides)
