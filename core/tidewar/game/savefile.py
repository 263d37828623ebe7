"""The file that a game is kept in. It never takes the place of anything but its own last save."""

import os
import shlex
import warnings
from collections.abc import Sequence, Set
from pathlib import Path

from tidewar.base.errors import InputError, TidewarError
from tidewar.base.outputs import unused_path
from tidewar.game import saving
from tidewar.game.delegation import Delegated
from tidewar.game.game import Game
from tidewar.game.loading import load_game
from tidewar.records.files import read_lines
from tidewar.records.replaying import ResumeWarning
from tidewar.scenario.scenario import Scenario


class SaveFile:
    """A new file in `folder`, unless the game was `resumed` from one.

    `notice` is for the players to read, and `delegated` is what they had lent when it was opened.
    """

    def __init__(self, folder: Path, resumed: Path | None = None, notice: str = "") -> None:
        self.folder, self.notice, self.delegated = folder, notice, frozenset[Delegated]()
        self.path = resumed
        """None until there is something to save."""
        self.trouble = ""
        """Why the last save failed, if it did."""
        self._stamp = _stamp(resumed)

    def write(self, game: Game, delegated: Set[Delegated] = frozenset()) -> None:
        """Save the game. If another program has written the file, move on to a new one."""
        old = path = self.path
        if path is None or self._is_anothers(path):
            path = unused_path(self.folder, game.scenario.name, ".jsonl")
        try:
            self.write_as(path, game, delegated)
        except TidewarError as error:
            self.trouble = f"The game is not saved: {error} Each order will try again."
        if old and old != self.path:
            self.notice = f"Something else has changed {old.name}, so play goes on in {path.name}."

    def write_as(self, path: Path, game: Game, delegated: Set[Delegated]) -> None:
        """Save the game in this file, now and from now on."""
        if self._is_anothers(path):
            raise InputError(f"{path} exists already. Choose another name")
        saving.save(path, game.log(), game.history, game.sides, sorted(delegated))
        self.path, self._stamp, self.trouble = path, _stamp(path), ""

    def command(self, game: Game, verb: str) -> str | None:
        """The `tidewar` command line that opens this file, with the plugins that it needs."""
        assert isinstance(game.scenario, Scenario)
        plugins = game.scenario.origin.plugin_arguments()
        return shlex.join(["tidewar", verb, str(self.path), *plugins]) if self.path else None

    def _is_anothers(self, path: Path) -> bool:
        return _stamp(path) not in (self._stamp, None)


def resume(
    path: Path,
    folder: Path,
    plugins: Sequence[Path],
    turn: int | None = None,
    sides: Sequence[str] | None = None,
    seed: int | None = None,
) -> tuple[Game, SaveFile]:
    """Take up a record. Only a saved game that goes on just as it stopped keeps its file."""
    file = SaveFile(folder, path.expanduser().absolute())  # Before reading, to miss no change.
    with warnings.catch_warnings(record=True) as caught:
        warnings.simplefilter("always", ResumeWarning)
        game = load_game(path, turn, sides, plugins=plugins)
    head = read_lines(path)[0]
    notices = [str(it.message) for it in caught if issubclass(it.category, ResumeWarning)]
    notices += [
        f"A person commanded {side}. Its captain, {game.scenario.sides[side].captain}, takes over."
        for side in head.players or ()
        if side not in game.sides
    ]
    if notices or (turn, seed) != (None, None) or {*(head.players or ())} != {*game.sides}:
        kept = [f"{path.name} is kept as it is, and your orders go into a new file."]
        file = SaveFile(folder, notice=" ".join(notices and notices + kept))
    if turn is None:
        file.delegated = frozenset(Delegated(*it) for it in head.delegated if it[0] in game.sides)
    return game if seed is None else game.fork(seed), file


def _stamp(path: Path | None) -> tuple[int, int, int] | None:
    if path is None or not os.path.exists(path):
        return None
    found = path.stat()
    return found.st_ino, found.st_size, found.st_mtime_ns
