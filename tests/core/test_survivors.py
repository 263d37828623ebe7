"""A side as a battle left it, and each unit's condition at the end of a run."""

import json
import tomllib
from pathlib import Path

import pytest

import tidewar as tw
from tests.support.random_scenarios import random_document
from tests.support.survivors import check_survivors, next_battle
from tidewar.parts import lose_system
from tidewar.scenario.survivors import survivors_of
from tidewar_aquazone import Systems
from tidewar_h2o.components import Deck, Guns
from tidewar_h2o.rules.crew.fates import FateMet
from tidewar_h2o.rules.crew.wounds import hurt_punk

ROOT = Path(__file__).parents[2]
DSV = {"type": "aquazone.medium_dsv", "name": "Moray"}
SHIP = {"type": "h2o.big_ship", "name": "Hulk"}

BARGE = """
import tidewar as tw

class Barge(tw.UnitType):
    def take_hit(self, battle, unit, hit):
        unit.damage_taken += 1
    {state}

@tw.hookimpl
def tidewar_unit_types():
    return {{"barge": Barge()}}
"""


def duel(*units, plugins=(), **keys):
    sides = {
        "ours": {"captain": "idle", "units": list(units)},
        "theirs": {"captain": "idle", "units": [{"type": "aquazone.small_dsv", "name": "Foe"}]},
    }
    document = {"rulesets": ["aquazone", "h2o"], "turns": 2, "sides": sides} | keys
    return tw.load_scenario(document, plugins=plugins)


def ours(battle):
    return survivors_of(battle, "ours").document["sides"]["ours"]["units"]


@pytest.mark.slow
@pytest.mark.parametrize("first", [0, 20, 40])
def test_the_survivors_of_random_battles_load_with_the_same_sheets(first, tmp_path):
    hurt = 0
    for number in range(first, first + 20):
        document = random_document(number)
        plugins = [ROOT / "examples/gyrocopters"] * ("gyrocopters" in document["rulesets"])
        with tw.Battle(tw.load_scenario(document, plugins=plugins), seed=number) as battle:
            while not battle.over:
                battle.play_turn()
                if battle.over or battle.turn % 4 == 0:
                    left = check_survivors(battle, tmp_path, plugins)
                    hurt += sum(unit.damage_taken > 0 for unit in left)
    assert hurt > 10


@pytest.mark.slow
@pytest.mark.parametrize("name", ["mixed", "cliffhanger", "salvage-rights"])
def test_the_survivors_of_bundled_battles_load_with_the_same_sheets(name, tmp_path):
    for seed in range(3):
        with tw.Battle(tw.load_scenario(name), seed=seed) as battle:
            while not battle.over:
                battle.play_turn()
                if battle.over or battle.turn % 5 == 0:
                    check_survivors(battle, tmp_path)


def test_the_printed_file_is_included_by_the_next_scenario(cli, tmp_path):
    hurt = DSV | {"type": "pike", "damage": 5, "lost": ["drive"], "at": [9, 9]}
    types = {"pike": {"base": "medium dsv", "armour": 2}, "unused": {"base": "big_fish"}}
    scenario = duel(hurt | {"orders": ["+1, fire 1 speed 6"]}, types=types)
    tw.record(scenario, seed=1).save(tmp_path / "first.jsonl")
    ran = cli("survivors", tmp_path / "first.jsonl", "--side", "Ours")
    assert (ran.status, ran.err) == (0, "")
    written = tomllib.loads(ran.out)
    assert written["rulesets"] == ["aquazone"]
    assert written["types"] == {"pike": {"base": "aquazone.medium_dsv", "armour": 2}}
    (unit,) = written["sides"]["ours"]["units"]
    assert (unit["damage"], unit["lost"], unit["loaded"][0]) == (5, ["drive"], "empty")
    assert unit["missiles"] == scenario.units[0].blueprint.type.missiles - 1
    assert not unit.keys() & {"at", "orders"}
    as_json = cli("survivors", tmp_path / "first.jsonl", "--side", "ours", "--json")
    assert json.loads(as_json.out) == written
    (tmp_path / "ours.toml").write_text(ran.out)
    following = 'include = "ours.toml"\nturns = 1\n[sides.new]\nunits = ["aquazone.big_fish"]'
    (tmp_path / "next.toml").write_text(following)
    assert "Moray begins with 13 of 18 boxes left" in cli("run", tmp_path / "next.toml").out


