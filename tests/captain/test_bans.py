"""The built-in tacticians under another plugin's `Permit`."""

import pytest

import tidewar as tw
from tests.aquazone import fleet
from tests.h2o.harbour import duel, foe, ship
from tidewar.decisions import Permit
from tidewar_aquazone.orders import Fire, Load, Unload
from tidewar_h2o import orders

BOAT = {"sides.us.captain": "tactician"}
DSV = {"sides.west.captain": "tactician"}


def ban(banned):
    def forbid(battle, permit):
        if banned(permit.unit, permit.order):
            permit.forbid("it is banned")

    class Ban:
        @staticmethod
        @tw.hookimpl
        def tidewar_modifiers():
            return [tw.Modifier(Permit, forbid)]

    return [Ban]


def kind(*kinds):
    return ban(lambda unit, order: isinstance(order, kinds))


def given(battle):
    return [order for it in battle.play_turn() if isinstance(it, tw.Decided) for order in it.orders]


def play(scenario, number):
    heard = []
    result = tw.Battle(scenario, 1, number, observer=lambda _, it: heard.append(it)).play()
    kinds = {
        type(it) for each in heard if isinstance(each, tw.Decided) for it in each.answer.orders
    }
    return result.digest, kinds, [it.why for it in heard if isinstance(it, tw.Refused)]


@pytest.mark.parametrize("name", ["h2o-skirmish", "mixed"])
def test_a_ban_on_orders_that_are_never_given_changes_nothing(name):
    unused = orders.Dash, orders.TrickTurn, Unload
    usual, banned = tw.load_scenario(name), tw.load_scenario(name, plugins=kind(*unused))
    played = {number: play(usual, number) for number in range(3)}
    untouched = {number: it for number, it in played.items() if it[1].isdisjoint(unused)}
    assert untouched
    assert {number: play(banned, number) for number in untouched} == untouched


@pytest.mark.parametrize(
    "banned", ["Fire", "Attack", "Turn", "HardTurn", "Sail", "Shred", "Repair", "CrewGun"]
)
def test_a_boat_never_gives_a_banned_order(banned):
    banned = getattr(orders, banned)
    _, kinds, refusals = play(tw.load_scenario("h2o-skirmish", plugins=kind(banned)), 0)
    assert banned not in kinds
    assert "it is banned" not in refusals
    assert kinds & {orders.Fire, orders.Attack}


@pytest.mark.parametrize(("banned_from", "fires"), [(range(25), True), (range(25, 99), False)])
def test_a_boat_judges_a_ban_from_where_its_move_will_end(banned_from, fires):
    zone = ban(lambda unit, it: isinstance(it, orders.Fire) and int(unit.at[1]) in banned_from)
    battle = duel(ship("Us", at=(20, 24)), foe(at=(34, 36)), overrides=BOAT, plugins=zone)
    assert ("fire Foe" in given(battle)) == fires
    assert not battle.events(tw.Refused)


def test_a_boat_that_may_not_turn_tries_a_trick():
    us, them = ship("Us", at=(10, 10)), foe(at=(70, 2))
    battle = duel(us, them, overrides=BOAT, plugins=kind(orders.Turn))
    assert any(order.startswith("trick") for order in given(battle))


def test_a_dsv_loads_heat_seekers_if_guided_missiles_are_banned():
    no_guided = ban(lambda unit, order: isinstance(order, Load) and order.warhead == "guided")
    battle = fleet.duel(fleet.dsv(loaded=[]), fleet.hulk(), overrides=DSV, plugins=no_guided)
    assert {"load 1 heat", "load 2 heat"} <= set(given(battle))


def test_a_dsv_fires_at_the_next_speed_if_the_best_is_banned():
    def speed(plugins):
        ours = fleet.dsv(loaded=["guided"])
        battle = fleet.duel(ours, fleet.hulk(at=(30, 15)), overrides=DSV, plugins=plugins)
        return next(int(it.split()[-1]) for it in given(battle) if it.startswith("fire"))

    best = speed([])
    assert abs(speed(ban(lambda _, it: isinstance(it, Fire) and it.speed == best)) - best) == 1
