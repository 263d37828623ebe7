"""The pages that the server sends. They fetch the game itself by message."""

from tidewar.base.errors import InputError
from tidewar.present.pages.page import render
from tidewar.present.pages.replay import STYLES, TABLE_SCRIPTS, replay_page
from tidewar.present.text.terms import terms
from tidewar.scenario.options import changed_options
from tidewar.scenario.scenario import Scenario
from tidewar.server.lobby import Lobby

_STYLES = (*STYLES, "play/play.css")
_SCRIPTS = (*TABLE_SCRIPTS, "play/server.js", "workshop/entrance.js")
_TABLE = ("overlay", "aiming", "board", "sliders", "orders", "odds", "heading", "slips")
_WORKSHOP = ("draft", "fields", "changes", "inspector", "roster", "bench", "figures", "workshop")


def workshop(_: Lobby) -> str:
    scripts = (*_SCRIPTS, *(f"workshop/{name}.js" for name in _WORKSHOP))
    return render("workshop.html", (*_STYLES, "workshop/workshop.css"), scripts)


def start(_: Lobby) -> str:
    return render("start.html", (*_STYLES, "play/start.css"), (*_SCRIPTS, "play/start.js"))


def table(lobby: Lobby) -> str:
    """The game in progress, or the start page if there is none."""
    if lobby.live_game is None:
        return start(lobby)
    scenario = lobby.live_game.game.scenario
    assert isinstance(scenario, Scenario)
    return render(
        "play.html",
        (*_STYLES, "play/orders.css"),
        (*_SCRIPTS, *(f"play/{name}.js" for name in (*_TABLE, "sitting"))),
        game=lobby.live_game.name,
        scenario=scenario,
        terms=terms(scenario),
        battle={"briefing": scenario.briefing, "options": changed_options(scenario)},
    )


def replay(lobby: Lobby) -> str:
    """The whole record, secrets and all."""
    live_game = lobby.seated()
    game = live_game.game
    if game.result is None:
        raise InputError("the replay shows every side's secrets, so it waits for the game's end")
    log = game.log()
    command = live_game.file.command(game, "replay") or log.head.command
    head = log.head.model_copy(update={"command": command})
    return replay_page(head, log.entries, log.foot)