def test_a_change_to_a_plugins_type_stays_with_the_survivors(tmp_path):
    types = {"h2o": {"big_ship": {"sp": 7, "max_crew": 40}}}
    types["horde"] = {"base": "h2o.big_ship", "crew": 40}
    with tw.Battle(duel(SHIP, "horde", types=types), seed=1) as battle:
        assert survivors_of(battle, "ours").document["types"].keys() == {"horde"}
        assert ours(battle)[0]["sp"] == 7
        check_survivors(battle, tmp_path)


def test_a_saved_game_gives_the_units_as_they_stand(tmp_path):
    with tw.Game(duel(DSV | {"damage": 3}, turns=9), seed=1, sides=["ours"]) as game:
        game.save(tmp_path / "game.jsonl")
    (unit,) = tw.survivors(tmp_path / "game.jsonl", "ours").document["sides"]["ours"]["units"]
    assert unit["damage"] == 3


def test_mounts_that_share_a_name_keep_their_own_condition(tmp_path):
    cannon = {"name": "Hydro Cannon"}
    mounts = [cannon | {"ammo": 3, "fired": 2}, cannon | {"arc": 45}]
    ship = SHIP | {"mounts": mounts, "broken": [2], "busted": [4], "fubars": ["cannon busted"]}
    with tw.Battle(duel(ship), seed=1) as first, next_battle(first, "ours", tmp_path) as again:
        guns = again["Hulk"][Guns]
    assert [gun.ammo for gun in guns.working] == [None, 1]
    assert [gun.arc for gun in guns.broken + guns.busted] == [45, 180]


def test_a_character_who_was_saved_does_not_bleed_again(tmp_path):
    punks = [{"name": "Ada", "level": 5, "luck": 0}, {"name": "Bo"}]
    with tw.Battle(duel(SHIP | {"punks": punks}, turns=1), seed=1) as battle:
        for punk in battle["Hulk"][Deck].roster[:3]:
            hurt_punk(battle, punk, 6 if punk.character else 2)
        battle.play()
    (unit,) = ours(battle)
    assert [punk["fate"] for punk in unit["punks"]] == ["down", "dead"]
    assert unit["crew_wounds"][:2] == [2, 0]
    with next_battle(battle, "ours", tmp_path) as again:
        while not again.over:
            assert not any(isinstance(event, FateMet) for event in again.play_turn())


def test_a_homebrew_system_stays_lost(tmp_path):
    plugins = [ROOT / "examples/decoys.py"]
    with tw.Battle(duel(DSV, plugins=plugins), seed=1) as battle:
        lose_system(battle["Moray"], "decoys")
        with next_battle(battle, "ours", tmp_path, plugins) as again:
            systems = again["Moray"][Systems]
    assert systems.lost == ["decoys"]
    assert "decoys" not in systems.working


def test_a_megdapus_keeps_its_wounds(tmp_path):
    with tw.Battle(duel({"type": "h2o.megdapus", "name": "Pet"}), seed=1) as battle:
        battle.hit(tw.Hit(None, battle["Pet"], 9, scale="personal"))
        assert ours(battle) == [{"name": "Pet", "type": "h2o.megdapus", "damage": 9}]
        check_survivors(battle, tmp_path)


