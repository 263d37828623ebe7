"""What the start page offers, and the game that is being played. A page names no path."""

from collections.abc import Sequence
from contextlib import suppress
from itertools import islice
from pathlib import Path
from typing import Any

from tidewar.base.errors import InputError, TidewarError
from tidewar.base.spelling import quoted
from tidewar.engine.history.history import History
from tidewar.game.game import Game
from tidewar.game.savefile import SaveFile, resume
from tidewar.present.text.terms import terms
from tidewar.records.log import EventLog
from tidewar.scenario.loading import load_scenario
from tidewar.scenario.reading.files import bundled, read_toml
from tidewar.scenario.scenario import Scenario
from tidewar.server.messages import AtStep, Json, Message, Named, NewGame, Replacing, StaleError
from tidewar.server.saves import summary
from tidewar.server.seating import new_game, with_captains
from tidewar.server.table.feed import Feed
from tidewar.server.table.live_game import LiveGame

_MOST_LISTED = 100
_MOST_SAVES = 12


class Lobby:
    """`plugins` and `overrides` come from the command line, and apply to every scenario."""

    def __init__(
        self, folder: Path, plugins: Sequence[Path] = (), overrides: dict[str, Any] | None = None
    ) -> None:
        self.folder, self.plugins, self._overrides = folder, plugins, overrides
        self.live_game: LiveGame | None = None
        self.waiting: set[object] = set()
        """A token for each message, other than one for the odds, that has yet to be answered."""

    def seated(self) -> LiveGame:
        if self.live_game is None:
            raise InputError("no game has been started")
        return self.live_game

    def listing(self, _: Message) -> Json:
        """Names and titles, by shelf."""
        saves = map(summary, islice(self._saves().values(), _MOST_LISTED))
        return {
            "game": self.live_game and self.live_game.name,
            "playing": self.live_game and self.live_game.game.scenario.name,
            "saves": list(islice(filter(None, saves), _MOST_SAVES)),
            "own": _titled(self._own()),
            "bundled": _titled(bundled()),
        }

    def scenario(self, message: Named) -> Json:
        """Who could command, and a deployment to look at, as someone on no side would see it."""
        scenario = self._load(message.name)
        rosters = scenario.rulebook.rosters
        return {
            "turns": scenario.turns,
            "rulesets": list(scenario.plugins),
            "captains": [[name, roster.description] for name, roster in rosters.items()],
            "terms": terms(scenario),
            "feed": Feed(None).since(EventLog.of(History(scenario, 0, 0), [None])),
        }

    def start(self, message: NewGame) -> Json:
        self._check(message)
        if not (people := [side for side, captain in message.captains.items() if captain is None]):
            raise InputError("choose a side for a person to command")
        scenario = with_captains(self._load(message.name), message.captains)
        game, notice = new_game(scenario, None, people)
        return self.seat(game, SaveFile(self.folder, notice=notice))

    def resume(self, message: Replacing) -> Json:
        self._check(message)
        return self.seat(*resume(_named(message.name, self._saves()), self.folder, self.plugins))

    def again(self, message: AtStep) -> Json:
        """The same scenario and sides, on new dice and in a new file."""
        live_game = self.seated()
        live_game.check(message)
        return self.seat(Game(live_game.game.scenario, None, live_game.game.sides))

    def odds(self, message: AtStep) -> Json:
        """They give way to any other message."""
        return self.seated().odds(message, lambda: bool(self.waiting))

    def seat(self, game: Game, file: SaveFile | None = None) -> Json:
        """Put a game on the table. The one before it stays in its file."""
        self.live_game = LiveGame(game, file or SaveFile(self.folder))
        return {"game": self.live_game.name}

    def _check(self, message: Replacing) -> None:
        if message.instead_of != (self.live_game and self.live_game.name):
            raise StaleError("a game has been started since that was sent, so it changed nothing")

    def _load(self, name: str) -> Scenario:
        return load_scenario(_named(name, self._own() | bundled()), self._overrides, self.plugins)

    def _own(self) -> dict[str, Path]:
        return {it.name: it for it in sorted(self.folder.glob("*.toml")) if it.is_file()}

    def _saves(self) -> dict[str, Path]:
        files = [it for it in self.folder.glob("*.jsonl") if it.is_file()]
        return {it.name: it for it in sorted(files, key=lambda it: -it.stat().st_mtime)}


def _named(name: str, files: dict[str, Path]) -> Path:
    if name not in files:
        raise InputError(f"{quoted(name)} is not one of the files on the start page")
    return files[name]


def _titled(files: dict[str, Path]) -> list[Json]:
    listed = [(name, _title_of_scenario(path)) for name, path in list(files.items())[:_MOST_LISTED]]
    return [{"name": name, "title": title} for name, title in listed if title]


def _title_of_scenario(path: Path) -> str | None:
    """A file that cannot be read is listed, so that choosing it says what is wrong."""
    with suppress(TidewarError):
        document = read_toml(path)
        return str(document.get("name", path.stem)) if {"sides", "include"} & {*document} else None
    return path.stem
