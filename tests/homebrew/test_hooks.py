"""A test for each hook, named after it. A class serves as the plugin."""

from dataclasses import dataclass

import pytest

import tidewar as tw
from tests.homebrew.workshop import RAFTS
from tidewar import testing


def play(overrides=None, written=(), captain="idle", **hooks):
    """A raft a side, 10" apart, with a plugin called `extra` whose hooks give these answers."""
    marked = {f"tidewar_{hook}": answering(answer) for hook, answer in hooks.items()}
    return testing.battle(
        plugins=[RAFTS, type("Extra", (), marked)],
        overrides=overrides,
        captain=captain,
        west=testing.unit("rafts.raft", "West", at=(10, 10), orders=written),
        east=testing.unit("rafts.raft", "East", at=(20, 10)),
    )


def answering(answer):
    return tw.hookimpl(lambda: answer)


class Tide(tw.Settings):
    height: int = tw.setting(1, ge=0)


class Signal(tw.Decision):
    pass


@dataclass
class Hoist(tw.Order):
    decision, pattern, example = Signal, "hoist (?P<flags>{int})", "hoist 2"
    flags: int


def signal(battle):
    for order in battle.ask(battle["West"], Signal()):
        battle["West"].bulk = order.flags


def test_tidewar_about():
    about = tw.About("Needs boats", requires=["h2o"])
    assert play({"rulesets": ["h2o"]}, about=about).rules.table("h2o.fubar").die == "d6"
    with pytest.raises(tw.PluginError, match="extra requires h2o"):
        play(about=about)


def test_tidewar_options():
    assert play({"extra.height": 4}, options=Tide).options(Tide).height == 4
    with pytest.raises(tw.ScenarioError, match=r"extra\.height"):
        play({"extra.height": -1}, options=Tide)


def test_tidewar_side_options():
    sides = play({"sides.west.extra.height": 4}, side_options=Tide).scenario.sides
    assert [sides[side].options(Tide).height for side in ("west", "east")] == [4, 1]


def test_tidewar_tables():
    class Omen(tw.Settings):
        effect: str

    rows = {"die": "d6", "1-5": {"effect": "calm"}, "6": {"effect": "storm"}}
    effects = [tw.Effect("extra.omens", name, name.upper) for name in ("calm", "storm")]
    battle = play(tables=[tw.Table("omens", Omen, rows), *effects])
    table = battle.table("extra.omens")
    with battle.dice_showing(6):
        score, row = table.roll(battle.dice("extra.omens"))
    assert (score, table.effects[row.effect]()) == (6, "STORM")


def test_tidewar_unit_types():
    class Buoy(tw.UnitType):
        kind = "objective"

    battle = play(unit_types={"buoy": Buoy(), "barge": {"base": "rafts.raft", "logs": 30}})
    assert battle.spawn("extra.buoy", (5, 5)).kind == "objective"
    barge = battle.spawn("extra.barge", (5, 5)).type
    assert (barge.logs, barge.paddle) == (30, 6)


def test_tidewar_equipment():
    class Plating(tw.Equipment):
        plates: int = 1

        def fit_out(self, battle, unit):
            return [tw.HullArmour(self.plates)]

    battle = play({"sides.west.units.West.extra.plates": 3}, equipment=Plating)
    assert (battle["West"].armour, battle["East"].armour) == (3, 1)


def test_tidewar_systems():
    phases = ["end", "setup", "move"]
    systems = [tw.System(lambda b, it=it: b.say(it), it, name=it) for it in phases]
    battle = play(systems=systems)
    battle.play_turns(2)
    assert [it.text for it in battle.events(tw.Told)] == ["setup", "move", "end", "move", "end"]


def test_tidewar_orders():
    hooks = {"orders": [Hoist], "systems": [tw.System(signal, "start")]}
    battle = play(written=["HOIST 7"], **hooks)
    battle.play_turn()
    assert battle["West"].bulk == 7
    with pytest.raises(tw.ScenarioError, match="Did you mean 'hoist 2'"):
        play(written=["hoyst 7"], **hooks)


@pytest.mark.parametrize(
    ("captain", "flags", "attacks"), [("tactician", 3, 1), ("showy", 6, 1), ("idle", 1, 0)]
)
def test_tidewar_captains(captain, flags, attacks):
    captains = [
        tw.Captain("tactician", {Signal: lambda *_: [Hoist(2)]}),
        tw.Captain("showy", {Signal: lambda *_: [Hoist(5)]}),
        tw.Advice(Signal, lambda view, me, decision, orders: [Hoist(orders[0].flags + 1)]),
    ]
    battle = play(captain=captain, captains=captains, systems=[tw.System(signal, "start")])
    battle.play_turn()
    assert battle["West"].bulk == flags
    assert battle.narration().count("West orders: attack East") == attacks


def test_tidewar_objectives():
    class HoldOut(tw.Objective):
        turns: int

        def judge(self, battle):
            return tw.Verdict("east", "it held out") if battle.turn == self.turns else None

    result = play({"objectives.extra.hold.turns": 3}, objectives={"hold": HoldOut}).play()
    assert (result.winner, result.turns, result.ended_by) == ("east", 3, "objective")


def test_tidewar_listeners():
    sink = tw.Listener(tw.HitLanded, lambda b, hit: b.retire(b[hit.target], "destroyed"))
    battle = play(written=["attack East"], listeners=[sink])
    with battle.dice_showing(1, 1):
        battle.play_turn()
    assert battle["East"].status == "destroyed"


def test_tidewar_modifiers():
    def double(battle, hit):
        hit.points *= 2

    battle = play(written=["attack East"], modifiers=[tw.Modifier(tw.Hit, double)])
    with battle.dice_showing(2, 3):
        battle.play_turn()
    assert battle["East"].damage_taken == 10


def test_tidewar_statistics():
    turns = tw.Statistic("turns", tw.TurnBegan, lambda began: {"sum": began.turn})
    assert play({"turns": 4}, statistics=[turns]).play().statistics["extra.turns"] == {"sum": 10}


def test_tidewar_checks():
    def brief(scenario):
        if scenario.turns < 10:
            yield tw.Problem("turns", "is brief", warning=scenario.turns > 1)

    (warning,) = play({"turns": 5}, checks=[brief]).scenario.warnings
    assert str(warning) == "turns: is brief (in --set)"
    with pytest.raises(tw.ScenarioError, match="turns: is brief"):
        play({"turns": 1}, checks=[brief])
