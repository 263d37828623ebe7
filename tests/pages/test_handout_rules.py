"""A handout holds every rule that can come up in its scenario, and no other."""

import html
import re
from dataclasses import dataclass

import pytest

import tidewar as tw
from tests.homebrew.workshop import raft_fight, write
from tidewar.base.docstrings import summary
from tidewar.engine.house.zone import ZoneScores
from tidewar.scenario.reading.files import bundled

RULE_ID = r"\b[A-Z][A-Z0-9]*-H?\d+\b"
BEAST = {"rulesets": ["aquazone", "h2o"], "sea.units": [{"type": "h2o.megdapus", "at": [36, 24]}]}


@pytest.fixture
def paper(tmp_path):
    """The words on a scenario's handout."""

    def read(scenario, changes=None, seed=0):
        if isinstance(scenario, str):
            scenario = tw.load_scenario(scenario, changes)
        tw.write_handout(scenario, tmp_path / "a.html", seed)
        body = (tmp_path / "a.html").read_text("utf-8").partition("<body")[2]
        return " ".join(html.unescape(re.sub("<[^>]*>", " ", body)).split())

    return read


def narrated(scenario, seed):
    with tw.Battle(scenario, seed) as battle:
        events = []
        while battle.result is None:
            events += battle.play_turn()
    return {event.rule for event in events if event.rule}


@pytest.mark.slow
@pytest.mark.parametrize("name", bundled())
def test_every_rule_that_a_battle_narrates_is_on_its_handout(paper, name):
    at_random = {f"sides.{side}.captain": "random" for side in tw.load_scenario(name).sides}
    for seed, changes in enumerate([{}, {}, at_random]):
        scenario = tw.load_scenario(name, changes)
        rules = narrated(scenario, seed)
        assert rules
        assert rules - set(re.findall(RULE_ID, paper(scenario, seed=seed))) == set()


def sole_leader(scores):
    best = [side for side, score in scores.items() if score > max(scores.values()) - 1e-9]
    return best[0] if len(best) == 1 else None


def shares(battle):
    """Each side's strength, as the handout's house rules count it."""
    fleets = {side: [] for side in battle.scenario.sides}
    for unit in (battle[each.name] for each in battle.scenario.units if each.side):
        kept = unit.status in ("active", "escaped", "due")
        fleets[unit.side].append((unit.type.value * unit.strength * kept, unit.type.value))
    return {side: sum(a for a, _ in it) / sum(b for _, b in it) for side, it in fleets.items()}


def as_stated(words, battle, hits):
    """The winner for a reader who follows the sentences after "At that limit"."""
    if words.startswith("the side with the most zone points wins. If the lead is shared, "):
        points = dict.fromkeys(battle.scenario.sides, 0) | battle.state(ZoneScores).points
        return sole_leader(points) or as_stated(words.partition("shared, ")[2], battle, hits)
    if words.startswith("the side with the greatest share of its strength left wins."):
        return sole_leader(shares(battle))
    if words.startswith("the side that has done most damage to "):
        return sole_leader(hits)
    named = re.match(r"(\w+) wins\.", words)[1]
    return None if named == "nobody" else named


@pytest.mark.slow
@pytest.mark.parametrize("name", bundled())
def test_the_stated_ending_gives_the_engines_winner_at_the_limit(paper, name):
    whole, reached = tw.load_scenario(name), 0
    shortest = max([whole.first_turn, *(it.arrives for it in whole.late_units)])
    for seed, more in enumerate([0, 2, 4]):
        scenario = tw.load_scenario(name, {"turns": shortest + more})
        with tw.Battle(scenario, seed) as battle:
            hits, side = dict.fromkeys(scenario.sides, 0), None
            while battle.result is None:
                for event in battle.play_turn():
                    if type(event).__name__ == "HitLanded":
                        side = event.source and battle[event.source].side
                    elif type(event).__name__ == "MegdapusHurt" and side:
                        hits[side] += event.damage
            if battle.result.ended_by == "turn_limit":
                reached += 1
                words = paper(scenario, seed=seed).partition("At that limit, ")[2]
                assert as_stated(words, battle, hits) == battle.result.winner
    assert reached


