"""The file that a game is kept in. It never takes the place of anything but its own last save."""

import os
import shlex
import warnings
from collections.abc import Sequence
from pathlib import Path

from tidewar.base.errors import TidewarError
from tidewar.base.outputs import unused_path
from tidewar.game.game import Game
from tidewar.game.loading import load_game
from tidewar.records.files import read_lines
from tidewar.records.replaying import ResumeWarning
from tidewar.scenario.scenario import Scenario


class SaveFile:
    """A new file in `folder`, unless the game was `resumed` from one."""

    def __init__(self, folder: Path, resumed: Path | None = None, notice: str = "") -> None:
        self.folder, self.path, self.notice = folder, resumed, notice
        self.trouble = ""
        """Why the last save failed, if it did."""
        self._stamp = _stamp(resumed)

    def write(self, game: Game) -> None:
        """Save the game. If another program has written the file, move on to a new one."""
        if self.path is None or _stamp(self.path) not in (self._stamp, None):
            self.path = unused_path(self.folder, game.scenario.name, ".jsonl")
        try:
            game.save(self.path)
        except TidewarError as error:
            self.trouble = f"The game is not saved: {error} Each order will try again."
        else:
            self._stamp, self.trouble = _stamp(self.path), ""

    def command(self, game: Game, verb: str) -> str:
        """The `tidewar` command line that opens this file, with the plugins that it needs."""
        assert isinstance(game.scenario, Scenario)
        plugins = game.scenario.origin.plugin_arguments()
        return shlex.join(["tidewar", verb, str(self.path), *plugins])


def resume(
    path: Path,
    folder: Path,
    plugins: Sequence[Path],
    turn: int | None = None,
    sides: Sequence[str] | None = None,
    seed: int | None = None,
) -> tuple[Game, SaveFile]:
    """Take up a record. Only a saved game that goes on just as it stopped keeps its file."""
    with warnings.catch_warnings(record=True) as caught:
        warnings.simplefilter("always", ResumeWarning)
        game = load_game(path, turn, sides, plugins=plugins)
    notice = " ".join(str(it.message) for it in caught if it.category is ResumeWarning)
    if turn is None and seed is None and not notice and read_lines(path)[0].players == game.sides:
        return game, SaveFile(folder, path.expanduser().absolute())
    return game if seed is None else game.fork(seed), SaveFile(folder, notice=notice)


def _stamp(path: Path | None) -> tuple[int, int, int] | None:
    if path is None or not os.path.exists(path):
        return None
    found = path.stat()
    return found.st_ino, found.st_size, found.st_mtime_ns
