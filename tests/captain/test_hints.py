"""Orders that are neither moves nor attacks: their hints, and what is said when they have none."""

import shutil
from dataclasses import dataclass

import pytest

import tidewar as tw
from tests.support import cruisers
from tests.support.bundled import ROOT, examples
from tests.support.plugins import plugin
from tidewar import testing
from tidewar.captains import danger
from tidewar.decisions import Preview
from tidewar.present.reports.report import report_of
from tidewar.scenario.unjudged import unjudged_orders
from tidewar_aquazone import WriteOrders

SHIELD = ROOT / "tests/released/frozen/docs/homebrew/07-shield.py"


class Brace(tw.Decision):
    pass


@dataclass
class Hunker(tw.Order):
    decision = Brace

    def carry_out(self, battle, unit):
        battle.say("hunkers", unit=unit)


class HunkerInDanger(Hunker):
    def worth_giving(self, view, me):
        return danger(view, me) > 0


class HunkerInARing(Hunker):
    def preview(self, battle, unit):
        return Preview(marks=[tw.Ring(unit.name, 2)])


class Hoot(Hunker):
    decision = WriteOrders


class HootAtOnce(Hoot):
    def worth_giving(self, view, me):
        return view.turn == 1


def scenario(order, kind="cruisers.ship", apart=10, captain="tactician", **hooks):
    system = tw.System(tw.asking(Brace), "start")
    plugins = [cruisers, plugin("extra", orders=[order], systems=[system], **hooks)]
    ours, theirs = (
        testing.unit(kind, name, at=(x, 24)) for name, x in (("Us", 5), ("Foe", 5 + apart))
    )
    keys = {"sides.a.captain": captain, "turns": 2}
    return testing.scenario(plugins=plugins, overrides=keys, a=ours, b=theirs)


def given(played, kind):
    with testing.TestBattle(played, 1) as battle:
        battle.play()
    return [it for each in battle.events(tw.Decided) for it in each.orders].count(kind.example)


@pytest.mark.parametrize(("apart", "times"), [(10, 2), (60, 0)])
def test_a_hinted_order_is_given_once_a_turn_while_its_hint_holds(apart, times):
    assert given(scenario(HunkerInDanger, apart=apart), HunkerInDanger) == times


def test_a_hint_serves_an_order_added_to_a_decision_that_has_a_tactic():
    played = scenario(HootAtOnce, "aquazone.small_dsv", apart=60)
    assert given(played, HootAtOnce) == 1
    with testing.TestBattle(played, 1) as battle:
        battle.play_turn()
        assert battle["Us"].at != (5, 24)


@pytest.mark.parametrize(
    ("order", "kind", "unjudged"),
    [
        (Hunker, "cruisers.ship", True),
        (HunkerInARing, "cruisers.ship", True),
        (HunkerInDanger, "cruisers.ship", False),
        (Hoot, "aquazone.small_dsv", True),
        (HootAtOnce, "aquazone.small_dsv", False),
    ],
)
def test_an_order_is_unjudged_exactly_if_it_is_never_given(order, kind, unjudged):
    played = scenario(order, kind)
    assert unjudged_orders(played) == ({order: ["a"]} if unjudged else {})
    assert (given(played, order) == 0) == unjudged


@pytest.mark.parametrize("captain", ["admiral", "random", "idle"])
def test_other_captains_need_no_hint(captain):
    assert unjudged_orders(scenario(Hunker, captain=captain)) == {}


def test_a_tactic_or_advice_stands_for_a_hint():
    tactic = tw.Captain("tactician", {Brace: lambda *_: [Hunker()]})
    advice = tw.Advice(WriteOrders, lambda *asked: [*asked[-1], Hoot()])
    assert unjudged_orders(scenario(Hunker, captains=[tactic])) == {}
    assert unjudged_orders(scenario(Hoot, "aquazone.small_dsv", captains=[advice])) == {}


@pytest.mark.parametrize(("file", "plugins"), examples(ROOT).items())
def test_every_example_can_be_judged(file, plugins):
    assert unjudged_orders(tw.load_scenario(ROOT / file, plugins=plugins)) == {}


def test_check_names_the_order_and_the_cure(cli, tmp_path):
    shield = shutil.copy(SHIELD, tmp_path / "shield.py")
    ran = cli("check", "aquazone-duel", "--plugin", shield)
    assert ran.status == 0
    assert "cannot judge the order Raise" in ran.err
    assert "worth_giving" in ran.err


@pytest.mark.parametrize(
    "study",
    [
        lambda it: tw.simulate(it, 2, 1, workers=1),
        lambda it: tw.compare(it, {"turns": 1}, 2, 1, workers=1),
        lambda it: tw.sweep(it, {"turns": [1, 2]}, 2, 1, workers=1),
    ],
    ids=["sim", "compare", "sweep"],
)
def test_the_headline_of_a_study_says_so(study):
    notes = report_of(study(scenario(Hunker)), "text").headline.notes
    assert "cannot judge 'hunker'" in notes[0]
    notes = report_of(study(scenario(HunkerInDanger)), "text").headline.notes
    assert "cannot judge" not in " ".join(notes)


def pacifists(types, against):
    def forbid(battle, permit):
        if "meek" in permit.unit.tags and isinstance(permit.order, cruisers.Beam):
            permit.forbid("it never fires")

    meek = plugin("vows", modifiers=[tw.Modifier(tw.decisions.Permit, forbid)])
    sides = {name: {"captain": "plain", "units": [{"type": "cruisers.ship"}]} for name in "ab"}
    kinds = {
        "meek": {"base": "cruisers.ship", "tags": ["meek"], "hull": 3},
        "bold": {"base": "cruisers.ship", "hull": 3},
        "twin": {"base": "bold"},
    }
    document = {"rulesets": [], "turns": 8, "at_limit": "points", "types": kinds, "sides": sides}
    played = tw.load_scenario(document, plugins=[cruisers, meek])
    return tw.price(played, types, against, 60, seed=1, workers=1)


@pytest.mark.slow
def test_a_type_that_never_fought_has_no_price():
    result = pacifists(["meek", "twin"], "bold")
    assert result.never_fought == ("meek",)
    assert result.prices["meek"] == tw.results.Price(None, 0, None, 100)
    assert result.prices["twin"].value
    assert "meek" not in result.toml
    assert "meek, which never fought" in " ".join(report_of(result, "text").headline.notes)


@pytest.mark.slow
def test_nothing_is_priced_against_a_type_that_never_fought():
    result = pacifists(["bold"], "meek")
    assert (result.prices["bold"], result.toml) == (tw.results.Price(None, 0, None, 100), "")
