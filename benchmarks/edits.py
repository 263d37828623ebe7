"""How long the workshop takes to show an edit and the first odds, in Chromium."""

import shutil
import subprocess
import sys
from collections.abc import Iterator
from tempfile import TemporaryDirectory

from table import Row

EDITS, STARTS = 15, 3

# From a key's press until the table shows it, until it is saved, and until there are new odds.
_EDIT = """async (key) => {
    const until = async (test) => { do await new Promise(requestAnimationFrame); while (!test()); };
    const began = performance.now();
    document.body.dispatchEvent(new KeyboardEvent("keydown", { key, bubbles: true }));
    await until(() => true);
    const shown = performance.now() - began;
    await until(() => document.querySelector(".shop").ariaBusy === "false");
    const saved = performance.now() - began;
    await until(() => document.querySelector(".chances:not(.old) .chance"));
    return [shown, saved, performance.now() - began];
}"""
_FIRST_ODDS = "() => document.querySelector('.chance') && performance.now()"


def edit_waits(name: str) -> Iterator[Row]:
    """The baselines are the targets. They are times by the clock, so use an idle machine."""
    from playwright.sync_api import sync_playwright

    opened, edits = [], []
    words = [sys.executable, "-m", "tidewar", "edit", name, "--no-browser"]
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        for _ in range(STARTS):
            page = browser.new_page()
            with (
                TemporaryDirectory() as folder,
                subprocess.Popen(words, cwd=folder, stdout=subprocess.PIPE, text=True) as server,
            ):
                try:
                    assert server.stdout
                    page.goto(server.stdout.readline().strip())
                    opened.append(page.wait_for_function(_FIRST_ODDS).json_value())
                    page.locator(".force .row").nth(1).click()
                    edits += [page.evaluate(_EDIT, "e") for _ in range(EDITS // STARTS)]
                finally:
                    page.close()
                    server.terminate()
    shown, saved, refilled = zip(*edits, strict=True)
    for what, waits, target in (
        ("an edit shows on the table", shown, 100),
        ("an edit is saved, read and drawn again", saved, 100),
        ("the first odds, from opening the page", opened, 2_000),
        ("the first odds after an edit", refilled, 2_000),
    ):
        pairs = [(it, target) for it in waits]
        yield Row.of(f"`edit {name}`: {what}", "ms, against the target", pairs)
