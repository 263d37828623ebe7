"""What is public is documented and pinned."""

import re

import pytest

from tests.homebrew.surface import MODULES, PINNED, surface
from tests.homebrew.workshop import ROOT
from tidewar.rulebook.hooks import HOOKS

PAGE = (ROOT / "docs" / "api.md").read_text("utf-8")


def section(heading):
    return PAGE.partition(f"\n## {heading}\n")[2].partition("\n## ")[0]


def documented(heading):
    """The names in the first column of the tables under a heading."""
    cells = [line.split("|")[1] for line in section(heading).splitlines() if line.startswith("| `")]
    return {name for cell in cells for name in re.findall(r"`(\w+)", cell)}


def test_every_hook_has_docs():
    assert documented("Hooks") == set(HOOKS)


@pytest.mark.parametrize("module", MODULES, ids=lambda module: module.__name__)
def test_the_docs_list_exactly_the_public_names(module):
    """A submodule has a section of its own, or else is described in its package's."""
    name, public = module.__name__, set(module.__all__)
    if section(f"`{name}`"):
        inner = {each.__name__.removeprefix(f"{name}.") for each in MODULES}
        assert documented(f"`{name}`") - inner == public - inner
    else:
        package, _, short = name.rpartition(".")
        assert short in documented(f"`{package}`")
        assert public - set(re.findall(r"`(\w+)", section(f"`{package}`"))) == set()


def test_the_public_api_is_as_pinned():
    fix = "If the change is meant, run: python -m tests.homebrew.surface"
    assert surface().splitlines() == PINNED.read_text("utf-8").splitlines(), fix
