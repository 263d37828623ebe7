"""Battles for the tests of records and pages."""

import json
from pathlib import Path

import tidewar as tw

TESTS = Path(__file__).parents[1]
PLUGIN = TESTS / "support" / "rafts.py"
RAFTS = (TESTS / "support" / "rafts.toml", "--plugin", PLUGIN)
FORMAT_1 = TESTS / "fixtures" / "record-format-1.jsonl"
HOSTILE = "</script><script>window.owned=1</script><img src=x onerror=alert(1)>"


def rafts(*plugins, count=1, name="Ark", side="west", **keys):
    sides = {
        side: {"units": [{"type": "raft", "name": name, "count": count}]},
        "east": {"units": [{"type": "raft", "name": "Log", "count": count}]},
    }
    document = {"name": name, "rulesets": ["rafts"], "sides": sides, **keys}
    return tw.load_scenario(document, plugins=[PLUGIN, *plugins])


def each_turn(act):
    """A plugin that calls `act(battle)` at the end of every turn."""

    def extra(battle):
        act(battle)

    class Extra:
        @staticmethod
        @tw.hookimpl
        def tidewar_systems():
            return [tw.System(extra, "end")]

    return Extra


def lines(path):
    return [json.loads(line) for line in path.read_text("utf-8").splitlines()]


def rewrite(path, data):
    path.write_text("".join(json.dumps(line) + "\n" for line in data), "utf-8")


def states(entries):
    """Every unit's state after each entry, worked out from the file as the docs describe it."""
    units = {}
    for entry in entries:
        for name, change in entry.get("units", {}).items():
            old = units.get(name, {})
            sheet = change.get("sheet", old.get("sheet"))
            whole = [part or old["sheet"][index] for index, part in enumerate(sheet)]
            units = units | {name: old | change | {"sheet": whole}}
        yield units
