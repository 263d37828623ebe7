"""What is on offer to a boat, and how a plugin reaches into its activation."""

from dataclasses import dataclass

import pytest

import tidewar as tw
from tests.h2o.harbour import CALM, beast, duel, foe, hit_points, play, refusals, ship
from tidewar import testing
from tidewar.decisions import Movement, OrderRule, Permit, ToHit
from tidewar.engine.decisions.offers import offered
from tidewar_h2o import ChooseActions, orders
from tidewar_h2o.events import ShotFired


@dataclass
class Honk(tw.Order):
    decision = ChooseActions
    pattern = example = "honk"


@dataclass
class Bail(orders.CrewAction):
    pattern = example = "bail"
    price = 3


def plugin(*modifiers):
    def note(battle, unit, order):
        battle.state(list).append(str(order))

    class Extras:
        @staticmethod
        @tw.hookimpl
        def tidewar_orders():
            return [OrderRule(Honk, note), OrderRule(Bail, note)]

        @staticmethod
        @tw.hookimpl
        def tidewar_modifiers():
            return modifiers

    return [Extras]


def game(**fields):
    """Us is played by hand, against a foe that only drifts."""
    us = testing.unit("h2o.small_ship", "Us", at=(20, 20), heading=0, **fields)
    scenario = testing.scenario(us=us, them=foe(), overrides=CALM, plugins=plugin())
    return tw.Game(scenario, seed=1, sides=["us"])


def choices(playing):
    return [str(order) for order in playing.request.choices]


def test_at_first_only_a_move_is_on_offer():
    with game() as playing:
        assert choices(playing) == ["move 1", "move 1.5", "move 2", "move 2.5", "move 3"]
        with pytest.raises(tw.TidewarError, match=r"must be a move.*H2O-2"):
            playing.give("turn S45")


def test_the_choices_follow_each_order_as_it_is_carried_out():
    with game() as playing:
        playing.give("move 1")
        assert {"move 2", "turn P45", "fire Foe", "honk", "bail"} <= set(choices(playing))
        assert not {"move 3", "repair", "gun Foe", "board Foe", "fire Us"} & set(choices(playing))
        playing.give("2 sail")
        assert {"2 shred", "hard P90"} <= set(choices(playing))
        assert not {"3 shred", "turn P45", "honk", "bail"} & set(choices(playing))


def test_every_offer_reads_back_and_can_be_shown():
    battle = duel(ship("Us", size="medium"), ship('Odd, "name"', at=(30, 24)))
    for kind in orders.ORDERS[:-1]:
        ever = offered(battle, battle["Us"], battle.rules.orders[kind], ever=True)
        offers = {repr(order): order for order in ever}.values()
        assert len({order.describe() for order in offers}) == len(offers) > 0
        written = [str(order) for order in offers]
        again = duel(ship("Us", *written), ship('Odd, "name"', at=(30, 24)))
        assert [str(order) for (order,) in again.scenario.units[0].script] == written


@pytest.mark.parametrize("word", ["fire", "gun", "attack", "board"])
def test_a_name_with_aboard_in_it_is_written_in_quotes(word):
    written = f'{word} "All aboard Me"'
    battle = duel(ship("Us", written), ship("All aboard Me", at=(30, 24)))
    assert [str(order) for (order,) in battle.scenario.units[0].script] == [written]


def test_an_order_may_follow_a_quoted_name_after_a_space():
    (script,) = duel(ship("Us", 'fire "Foe" turn S45')).scenario.units[0].script
    assert list(script) == [orders.Fire("Foe"), orders.Turn(45)]


@pytest.mark.parametrize(
    ("written", "done", "refused"),
    [
        ("move 1, honk, turn S45", ["honk"], "no ship action left"),
        ("move 1, turn S45, honk", [], "no ship action left"),
        ("move 1, bail, 2 sail", ["bail"], "only 1 of the 2"),
        ("move 1, 2 sail, bail", [], "only 2 of the 3"),
        ("move 1, bail, honk", ["bail"], "its crew have begun"),
    ],
)
def test_a_plugins_order_costs_a_ship_action_or_crew_actions(written, done, refused):
    battle = play(duel(ship("Us", written), plugins=plugin()))
    assert battle.state(list) == done
    assert [refused in line for line in refusals(battle)] == [True]


def forbid(kind):
    def ban(battle, permit):
        if isinstance(permit.order, kind) and permit.unit.name == "Us":
            permit.forbid("it is becalmed", "X-1")

    return plugin(tw.Modifier(Permit, ban))


def test_a_forbidden_order_is_refused_and_costs_nothing():
    battle = play(duel(ship("Us", "fire Foe, turn S45"), plugins=forbid(orders.Fire)))
    assert ("it is becalmed" in refusals(battle)[0], battle["Us"].heading) == (True, 45)


def test_a_ship_that_is_forbidden_to_move_still_acts():
    battle = play(duel(ship("Us", "turn S45"), plugins=forbid(orders.Move)))
    assert (battle["Us"].at, battle["Us"].heading) == ((20, 20), 45)


def aim_better(battle, roll):
    roll.bonus += 3


def test_a_plugin_modifies_a_cannon_and_a_speargun_roll():
    aim = plugin(tw.Modifier(ToHit, aim_better))
    us, them = ship("Us", "fire Foe, attack Foe"), foe(at=(25, 24), crew=1)
    battle = play(duel(us, them, plugins=aim), 7, 5, 8, 2)
    assert (battle["Foe"].damage_taken, hit_points(battle["Foe"])) == (5, [4])
    assert "d20 [7] +3 modifier = 10 against 10" in battle.narration()


def test_a_plugin_modifies_a_megdapus_rolls():
    aim = plugin(tw.Modifier(ToHit, aim_better))
    battle = duel(ship("Us"), foe(at=(60, 5)), neutral=beast((20, 38)), plugins=aim)
    us = play(battle, 3, 9, 2, 4, 4)["Us"]
    assert (us.damage_taken, hit_points(us)) == (9, [6, 2, 6, 6])


def test_a_plugin_modifies_a_move():
    def drag(battle, move):
        move.distance /= 2

    battle = play(duel(ship("Us", "move 3"), plugins=plugin(tw.Modifier(Movement, drag))))
    assert battle["Us"].at == pytest.approx((20, 26))
    assert 'Us has its move changed from 12" to 6"' in battle.narration()


@pytest.mark.parametrize(
    ("at", "bears"),
    [
        ((30, 24), True),
        ((10, 24), True),
        ((30, 29.7), True),
        ((30, 29.9), False),
        ((20, 40), False),
    ],
)
def test_a_broadside_fires_only_abeam(at, bears):
    """30 degrees off the beam, 10" out, is 5.77" ahead."""
    guns = [{"name": "Broadside", "damage": "d6", "range": 99, "arc": 30, "bearings": [-90, 90]}]
    battle = play(duel(ship("Us", "fire Foe", mounts=guns), foe(at=at)), *[2] * bears)
    assert len(battle.events(ShotFired)) == bears
    assert ["outside the arc of its Broadside" in it for it in refusals(battle)] == [True] * (
        not bears
    )
    assert battle["Us"].blueprint.weapons[0].bears((20, 24), 0, at) == bears
