"""Runs what the README and the docs show, in an empty folder for each page."""

import re
from pathlib import Path

import pytest

from tests.support.programs import BLOCK, run_blocks

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]


@pytest.mark.slow
@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_the_commands_and_code_on_a_page_work(page, cli, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for folder in ("examples", "benchmarks"):
        (tmp_path / folder).symlink_to(ROOT / folder)
    run_blocks(BLOCK.findall(page.read_text("utf-8")), cli)


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_a_pages_links_lead_somewhere(page):
    prose = BLOCK.sub("", page.read_text("utf-8"))
    for target in re.findall(r"\]\((?!https?:|#)([^)#]+)", prose):
        assert (page.parent / target).exists(), target


def test_the_readme_lists_every_page():
    readme = PAGES[0].read_text("utf-8")
    assert [page.name for page in PAGES[1:] if f"(docs/{page.name})" not in readme] == []


def test_the_narration_in_the_readme_is_real(cli, tmp_path):
    blocks = BLOCK.findall(PAGES[0].read_text("utf-8"))
    (tmp_path / "raid.toml").write_text(
        next(text for _, title, text in blocks if title == "raid.toml")
    )
    shown = next(
        text for _, _, text in blocks if text.startswith("$ tidewar run raid.toml --seed 1")
    )
    narration = cli("run", tmp_path / "raid.toml", "--seed", 1).out
    assert [
        line for line in shown.splitlines()[1:] if line != "..." and line not in narration
    ] == []
