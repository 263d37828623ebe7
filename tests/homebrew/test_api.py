"""What is public is documented."""

import pkgutil
import re
from importlib import import_module

import pytest

import tidewar
import tidewar_aquazone
import tidewar_h2o
from tests.homebrew.workshop import ROOT
from tidewar.rulebook.hooks import HOOKS

PAGE = (ROOT / "docs" / "api.md").read_text("utf-8")


def with_submodules(package):
    """A package, and the modules directly in it that have an `__all__`: these are public."""
    names = [each.name for each in pkgutil.iter_modules(package.__path__) if each.name[0] != "_"]
    inner = [import_module(f"{package.__name__}.{name}") for name in names]
    return [package, *(module for module in inner if getattr(module, "__all__", None))]


MODULES = [it for top in (tidewar, tidewar_aquazone, tidewar_h2o) for it in with_submodules(top)]


def section(heading):
    return PAGE.partition(f"\n## {heading}\n")[2].partition("\n## ")[0]


def documented(heading):
    """The names in the first column of the tables under a heading."""
    cells = [line.split("|")[1] for line in section(heading).splitlines() if line.startswith("| `")]
    return [name for cell in cells for name in re.findall(r"`(\w[\w.]*)", cell)]


FIRST = [f"tidewar.{name}".rpartition(".") for name in documented("What a plugin needs")]


def test_the_page_opens_with_about_fifty_public_names():
    assert PAGE.partition("\n## ")[2].startswith("What a plugin needs")
    assert 40 <= len(FIRST) <= 60
    assert {module for module, _, _ in FIRST} <= {module.__name__ for module in MODULES}


def test_every_hook_has_docs():
    assert sorted(documented("Hooks")) == sorted(HOOKS)


@pytest.mark.parametrize("module", MODULES, ids=lambda module: module.__name__)
def test_the_docs_list_each_public_name_once(module):
    """A submodule has a section of its own, or else is described in its package's."""
    name, public = module.__name__, set(module.__all__)
    if section(f"`{name}`"):
        inner = {each.__name__.removeprefix(f"{name}.") for each in MODULES}
        listed = [*(it for home, _, it in FIRST if home == name), *documented(f"`{name}`")]
        assert sorted(it for it in listed if it not in inner) == sorted(public - inner)
    else:
        package, _, short = name.rpartition(".")
        assert short in documented(f"`{package}`")
        assert public - set(re.findall(r"`(\w+)", section(f"`{package}`"))) == set()
