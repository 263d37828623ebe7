"""`tidewar play`."""

from pathlib import Path
from typing import Annotated

from typer import Argument, Option

import tidewar
from tidewar.base.errors import InputError
from tidewar.cli.common import Overrides, Plugins, Seed, load


def play(
    scenario: Annotated[
        str, Argument(metavar="SCENARIO", help="A scenario, or a saved game (.jsonl) to resume.")
    ],
    side: Annotated[
        list[str] | None,
        Option(metavar="NAME", help="A side to command: the first by default. Repeatable."),
    ] = None,
    turn: Annotated[
        int | None, Option(metavar="T", help="Resume a saved game from the start of this turn.")
    ] = None,
    seed: Seed = None,
    overrides: Overrides = None,
    plugins: Plugins = None,
    terminal: Annotated[bool, Option("--terminal", help="Play at a prompt.")] = False,
) -> None:
    """Command a side yourself."""
    from tidewar.game.terminal import Prompt

    with open_game(scenario, side, turn, seed, overrides, plugins) as game:
        Prompt(game).play()


def open_game(
    name: str,
    sides: list[str] | None,
    turn: int | None,
    seed: int | None,
    overrides: list[str] | None,
    plugins: list[Path] | None,
) -> "tidewar.Game":
    """A new game of a scenario, or a saved one."""
    if name.lower().endswith(".jsonl"):
        if overrides:
            raise InputError("a saved game keeps its own rules, so --set cannot change them")
        game = tidewar.load_game(name, turn, sides or None, plugins=plugins or ())
        return game if seed is None else game.fork(seed)
    if turn is not None:
        raise InputError("--turn is for a saved game, which is a .jsonl file")
    scenario = load(name, overrides, plugins)
    return tidewar.Game(scenario, seed, sides or next(iter(scenario.sides)))
