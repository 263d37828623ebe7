"""What is public is documented, tested and pinned."""

import re

import pytest

from tests.homebrew import test_hooks
from tests.homebrew.surface import MODULES, PINNED, surface
from tests.homebrew.workshop import ROOT
from tidewar.rulebook.hooks import HOOKS

PAGE = (ROOT / "docs" / "api.md").read_text("utf-8")


def documented(heading):
    """The names in the first column of the tables under a heading."""
    section = PAGE.partition(f"\n## {heading}\n")[2].partition("\n## ")[0]
    cells = [line.split("|")[1] for line in section.splitlines() if line.startswith("| `")]
    return {name for cell in cells for name in re.findall(r"`(\w+)", cell)}


def test_every_hook_has_docs_and_a_test():
    assert documented("Hooks") == set(HOOKS)
    assert [hook for hook in HOOKS if not hasattr(test_hooks, f"test_{hook}")] == []


@pytest.mark.parametrize("module", MODULES, ids=lambda module: module.__name__)
def test_the_docs_list_exactly_the_public_names(module):
    assert documented(f"`{module.__name__}`") == set(module.__all__)


def test_the_public_api_is_as_pinned():
    fix = "If the change is meant, run: python -m tests.homebrew.surface"
    assert surface().splitlines() == PINNED.read_text("utf-8").splitlines(), fix