@pytest.mark.parametrize(
    ("name", "changes", "there", "absent"),
    [
        ("mixed", {}, ["AZ-H1", "Missiles in flight", "A summoned Megdapus"], ["Board", "AZ-H2"]),
        ("mixed", {"h2o.megdapus_most": 0}, ["none comes"], ["A summoned Megdapus"]),
        ("aquazone-duel", BEAST, ["lash d6", "Table G"], ["Hard turn", "FUBAR", "Summoned"]),
        ("aquazone-duel", {}, ["AZ-16", "AZ-20"], ["AZ-H1", "H2O", "AZ-21", "Strength"]),
        ("sunken-submarine", {}, ['two turns running within 2"', "drops it"], ["AZ-H4"]),
        ("rumble-race", {"h2o.weather": "fair"}, ["Hard turn"], ["Table G", "Board", "Repair"]),
        ("boarding-action", {}, ['nothing beyond 12"', "Board"], ["swells", "four cannon"]),
        (
            "h2o-skirmish",
            {"h2o.wind": "W"},
            ["within 22.5° of the heading 90°", "Dash"],
            ["AZ-", "H2O-23"],
        ),
        ("h2o-skirmish", {"h2o.wind": "calm"}, ["Wind: calm"], ["astern"]),
        ("h2o-skirmish", {"h2o.weather": "crazy_winds"}, ["d9 From 1 N 2 again"], ["swells"]),
        ("cliffhanger", {"h2o.overboard": "luck"}, ["swim clear on a d20"], []),
    ],
)
def test_only_the_rules_that_can_come_up_are_printed(paper, name, changes, there, absent):
    words = paper(name, changes)
    assert [it for it in there if it not in words] == []
    assert [it for it in absent if it in words] == []


def test_a_boat_has_its_figures_for_strength_and_for_rams(paper):
    words = paper("mixed", {"h2o.fubar_worth": 5, "aquazone.points_per_box": 2})
    assert "thrust 4, hull rows 3, armour 0" in words
    assert "For its strength, divide by 60." in words  # 45 SP, and three FUBARs of 5.
    assert "Divide the points of damage by 4 and" in words


GALLEYS = """
    from dataclasses import dataclass
    from typing import Annotated

    from tidewar.decisions import Between

    class Galley(tw.UnitType):
        oars: int = tw.setting(3, "Banks of oars")

        def armament(self, rules):
            return [tw.Weapon("bows", 9, arc=30, bearings=(-90, 90))]

    class Steer(tw.Decision):
        asked_of = Galley

    @dataclass
    class Helm(tw.Order):
        decision = Steer
        change: Annotated[int, Between(0, lambda _, unit: unit.type.oars)]
        turn: int
"""


def test_a_homebrews_figures_arcs_and_orders_come_from_what_it_declares(paper, tmp_path):
    plugin = write(tmp_path, "oars", GALLEYS, unit_types="{'galley': Galley()}", orders="[Helm]")
    sides = {
        "west": {"units": [{"type": "oars.galley", "name": "Argo"}]},
        "east": {"units": [{"type": "oars.galley", "name": "Dido", "oars": 5}]},
    }
    words = paper(raft_fight(plugin, sides=sides))
    assert "Banks of oars 5" in words
    assert 'bows 9" 30° either side of the port beam and the starboard beam' in words
    limits = "Change at the start: 0 to 3 for Argo; 0 to 5 for Dido."
    assert f"helm CHANGE turn TURN Helm. {limits}" in words


def test_a_homebrew_that_only_reacts_and_hurts_dsvs_has_both_on_the_paper(paper, tmp_path):
    code = '''
        def sting(battle, event):
            """A unit that moves is stung for 2 points."""
    '''
    plugin = write(tmp_path, "jellyfish", code, listeners="[tw.Listener(tw.Moved, sting)]")
    words = paper(tw.load_scenario("aquazone-duel", plugins=[plugin]))
    assert "At any time A unit that moves is stung for 2 points." in words
    assert "Being hit AZ-H1" in words
    assert "Hitting them" not in words


def test_a_changed_step_of_the_parts_is_on_the_paper_once_with_those_that_have_it(paper, tmp_path):
    code = '''
        from tidewar import parts

        class NightGun(parts.Gun):
            def shots_for(self, aim):
                """It fires only at a ship that is lit."""
                return super().shots_for(aim)

        class Steamer(parts.Craft):
            def take_hit(self, battle, unit, hit):
                super().take_hit(battle, unit, hit)

        GUNS = [NightGun(name="QF", range=9), NightGun(name="Maxim", range=4)]
        GUNS.append(parts.Gun(name="Torpedo", range=6))
    '''
    plugin = write(tmp_path, "night", code, unit_types="{'boat': Steamer(weapons=GUNS)}")
    sides = {side: {"units": ["night.boat"]} for side in ("west", "east")}
    words = paper(raft_fight(plugin, sides=sides))
    assert "QF, Maxim It fires only at a ship that is lit." in words
    assert "night.boat Has its own rule for being hit" in words
    assert words.count("that is lit") == words.count("Has its own rule") == 1


def test_a_dataclass_with_no_docstring_is_not_described_by_its_signature():
    @dataclass
    class Brace(tw.Decision):
        firmly: bool = True

    assert summary(Brace) == summary(tw.asking(Brace)) == ""
