"""The tactician, in rulesets that have no tactic for it."""

from dataclasses import dataclass
from math import dist

import pytest

import tidewar as tw
from tests.support import coasts, cruisers, frigates, galleys, rafts, rings
from tests.support.bundled import ROOT
from tests.support.duels import fleets, trial
from tests.support.hulls import Fired
from tests.support.plugins import plugin
from tidewar import testing
from tidewar.decisions import Odds, Permit, Preview

MINES = ROOT / "examples" / "mines.py"


def cruiser(name, at, heading=0, **fields):
    return testing.unit("cruisers.ship", name, at=at, heading=heading, **fields)


def battle(ours, theirs, *plugins, seed=1, neutral=(), **overrides):
    """Our side has the tactician, and theirs lies idle."""
    keys = {"sides.a.captain": "tactician", "sea.edges": "withdraw"} | overrides
    plugins = [cruisers, frigates, *plugins]
    return testing.battle(
        seed=seed, rulesets=[], plugins=plugins, overrides=keys, a=ours, b=theirs, neutral=neutral
    )


def targets(played):
    return [it.target for it in played.events(Fired)]


ANCHORED = {"thrust": 0}


def test_it_fires_every_battery_that_bears():
    played = battle(cruiser("Us", (30, 20), **ANCHORED), cruiser("Foe", (30, 30)))
    played.play_turn()
    assert targets(played) == ["Foe"] * 3


def test_it_spares_friends_neutrals_and_the_protected():
    ours = [cruiser("Us", (30, 20), **ANCHORED), cruiser("Friend", (30, 25), **ANCHORED)]
    theirs = cruiser("Hospital", (32, 28), tags=["protected"])
    played = battle(ours, theirs, neutral=cruiser("Ferry", (28, 28), **ANCHORED))
    played.play_turns(2)
    assert targets(played) == []


def test_it_shoots_at_a_prize_before_a_nearer_foe():
    theirs = [cruiser("Near", (30, 25)), cruiser("Prize", (30, 38), tags=["prize"])]
    played = battle(cruiser("Us", (30, 20), **ANCHORED), theirs)
    played.play_turn()
    assert set(targets(played)) == {"Prize"}


def test_a_fleet_finishes_a_crippled_foe_and_sends_the_rest_of_its_fire_elsewhere():
    ours = [cruiser(f"Us {x}", (x, 20), **ANCHORED) for x in (29, 30, 31)]
    played = battle(ours, [cruiser("Cripple", (30, 26)), cruiser("Whole", (30, 27))])
    played["Cripple"].damage_taken, played["Cripple"].strength = 28, 2 / 30
    played.play_turn()
    shots = targets(played)
    assert shots[0] == "Cripple"
    assert (len(shots), shots.count("Cripple")) == (7, 2)


def test_it_turns_a_broadside_to_the_foe():
    ours = testing.unit("frigates.ship", "Us", at=(30, 30), heading=180)
    played = battle(ours, cruiser("Foe", (30, 16), hull=500))
    played.play_turns(8)
    assert len(targets(played)) >= 6


@pytest.mark.parametrize("heading", [0, 30, 300])
def test_a_fast_ship_brakes_or_turns_in_time_though_its_foe_lies_at_the_edge(heading):
    played = battle(cruiser("Us", (36, 10), heading), cruiser("Foe", (36, 47), hull=500))
    played["Us"].position.speed = 14
    played.play_turns(10)
    assert played["Us"].active


@pytest.mark.parametrize("mine_at", [(36, 15), (37, 12), (34, 20)])
def test_it_goes_round_a_mine(mine_at):
    played = battle(cruiser("Us", (36, 4)), cruiser("Foe", (36, 46), hull=500), MINES)
    with played.entered():
        mine = played.spawn("mines.mine", mine_at, side="b")
    played.play_turns(6)
    trigger = played.weapons(mine)[0].range
    assert not any(tw.passes_within(it.path, mine.at, trigger) for it in played.events(tw.Moved))
    assert played["Us"].at[1] > mine_at[1] + trigger


def test_a_beaten_ship_retreats_by_its_own_edge():
    keys = {"sides.a.tidewar.retreat_at": 0.5, "sides.a.edge": "west"}
    played = battle(cruiser("Us", (40, 8), 90), cruiser("Foe", (60, 8)), **keys)
    played["Us"].strength = 0.2
    assert played.play().units["Us"].status == "escaped"


