import os
import shutil

import pytest
from playwright.sync_api import sync_playwright

from tests.pages.samples import RAFTS

BROWSERS = ("chromium", "chromium-browser", "google-chrome", "chrome")


@pytest.fixture(scope="module")
def browser():
    names = [os.environ["TIDEWAR_BROWSER"]] if os.environ.get("TIDEWAR_BROWSER") else BROWSERS
    found = next(filter(None, map(shutil.which, names)), None)
    if found is None:
        give_up = pytest.fail if os.environ.get("TIDEWAR_REQUIRE_BROWSER") == "1" else pytest.skip
        give_up("no browser: put chromium on PATH, or set TIDEWAR_BROWSER to its path")
    with sync_playwright() as playwright:
        flags = ["--disable-gpu", "--disable-background-networking"]
        chromium = playwright.chromium.launch(executable_path=found, args=flags)
        yield chromium
        chromium.close()


@pytest.fixture
def visit(browser):
    """Open a file. The test fails on any console message, error, dialog or other request."""
    page = browser.new_page(viewport={"width": 1280, "height": 720})
    opened, requests, trouble = set(), [], []
    page.on("console", lambda message: trouble.append(message.text))
    page.on("pageerror", lambda error: trouble.append(str(error)))
    page.on("dialog", lambda dialog: (trouble.append(dialog.message), dialog.dismiss()))
    page.on("request", lambda request: requests.append(request.url.partition("#")[0]))

    def go(path, fragment=""):
        opened.add(path.as_uri())
        page.goto(path.as_uri() + fragment)
        return page

    yield go
    page.close()
    assert trouble == []
    assert {url for url in requests if not url.startswith("data:")} == opened


@pytest.fixture
def log(cli, tmp_path):
    """The record of a raft fight."""
    path = tmp_path / "raft fight.jsonl"
    assert cli("run", *RAFTS, "--seed", 1, "--log", path).status == 0
    return path
