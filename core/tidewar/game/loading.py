"""Takes up a recorded battle as a game."""

from collections.abc import Iterable, Iterator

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
    it resumes from the last turn that still plays as recorded, with a warning. It also warns
    if the file is cut off, or a plugin has changed at all.
    """
    replay = Replay.of_file(path, plugins, rehearse=True)
    history = replay.until(replay.resume_from(turn, _notices(replay)))
    return Game.at_end_of(history, replay.head.players if sides is None else sides)


def _notices(replay: Replay) -> Iterator[str]:
    if replay.foot.cut_off:
        yield f"{replay.source} is cut off, so its latest orders may be lost."
    if changed := replay.changed_plugins():
        yield f"The rules' code has changed since {replay.source} was saved: {'; '.join(changed)}."
