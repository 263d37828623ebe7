"""Whether a side's survivors, written out and loaded again, have the sheets that they had."""

import re
from dataclasses import replace

import tidewar as tw
from tidewar.scenario.survivors import survivors_of


def next_battle(battle, side, folder, plugins=()):
    """A battle that includes the side's survivors, under the same options, with a new enemy."""
    file = folder / "survivors.toml"
    file.write_text(survivors_of(battle, side).toml(), encoding="utf-8")
    old = battle.scenario
    rules = {key: it for key, it in old.document.items() if key in (*old.plugins, "tables")}
    rules["rulesets"] = [*{*old.plugins, "aquazone"}]
    enemy = {"newcomers": {"units": ["aquazone.big_fish"]}}
    following = tw.load_scenario(rules | {"include": str(file), "sides": enemy}, plugins=plugins)
    return tw.Battle(following, seed=battle.seed + 1)


def check_survivors(battle, folder, plugins=()):
    """Assert it for each side with anyone left. Returns the units that were compared."""
    units = [battle[each.name] for each in battle.scenario.units]
    left = [it for it in units if it.side and it.status in ("active", "escaped", "due")]
    for side in dict.fromkeys(unit.side for unit in left):
        fleet = [unit for unit in left if unit.side == side]
        with next_battle(battle, side, folder, plugins) as again:
            assert [it.name for it in again.units if it.side == side] == [it.name for it in fleet]
            for unit in fleet:
                twin = again[unit.name]
                assert _sheet(twin) == _with_boarders_home(_sheet(unit)), unit.name
                assert (twin.thrust, twin.armour) == (unit.thrust, unit.armour), unit.name
                assert twin.type.members(twin) == unit.type.members(unit), unit.name
    return left


def _sheet(unit):
    """A mended gun goes to the end of its list, so guns are compared in any order."""
    return [
        replace(part, items=tuple(sorted(part.items))) if part.label == "Guns" else part
        for part in unit.sheet()
    ]


def _with_boarders_home(sheet):
    """The other side's ships stay behind. One who drowned aboard them has no hit points."""
    parts, dead = [], []
    for part in sheet:
        if part.label == "Punks":
            items = tuple((re.sub(", aboard .*", "", text), up) for text, up in part.items)
            dead = [text.replace(": dead", " hp") for text, _ in items if text.endswith(": dead")]
            parts.append(replace(part, items=items))
        elif part.label != "Boarders":
            parts.append(replace(part, value=0) if part.label in dead else part)
    return parts
