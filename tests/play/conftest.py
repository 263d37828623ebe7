from contextlib import ExitStack
from threading import Thread

import pytest

import tidewar as tw
from tests.pages.conftest import browser  # noqa: F401
from tests.play.clicking import Chromium
from tests.play.tables import Client
from tidewar.server.lobby import Lobby
from tidewar.server.serving import Server


@pytest.fixture
def serve(tmp_path):
    """Start a server in `tmp_path`, with a game of a scenario on its table if one is given."""

    def start(scenario=None, *sides, seed=1):
        lobby = Lobby(tmp_path)
        if scenario is not None:
            scenario = tw.load_scenario(scenario) if isinstance(scenario, str) else scenario
            lobby.seat(tw.Game(scenario, seed, sides or next(iter(scenario.sides))))
        server = Server(lobby)
        thread = Thread(target=server.run)
        thread.start()
        stack.callback(thread.join)
        stack.callback(server.stop)
        client = Client(server.address, lobby)
        stack.callback(client.http.close)
        if scenario is not None:
            client.look()
        return client

    with ExitStack() as stack:
        yield start


@pytest.fixture
def sit(browser, serve):  # noqa: F811
    """Open an address in a new tab. The test fails on any error, dialog or request elsewhere."""
    pages, trouble = [], []

    def open_tab(address, *, odds=False, **options):
        defaults = {"viewport": {"width": 1200, "height": 700}, "reduced_motion": "reduce"}
        pages.append(page := browser.new_page(**defaults | options))
        home = address.partition("/?")[0]
        page.on("pageerror", lambda error: trouble.append(error.stack))
        page.on("dialog", lambda dialog: (trouble.append(dialog.message), dialog.dismiss()))
        page.on("request", lambda it: it.url.startswith((home, "data:")) or trouble.append(it.url))
        return Chromium(page).open(address, odds)

    yield open_tab
    for page in pages:
        page.close()
    assert trouble == []
