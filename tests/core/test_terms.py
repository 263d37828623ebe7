"""An objective's stated terms, its ruling at the limit, and the names of endings."""

import pytest

import tidewar as tw
from tests.homebrew.workshop import raft_fight, write
from tests.support import rafts
from tidewar import testing
from tidewar.engine.referee import endings
from tidewar.present.text.terms import goal, terms

HILL = """
    class HoldOut(tw.Objective):
        '''Last until relief comes.'''

        turns: int = 2
        {more}

        def judge(self, battle):
            return tw.Verdict("east", "it held out"{ending}) if battle.turn == self.turns else None
"""


def hold_out(folder, more="", ending=""):
    code = HILL.format(more=more, ending=ending)
    plugin = write(folder, "siege", code, objectives="{'hold_out': HoldOut}")
    return raft_fight(plugin, objectives={"siege": {"hold_out": {}}})


def at_the_limit(scenario):
    return goal(scenario, next(iter(scenario.sides))).partition("At that limit, ")[2]


def rafts_with(overrides, damage=0):
    battle = testing.battle(
        plugins=[rafts],
        overrides={"turns": 2, **overrides},
        west=testing.unit("rafts.raft", "West", at=(10, 24)),
        east=testing.unit("rafts.raft", "East", at=(62, 24)),
    )
    if damage:
        battle.hit(tw.Hit(None, battle["West"], damage, "squall"))
    return battle


@pytest.mark.parametrize(
    ("name", "ending"),
    [
        ("sunken-submarine", "warhead not recovered"),
        ("escort", "escort too late"),
        ("boarding-action", "ship held out"),
        ("stingray", "turn limit"),
        ("rumble-race", "turn limit"),
        ("aquazone-duel", "turn limit"),
    ],
)
def test_the_stated_winner_at_the_limit_is_the_referees(name, ending):
    scenario = tw.load_scenario(name, {"turns": 1, "at_limit": "undecided"})
    result = tw.run(scenario, 1)
    assert at_the_limit(scenario) == f"{result.winner or 'nobody'} wins."
    assert result.ending == ending
    assert ending in endings(scenario)


def test_az22_dsec_is_said_to_win_at_the_limit():
    assert "At that limit, dsec wins." in terms(tw.load_scenario("sunken-submarine"))[-1][1]


def test_a_hunt_in_which_nobody_lands_a_blow_is_the_draw_that_it_states():
    idle = {f"sides.{side}.captain": "idle" for side in tw.load_scenario("megdapus-hunt").sides}
    scenario = tw.load_scenario("megdapus-hunt", {"turns": 1, **idle})
    result = tw.run(scenario, 1)
    assert at_the_limit(scenario).endswith("A tie is a draw.")
    assert (result.outcome, result.ending) == ("draw", "hunt tied")


@pytest.mark.parametrize(
    ("zone", "winner", "ending"),
    [((10, 24), "west", "zone held longest"), ((36, 24), "east", "turn limit")],
)
def test_tw_6_the_zone_decides_at_the_limit_and_strength_only_if_it_is_level(zone, winner, ending):
    battle = rafts_with({"at_limit": "points", "objectives.tidewar.zone.at": zone}, damage=1)
    result = battle.play()
    assert (result.winner, result.ending) == (winner, ending)
    assert at_the_limit(battle.scenario) == (
        "the side with the most zone points wins. If the lead is shared, "
        "the side with the greatest share of its strength left wins."
    )


def test_tw_7_each_side_has_its_own_terms_and_the_keeper_wins_at_the_limit():
    battle = rafts_with({"objectives.tidewar.destroy.unit": "East"})
    assert goal(battle.scenario, "west").startswith("Put East out of the battle")
    assert goal(battle.scenario, "east").startswith("Keep East from")
    assert at_the_limit(battle.scenario) == "east wins."
    result = battle.play()
    assert (result.winner, result.ending) == ("east", "target lasted")


def test_az21_killing_the_stingray_is_an_ending_of_its_own():
    battle = testing.TestBattle(tw.load_scenario("stingray"), 1)
    killer = next(unit for unit in battle.units if unit.side == "dsec")
    battle.hit(tw.Hit(killer, battle["Stingray"], 999, "missile"))
    result = battle.play()
    assert (result.winner, result.ending) == ("aquanauts", "stingray killed")


def test_az21_each_side_is_told_its_own_edge():
    scenario = tw.load_scenario("stingray")
    for (name, side), (_, words) in zip(scenario.sides.items(), terms(scenario), strict=False):
        assert f"over the {side.edge} edge" in goal(scenario, name)
        assert words.startswith(f"For {name}: ")


@pytest.mark.parametrize(
    ("overrides", "damage", "ending"),
    [({}, 0, "turn limit"), ({"stalemate_turns": 1}, 0, "stalemate"), ({}, 999, "last side left")],
)
def test_a_battle_with_no_objective_has_a_named_ending(overrides, damage, ending):
    assert rafts_with(overrides, damage).play().to_json()["ending"] == ending


def test_an_objective_that_declares_nothing_is_described_and_named_from_its_class(tmp_path):
    scenario = hold_out(tmp_path)
    assert terms(scenario)[0] == ("Objective", "Last until relief comes (turns: 2).")
    assert at_the_limit(scenario) == "nobody wins."
    assert tw.run(scenario, 1).ending == endings(scenario)[0] == "hold out"


def test_an_unstated_ruling_at_the_limit_is_not_given_to_nobody(tmp_path):
    scenario = hold_out(tmp_path, "def at_limit(self, battle): return tw.Verdict('east', 'late')")
    assert at_the_limit(scenario) == "the objective may decide it. If not, nobody wins."


def test_an_ending_must_be_declared(tmp_path):
    with pytest.raises(tw.BattleError, match=r"plugin siege.*'relieved'.*HoldOut\.endings"):
        tw.run(hold_out(tmp_path, ending=", 'relieved'"), 1)


def test_one_ending_without_its_comma_is_refused(tmp_path):
    with pytest.raises(tw.PluginError, match=r"(?s)siege.*write \('relieved',\)"):
        hold_out(tmp_path, "endings = ('relieved')")


@pytest.mark.parametrize("body", ["pass", "return scenario.nothing"])
def test_terms_that_give_no_text_name_their_plugin(tmp_path, body):
    with pytest.raises(tw.PluginError, match=r"plugin siege: HoldOut\.terms"):
        terms(hold_out(tmp_path, f"def terms(self, scenario, side): {body}"))
