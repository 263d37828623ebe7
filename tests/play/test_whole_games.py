"""Whole games, played with the mouse."""

import os
import re
import shutil

import pytest
from selenium import webdriver

import tidewar as tw
from tests.parts.yard import NO_PYTHON
from tests.play.clicking import Firefox
from tests.play.tables import by_hand, example

GAMES = {
    "submarines": ("mixed", "aquanauts", {"ram", "fire", "steer"}),
    "boats": ("mixed", "hydropunks", {"move", "fire"}),
    "objective": ("sunken-submarine", None, {"ram"}),
    "race": ("rumble-race", None, {"move"}),
    "craft": (NO_PYTHON, "navy", {"move", "fire"}),
    "full thrust": ("fullthrust", "spacers", {"launch", "fire"}),
    "homebrew": ("gyrocopters", "flyers", {"move", "fire"}),
}


def play_out(serve, open_tab, name, side, verbs):
    scenario = example(name) if name in ("gyrocopters", "fullthrust") else tw.load_scenario(name)
    client = serve(scenario, side or next(iter(scenario.sides)))
    player = open_tab(client.address)
    player.play_to_the_end()
    result = client.game.result
    verdict = "Victory" if result.winner == client.state["side"] else "Defeat"
    assert player.text(".commanded h2") == (verdict if result.winner else "No winner")
    assert verbs <= {order.split()[0] for order in by_hand(client.file)}
    record, losses = tw.load_record(client.file), player.text(".losses")
    assert record.complete
    lost = {unit for unit, it in result.units.items() if it.status == "destroyed"}
    assert [
        unit for unit in lost if not re.search(f"{re.escape(unit)} is .*destroyed", losses)
    ] == []


@pytest.mark.parametrize("game", GAMES)
def test_a_whole_game_is_played_by_clicking(serve, sit, game):
    play_out(serve, sit, *GAMES[game])


@pytest.fixture(scope="module")
def firefox():
    program = os.environ.get("TIDEWAR_FIREFOX") or shutil.which("firefox-esr")
    if not (program and (driver := shutil.which("geckodriver"))):
        pytest.skip("put geckodriver and firefox-esr on PATH, or set TIDEWAR_FIREFOX to a Firefox")
    options = webdriver.FirefoxOptions()
    options.binary_location, options.enable_bidi = program, True
    options.add_argument("--headless")
    options.set_preference("ui.prefersReducedMotion", 1)
    with webdriver.Firefox(options, webdriver.FirefoxService(driver)) as running:
        running.set_window_size(1200, 800)
        yield Firefox(running)


@pytest.mark.parametrize("game", ["submarines", "boats"])
def test_a_whole_game_is_played_in_firefox(serve, firefox, game):
    play_out(serve, firefox.open, *GAMES[game])


def test_firefox_undoes_reloads_and_hands_over(serve, firefox):
    client = serve("aquazone-duel", "aquanauts", "dsec")
    firefox.open(client.address).do("sit")
    firefox.click(".options .order")
    given = firefox.text(".given")
    firefox.open(client.address)
    assert firefox.text(".given") == given != ""
    firefox.do("undo")
    assert by_hand(client.file) == []
    firefox.do("turn")
    assert firefox.text(".handover h2") == "dsec"
