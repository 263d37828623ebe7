"""Writes plugins for tests, installs them where only a test looks, and finds the examples."""

import sys
from pathlib import Path
from textwrap import dedent

import tidewar as tw

ROOT = Path(__file__).parents[2]
EXAMPLES = ROOT / "examples"
RAFTS = ROOT / "tests" / "support" / "rafts.py"


def example(name):
    return EXAMPLES / name if (EXAMPLES / name).is_dir() else EXAMPLES / f"{name}.py"


def example_scenario(name, overrides=None):
    return tw.load_scenario(EXAMPLES / f"{name}.toml", overrides, [example(name)])


def orders_given(scenario, battles, side=None):
    """Every order that captains give in some battles, and every one that is refused."""
    given, refused = [], []

    def note(battle, event):
        if isinstance(event, tw.Decided) and side in (None, battle[event.unit].side):
            given.extend(event.orders)
        elif isinstance(event, tw.Refused):
            refused.append(event.order)

    for number in range(battles):
        tw.Battle(scenario, 1, number, observer=note).play()
    return given, refused


def write(folder, name, code="", **hooks):
    """A plugin file. Each keyword is a hook, less `tidewar_`, and the expression it returns."""
    source = f"import tidewar as tw\n{dedent(code)}\n"
    for hook, answer in hooks.items():
        source += f"@tw.hookimpl\ndef tidewar_{hook}():\n    return {answer}\n"
    path = folder / f"{name}.py"
    path.write_text(source)
    return path


def install(monkeypatch, path):
    """Make a plugin file look installed, for one test, as pip would leave it."""
    info = path.parent / f"{path.stem}-1.0.dist-info"
    info.mkdir()
    (info / "METADATA").write_text(f"Metadata-Version: 2.1\nName: {path.stem}\nVersion: 1.0\n")
    (info / "entry_points.txt").write_text(f"[tidewar]\n{path.stem} = {path.stem}\n")
    if str(path.parent) not in sys.path:
        monkeypatch.syspath_prepend(path.parent)


def raft_fight(*plugins, **keys):
    sides = {side: {"units": ["raft"]} for side in ("west", "east")}
    return tw.load_scenario({"sides": sides, **keys}, plugins=[RAFTS, *plugins])
