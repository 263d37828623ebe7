"""What is public is documented and pinned."""

import re

import pytest

from tests.homebrew.surface import MODULES, PINNED, surface
from tests.homebrew.workshop import ROOT
from tidewar.rulebook.hooks import HOOKS

PAGE = (ROOT / "docs" / "api.md").read_text("utf-8")


def documented(heading):
    """The names in the first column of the tables under a heading."""
    section = PAGE.partition(f"\n## {heading}\n")[2].partition("\n## ")[0]
    cells = [line.split("|")[1] for line in section.splitlines() if line.startswith("| `")]
    return {name for cell in cells for name in re.findall(r"`(\w+)", cell)}


def test_every_hook_has_docs():
    assert documented("Hooks") == set(HOOKS)


@pytest.mark.parametrize("module", MODULES, ids=lambda module: module.__name__)
def test_the_docs_list_exactly_the_public_names(module):
    """A submodule has a section of its own, so it needs no row in its package's."""
    inner = {each.__name__.removeprefix(f"{module.__name__}.") for each in MODULES}
    assert documented(f"`{module.__name__}`") - inner == set(module.__all__) - inner


def test_the_public_api_is_as_pinned():
    fix = "If the change is meant, run: python -m tests.homebrew.surface"
    assert surface().splitlines() == PINNED.read_text("utf-8").splitlines(), fix
