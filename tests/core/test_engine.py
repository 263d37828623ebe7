"""Dice, tables, events and what captains are shown."""

from collections import Counter
from dataclasses import dataclass, field
from math import sqrt

import pytest

import tidewar as tw
from tests.support import rafts
from tests.support.skirmish import two_rafts
from tidewar import testing
from tidewar.base import limits


def test_dice_are_fair():
    dice, rolls = two_rafts().dice("test"), 12_000
    for faces, draw in [(6, lambda: dice.d(6)), (6, lambda: tuple(dice.shuffled("abc")))]:
        counts = Counter(draw() for _ in range(rolls))
        assert len(counts) == faces
        assert all(abs(each - rolls / 6) <= 4 * sqrt(rolls * 5 / 36) for each in counts.values())


def test_rounding_keeps_the_mean_and_rolls_nothing_for_a_whole_number():
    battle = two_rafts()
    mean = sum(battle.dice("test").round(2.3) for _ in range(5000)) / 5000
    assert abs(mean - 2.3) <= 4 * sqrt(0.3 * 0.7 / 5000)
    with battle.dice_showing():
        assert [battle.dice("test").round(each) for each in (7 * 0.1 / 0.1, 3 * 0.7 / 0.7)] == [
            7,
            3,
        ]


@pytest.mark.parametrize(
    ("text", "mean"), [("d6", 3.5), (" 2D6 ", 7), ("d12 + 1", 7.5), ("3d4\u22122", 5.5)]
)
def test_dice_expressions(text, mean):
    assert tw.mean_roll(text) == mean


def test_an_event_that_nothing_observes_is_never_built():
    built = []

    class Costly(tw.Event):
        def __init__(self):
            built.append(self)

    class Noisy:
        @tw.hookimpl
        def tidewar_systems():
            return [tw.System(lambda battle: battle.emit(Costly), "end", name="shout")]

    scenario = two_rafts(Noisy, overrides={"turns": 2}).scenario
    tw.run(scenario)
    assert not built
    with tw.Battle(scenario) as battle:
        assert built == [] != [each for each in battle.play_turn() if isinstance(each, Costly)]


@pytest.mark.parametrize("echoes", [1, 2])
def test_events_that_set_off_events_for_ever_are_stopped(echoes):
    def echo(battle, event):
        depth = len(event.text) + 1
        for _ in range(echoes if echoes == 1 or depth < 40 else 0):
            battle.say("x" * depth)

    class Echo:
        @tw.hookimpl
        def tidewar_listeners():
            return [tw.Listener(tw.Told, echo)]

    with pytest.raises(tw.BattleError, match="keep setting off more events"):
        two_rafts(Echo).say("")


def test_spawning_is_limited(monkeypatch):
    monkeypatch.setattr(limits, "SPAWNED", 3)
    battle = two_rafts()
    assert [battle.spawn("rafts.raft", (1, 1)).name for _ in range(3)] == [
        "raft 1",
        "raft 2",
        "raft 3",
    ]
    with pytest.raises(tw.BattleError, match="at most 3 entities"):
        battle.spawn("rafts.raft", (1, 1))


def test_dice_in_one_roll_are_limited():
    with pytest.raises(tw.TidewarError, match="limit of 1,000"):
        two_rafts().dice("test").pool(10**9, 6)


def test_components_come_and_go_in_queries_oldest_first():
    battle = two_rafts()
    for name in ("East", "West"):
        battle.attach(battle[name], tw.HullArmour(2))
        assert battle[name].armour == 2
    assert [each.name for each in battle.units_with(tw.HullArmour)] == ["West", "East"]
    battle.detach(battle["West"], tw.HullArmour)
    battle.retire(battle["East"], "destroyed")
    battle.retire(battle["East"], "destroyed")
    assert battle.units_with(tw.HullArmour) == ()


@dataclass
class Hold:
    crates: list[int] = field(default_factory=lambda: [1])
    labels: dict[str, list[int]] = field(default_factory=lambda: {"a": [1]})
    weight: int = 3

    def double(self):
        return 2 * self.weight


@pytest.mark.parametrize(
    "tamper",
    [
        lambda me, hold: setattr(me, "at", (0, 0)),
        lambda me, hold: setattr(me, "strength", 9),
        lambda me, hold: setattr(me.type, "logs", 99),
        lambda me, hold: setattr(hold, "weight", 0),
        lambda me, hold: hold.crates.append(2),
        lambda me, hold: hold.labels["a"].append(2),
        lambda me, hold: hold.labels.clear(),
    ],
)
def test_a_captains_view_is_read_only(tamper):
    battle = two_rafts()
    battle.attach(battle["West"], Hold())
    view = battle.view("west")
    hold = view.read(view.friends[0], Hold)
    assert (hold.double(), hold.crates) == (6, (1,))
    with pytest.raises((AttributeError, ValueError)):
        tamper(view.friends[0], hold)
    assert battle["West"][Hold] == Hold()


def test_a_contacts_motion_is_where_it_is_now():
    battle = two_rafts()
    contact = battle.view("east").find("West")
    battle.move(battle["West"], (3, 4), heading=400)
    battle["West"].position.speed = 5
    assert contact.motion() == ((3, 4), 40, 5)


def test_secret_components_are_shown_only_to_their_own_side():
    class Plan(Hold):
        secret = True

    battle = two_rafts()
    battle.attach(battle["West"], Plan())
    west, east = battle.view("west"), battle.view("east")
    assert west.read(west.find("West"), Plan).weight == 3
    assert east.read(east.find("West"), Plan) is None


@pytest.mark.parametrize("answer", [["attack East"], "attack East"])
def test_a_captain_that_answers_with_no_list_of_orders_is_named(answer):
    class Muddled:
        @tw.hookimpl
        def tidewar_captains():
            return [tw.Captain("muddled", {rafts.ChooseFoe: lambda view, me, _: answer})]

    with pytest.raises(tw.BattleError, match="captain 'muddled' gave 'attack East'"):
        two_rafts(Muddled, captain="muddled").play_turn()


def test_a_written_order_that_never_comes_up_is_accounted_for():
    west = [testing.unit("rafts.raft", "A", orders=["attack C"]), testing.unit("rafts.raft", "B")]
    battle = testing.battle(plugins=[rafts], west=west, east=testing.unit("rafts.raft", "C"))
    battle.retire(battle["A"], "destroyed")
    battle.play_turn()
    assert "A cannot carry out 'attack C': it is destroyed" in battle.narration()


def test_a_third_ruleset_fights_both_built_ins():
    scenario = testing.scenario(
        plugins=[rafts],
        captain="tactician",
        subs=testing.unit("aquazone.small_dsv", count=2),
        boats=testing.unit("h2o.small_ship", count=2),
        rafts=testing.unit("rafts.raft", count=4, logs=30),
    )
    blows = set()

    def note(battle, event):
        if isinstance(event, tw.HitLanded) and event.source and event.points:
            blows.add((battle[event.source].side, battle[event.target].side))

    results = [tw.Battle(scenario, 1, each, observer=note).play() for each in range(10)]
    assert blows >= {("rafts", "subs"), ("rafts", "boats"), ("subs", "rafts"), ("boats", "rafts")}
    hurt = {unit.side for result in results for unit in result.units.values() if unit.damage_taken}
    assert hurt == {"subs", "boats", "rafts"}
