"""`tidewar play`."""

from pathlib import Path
from threading import Thread
from typing import TYPE_CHECKING, Annotated

from typer import Argument, Option

import tidewar
from tidewar.base.errors import InputError
from tidewar.cli.common import Overrides, Plugins, Seed, load, note

if TYPE_CHECKING:
    from tidewar.game.savefile import SaveFile
    from tidewar.server.lobby import Lobby

Port = Annotated[
    int, Option(metavar="P", min=0, max=65535, help="The port to listen on. 0 is any free one.")
]
NoBrowser = Annotated[bool, Option("--no-browser", help="Print the address, and open nothing.")]


def play(
    scenario: Annotated[
        str | None,
        Argument(
            metavar="SCENARIO",
            help="A scenario, or a saved game (.jsonl) to resume. Without one, choose on a page.",
        ),
    ] = None,
    side: Annotated[
        list[str] | None,
        Option(metavar="NAME", help="A side to command: the first by default. Repeatable."),
    ] = None,
    turn: Annotated[
        int | None, Option(metavar="T", help="Branch from the start of this turn of a saved game.")
    ] = None,
    seed: Seed = None,
    overrides: Overrides = None,
    plugins: Plugins = None,
    port: Port = 0,
    no_browser: NoBrowser = False,
    terminal: Annotated[bool, Option("--terminal", help="Play at a prompt instead.")] = False,
) -> None:
    """Command a side yourself, in a browser."""
    from tidewar.game.hot_seat import HotSeat
    from tidewar.game.terminal import Prompt
    from tidewar.scenario.reading.overrides import parse_settings
    from tidewar.server.lobby import Lobby

    asked = {"--terminal": terminal or None, "--side": side or None, "--turn": turn, "--seed": seed}
    if scenario is None and (flags := [flag for flag, it in asked.items() if it is not None]):
        raise InputError(f"{flags[0]} needs a scenario or a saved game, as in: tidewar play mixed")
    opened = None if scenario is None else _open(scenario, side, turn, seed, overrides, plugins)
    if opened and opened[1].notice:
        note(f"warning: {opened[1].notice}")
    if opened and terminal:
        with opened[0]:
            Prompt(HotSeat(*opened)).play()
        return
    lobby = Lobby(Path.cwd(), plugins or (), None if opened else parse_settings(overrides or ()))
    _serve(lobby, opened, port, not no_browser)


def _open(
    name: str,
    sides: list[str] | None,
    turn: int | None,
    seed: int | None,
    overrides: list[str] | None,
    plugins: list[Path] | None,
) -> tuple["tidewar.Game", "SaveFile"]:
    """A new game of a scenario, or a saved one."""
    from tidewar.game.savefile import SaveFile, resume
    from tidewar.records.replaying import names_a_record
    from tidewar.server.seating import new_game

    if names_a_record(name):
        if overrides:
            raise InputError("a saved game keeps its own rules, so --set cannot change them")
        return resume(Path(name), Path.cwd(), plugins or (), turn, sides or None, seed)
    if turn is not None:
        raise InputError("--turn is for a saved game, which is a .jsonl file")
    scenario = load(name, overrides, plugins)
    game, notice = new_game(scenario, seed, sides or list(scenario.sides)[:1])
    return game, SaveFile(Path.cwd(), notice=notice)


def announce(address: str, browse: bool) -> None:
    """Print a server's address, and perhaps open it."""
    import webbrowser

    print(address, flush=True)
    if browse:  # A browser that runs in the terminal does not return.
        Thread(target=webbrowser.open, args=[address], daemon=True).start()


def _serve(
    lobby: "Lobby", opened: tuple["tidewar.Game", "SaveFile"] | None, port: int, browse: bool
) -> None:
    from tidewar.server.serving import Server

    server = Server(lobby, port)
    if opened:
        lobby.seat(*opened)
    note("Play at this address. Every order is saved, so Ctrl-C loses nothing.")
    announce(server.address, browse)
    try:
        server.run()
    finally:
        if (live_game := lobby.live_game) and (live_game.file.trouble or live_game.file.path):
            note(live_game.file.trouble or f"The game is in {live_game.file.path}")
