"""Craft for set pieces. North is up, and the usual craft sits at (30, 20) facing it."""

from pathlib import Path

from tidewar import testing

NO_PYTHON = Path(__file__).with_name("no-python.toml")


def craft(name="Petrel", at=(30, 20), **fields):
    return testing.unit("tidewar.craft", name, at=at, **{"heading": 0, "hull": 500} | fields)


def gun(**fields):
    return {"name": "Gun", "range": 12, "damage": 3} | fields


def duel(weapon=None, mark=(30, 26), target=None, plugins=(), overrides=None, **fields):
    """Petrel, with one weapon, and a hulk for it to shoot at."""
    own = craft(weapons=[weapon or gun()], **fields)
    other = craft("Hulk", mark, **target or {})
    return testing.battle(navy=own, pirates=other, plugins=plugins, overrides=overrides)


def preview(battle, order, name="Petrel"):
    with battle.entered():
        return order.preview(battle, battle[name])


def fault(battle, order, name="Petrel"):
    with battle.entered():
        return battle.fault(battle[name], order)
