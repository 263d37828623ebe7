"""What AquaZone offers a player, and how other plugins reach into it."""

from types import ModuleType

import pytest

import tidewar as tw
from tests.aquazone.fleet import dsv, duel, hulk, refusals
from tidewar import testing
from tidewar.decisions import IllegalOrderError, ToHit
from tidewar_aquazone import Fire, Helm, Ram, Repair, Steer


def game(moray, east=None):
    scenario = testing.scenario(west=moray, east=east or hulk())
    return tw.Game(scenario, 1, sides=["west"])


def offered(played, kind):
    return [order for order in played.request.choices if isinstance(order, kind)]


def until(played, decision):
    while played.request.decision != decision:
        played.done()


def test_the_helm_orders_on_offer_are_those_that_thrust_2_allows_at_speed_1():
    with game(dsv(thrust=2, speed=1)) as played:
        wanted = {"+0", "+1", "+2", "-1", "P1", "S1", "+1 P1", "+1 S1", "-1 P1", "-1 S1"}
        assert set(map(str, offered(played, Helm))) == wanted


def test_a_helm_order_may_be_given_in_two_parts_but_is_offered_once():
    with game(dsv(speed=2)) as played:
        played.give("+4")
        assert offered(played, Helm) == []
        with pytest.raises(IllegalOrderError, match="that takes 7 thrust"):
            played.give("P3")
        played.give("P2")
        until(played, "LaunchMissiles")
        moray = played.request.view.find("Moray")
        assert (moray.speed, moray.heading) == (6, 300)


def test_each_tube_fires_once_and_each_missile_turns_once():
    with game(dsv(loaded=["guided", "guided"], heading=270)) as played:
        until(played, "LaunchMissiles")
        assert len(offered(played, Fire)) == 2 * 16
        played.give("fire 1 speed 9")
        assert {order.tube for order in offered(played, Fire)} == {2}
        played.give("fire 2 speed 10")
        until(played, "SteerMissiles")
        played.give("steer 1 P12.5")
        assert {(it.missile, it.degrees) for it in offered(played, Steer)} == {
            (2, degrees) for degrees in range(-60, 61, 15)
        }


def test_a_ram_is_offered_only_at_what_could_come_in_range():
    with game(dsv(), [hulk("Near", (50, 24)), hulk("Far", (70, 24))]) as played:
        assert offered(played, Ram) == [Ram("Near")]


def test_a_system_with_a_space_in_its_name_is_written_so_that_it_reads_back():
    assert str(Repair("decoy rack", 2)) == 'repair "decoy rack" with 2'


@pytest.mark.parametrize(("order", "speed"), [("+6", 0), ("+3", 3)])
def test_az4_a_drive_halved_since_the_order_was_written_does_only_what_it_still_can(order, speed):
    auger = hulk("Auger", (36, 44), heading=180, orders=["fire 1 speed 10"])
    battle = duel(dsv(orders=["", order]), auger)
    with battle.dice_showing(6, 6, 1, 1, 6, 1, 1, 1, 1, 1, 1):
        battle.play_turns(2)
    assert (battle["Moray"].thrust, battle["Moray"].speed) == (3, speed)
    assert refusals(battle) == [("+6", "that takes 6 thrust, and it has 3")] * (not speed)


def test_a_bonus_to_hit_counts_in_a_ram():
    def aim(battle, roll):
        roll.bonus += 1

    plugin = ModuleType("keen")
    plugin.tidewar_modifiers = tw.hookimpl(lambda: [tw.Modifier(ToHit, aim)])
    battle = duel(dsv(orders=["ram Hulk"]), hulk(at=(36, 27)), plugins=[plugin])
    with battle.dice_showing(3, 3, stream="aquazone.rams"):
        battle.play_turn()
    assert "D6 [3] + thrust 6 +1 = 10 against D6 [3] + thrust 6 = 9; it lands" in battle.narration()