def test_it_stops_in_a_zone_and_holds_it():
    zone = {"objectives.tidewar.zone": {"at": [50, 30], "radius": 4}}
    played = battle(cruiser("Us", (5, 5)), cruiser("Foe", (2, 46)), **zone)
    played.play_turns(10)
    for _ in range(3):
        played.play_turn()
        assert dist(played["Us"].at, (50, 30)) <= 4


def test_it_chooses_again_when_a_plugin_forbids_its_orders():
    def ban(battle, permit):
        order = permit.order
        if getattr(order, "battery", "") == "fore" or getattr(order, "turn", 0) > 0:
            permit.forbid("not today")

    bans = plugin("bans", modifiers=[tw.Modifier(Permit, ban)])
    played = battle(cruiser("Us", (20, 24)), cruiser("Foe", (55, 24), hull=10), bans)
    assert played.play().winner == "a"
    assert played.events(tw.Refused) == []


def test_an_order_with_only_a_target_and_no_rule_is_given_once_and_closes_the_range():
    hooks = {it: getattr(rafts, f"tidewar_{it}")() for it in ("unit_types", "systems", "orders")}
    ours = testing.unit("bare.raft", "Us", at=(5, 24))
    played = battle(ours, cruiser("Foe", (60, 24)), plugin("bare", **hooks))
    assert played.play().winner == "a"
    orders = [it.orders for it in played.events(tw.Decided) if it.unit == "Us" and it.orders]
    assert orders == [("attack Foe",)] * played.turn


class Lob(tw.Decision):
    pass


@dataclass
class Bomb(tw.Order):
    decision, once = Lob, True
    target: str

    def preview(self, battle, unit):
        return Preview(odds=[Odds(it.name, 1, 5) for it in self.caught(battle)])

    def caught(self, battle):
        return battle.units_within(battle[self.target].at, 3)

    def carry_out(self, battle, unit):
        battle.emit(Fired, unit.name, self.target, 0)


@pytest.mark.parametrize(("friend_at", "bombed"), [((60, 42), []), ((60, 30), ["Foe"])])
def test_it_holds_a_blast_that_would_catch_a_friend(friend_at, bombed):
    bombs = plugin("bombs", orders=[Bomb], systems=[tw.System(tw.asking(Lob), "start")])
    ours = [cruiser("Us", (5, 5)), cruiser("Friend", friend_at, orders=["helm 0 turn 0"])]
    played = battle(ours, cruiser("Foe", (60, 40)), bombs)
    played.play_turn()
    assert targets(played) == bombed


def test_a_fork_plays_on_as_the_battle_itself_does():
    played = tw.Battle(fleets("cruisers", 2, east="tactician"), 1)
    for _ in range(4):
        played.play_turn()
    fork = played.fork()
    assert fork.play().digest == played.play().digest


@pytest.mark.slow
@pytest.mark.parametrize(
    ("kind", "source"),
    [("gyrocopters.gnat", ROOT / "examples" / "gyrocopters"), ("cruisers.ship", cruisers)],
    ids=["free", "momentum"],
)
def test_it_finds_its_way_round_a_coast(kind, source):
    assert coasts.failures(kind, range(15), source) == []


@pytest.mark.slow
@pytest.mark.parametrize("ships", [1, 4])
@pytest.mark.parametrize("ruleset", ["cruisers", "frigates", "galleys"])
def test_it_does_as_well_as_a_captain_that_closes_and_fires(ruleset, ships, request):
    found = trial(ruleset, ships, layouts=12 // ships)
    assert found.left_table == 0
    assert found.shots_left <= found.shots_taken / 20
    if (ruleset, ships) == ("galleys", 1):
        request.applymarker(pytest.mark.xfail(reason="a lone galley scores just under a half"))
    assert sum(found.scores) >= len(found.scores) / 2


@pytest.mark.slow
def test_equal_sides_in_a_ring_win_equally():
    ring = rings.ring("galleys.ship", 3, 2, [galleys])
    wins, chance = rings.evenness(ring.with_overrides({"sides.*.units.*.hull": 4}), 60)
    assert sum(wins) > 30
    assert chance > 0.001
