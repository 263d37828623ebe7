import subprocess
import sys
from contextlib import ExitStack

import pytest

from tests.pages.conftest import browser  # noqa: F401
from tests.play.conftest import serve  # noqa: F401
from tests.workshop.users import DUEL, Designer, Editor
from tidewar.server.workshop import odds


@pytest.fixture
def editing(serve, tmp_path):  # noqa: F811
    """Save a file, and open it as the page would."""

    def start(content=DUEL, name="duel.toml"):
        (tmp_path / name).write_bytes(content.encode() if isinstance(content, str) else content)
        return Editor(serve(), tmp_path / name)

    return start


@pytest.fixture
def command(tmp_path):
    """Run `tidewar edit` in a process of its own. Returns the process and its address."""

    def start(*arguments):
        words = [sys.executable, "-P", "-m", "tidewar", "edit", *arguments, "--no-browser"]
        process = subprocess.Popen(words, cwd=tmp_path, stdout=subprocess.PIPE, text=True)
        stack.enter_context(process)
        stack.callback(process.kill)
        return process, process.stdout.readline().strip()

    with ExitStack() as stack:
        yield start


@pytest.fixture
def design(browser, serve, tmp_path, monkeypatch):  # noqa: F811
    """Open the workshop in a new window. The test fails on any error, dialog or other request."""
    contexts, trouble = [], []
    monkeypatch.setattr(odds, "BATTLES", 4)

    def open_window(content=None, address=None, **options):
        if address is None:
            address = serve().address.replace("/?", "/workshop?")
        if content is not None:
            (tmp_path / "duel.toml").write_text(content, "utf-8")
            address += "&file=duel.toml"
        defaults = {"viewport": {"width": 1300, "height": 860}, "reduced_motion": "reduce"}
        contexts.append(context := browser.new_context(**defaults | options))
        context.set_default_timeout(120_000)
        home = ("http://127.0.0.1:", "data:")
        context.on("weberror", lambda it: trouble.append(it.error.stack))
        context.on("dialog", lambda dialog: (trouble.append(dialog.message), dialog.dismiss()))
        context.on("request", lambda it: it.url.startswith(home) or trouble.append(it.url))
        (page := context.new_page()).goto(address)
        return Designer(page, tmp_path)

    yield open_window
    for context in contexts:
        context.close()
    assert trouble == []