def hurt_barge(tmp_path, state):
    (tmp_path / "barges.py").write_text(BARGE.format(state=state))
    scenario = duel({"type": "barge", "name": "Tub"}, plugins=[tmp_path / "barges.py"])
    with tw.Battle(scenario, seed=1) as battle:
        battle.hit(tw.Hit(None, battle["Tub"], 1))
        return survivors_of(battle, "ours")


def test_a_type_that_states_nothing_is_not_healed_in_silence(tmp_path):
    left = hurt_barge(tmp_path, "")
    (caveat,) = left.caveats
    assert "Tub" in caveat
    assert "barges.barge needs an `as_fields` method" in caveat
    assert f"# {caveat}\n" in left.toml()


def test_a_state_with_a_field_that_the_type_lacks_is_an_error(tmp_path):
    with pytest.raises(tw.TidewarError, match=r"Barge\.as_fields gives an unknown field 'dents'"):
        hurt_barge(tmp_path, "def as_fields(self, unit): return {'dents': 1}")


def test_bad_sides_and_changed_records_are_refused(cli, tmp_path):
    file = tmp_path / "first.jsonl"
    leaving = DSV | {"at": [1, 9], "heading": 270, "speed": 6}
    tw.record(duel(leaving), seed=1).save(file)
    stranger, beaten = (cli("survivors", file, "--side", side) for side in ("thiers", "ours"))
    assert "first.jsonl: unknown side 'thiers'. Did you mean 'theirs'?" in stranger.err
    assert "side 'ours' has nobody left: Moray is withdrawn" in beaten.err
    head, rest = file.read_text().split("\n", 1)
    file.write_text(head.replace('"heading":270', '"heading":90') + "\n" + rest)
    changed = cli("survivors", file, "--side", "theirs")
    assert "first.jsonl no longer plays as recorded" in changed.err
    assert {(ran.status, ran.out) for ran in (stranger, beaten, changed)} == {(2, "")}


@pytest.mark.parametrize(
    ("fields", "message"),
    [
        ({"broken": [5]}, "cannot list mount 5"),
        ({"broken": [1], "busted": [1]}, "cannot list mount 1"),
        ({"broken": [1, 2, 3, 4], "busted": ["hydro cannon"]}, "5 times, and it has 4"),
        ({"crew_wounds": [7]}, "each from 0 to 6"),
        ({"crew": 1, "crew_wounds": [6]}, "At least one must be standing"),
        ({"mounts": [{"name": "Hydro Cannon", "ammo": 1, "fired": 2}]}, "has fired 2"),
        ({"punks": [{"name": "Ada", "fate": "dead", "bleeds_until": 2}]}, "no longer bleeds"),
        ({"type": "h2o.megdapus", "damage": 60}, "Write 0 to 59"),
    ],
)
def test_a_condition_that_no_battle_could_leave_is_refused(fields, message):
    with pytest.raises(tw.TidewarError, match=message):
        duel(SHIP | fields)


def test_a_run_ends_with_each_units_condition():
    dsv = DSV | {"damage": 7, "lost": ["tube 2", "crew"], "loaded": ["heat"], "missiles": 3}
    ship = {"type": "h2o.small_ship", "name": "Skiff", "damage": 4, "crew_wounds": [6, 2]}
    ship |= {"fubars": ["sail damaged"], "broken": ["Hydro Cannon"]}
    told = tw.record(duel(dsv, ship, turns=1, h2o={"weather": "fair"}), seed=1).narration()
    moray, skiff = told.partition("Condition\n")[2].splitlines()[:2]
    for words in ("Hull 11 of 18 boxes left", "1: heat, 2: empty (lost)", "rack 2", "Crew 3 of 4"):
        assert words in moray
    for words in ("SP 21 of 25", "FUBARs 1 of 3 marked (sail damaged)", "Hydro Cannon (broken)"):
        assert words in skiff
    assert "Punks 3 of 4 (1 with 4 hp, 2 with 6 hp)" in skiff
