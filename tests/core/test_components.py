"""esper holds the one copy of every component."""

import esper
import pytest

import tidewar as tw
from tidewar import testing
from tidewar.components import Damage, Depth, Standing, Tags
from tidewar.engine.space.index import CROWD


def meeting(count=1):
    subs = [
        testing.unit("aquazone.small_dsv", f"Sub {n}", at=(5, 2 + n * 0.8)) for n in range(count)
    ]
    return testing.battle(subs=subs, boats=testing.unit("h2o.small_ship", "Boat", at=(40, 20)))


def test_a_unit_reads_what_esper_holds():
    with meeting() as battle, battle._state.table.world:
        sub = battle["Sub 0"]
        esper.add_component(sub.entity, tw.Thrust(99, 99))
        assert sub.thrust == 99
        esper.component_for_entity(sub.entity, Standing).status = "disabled"
        assert not sub.active


def test_status_damage_layer_and_tags_are_components():
    with meeting() as battle:
        sub = battle["Sub 0"]
        sub.layer, sub.tags, sub.damage_taken, sub.strength = "deep", frozenset({"x"}), 3, 0.5
        assert (sub[Depth], sub[Tags]) == (Depth("deep"), Tags(frozenset({"x"})))
        assert sub[Damage] == Damage(3, 0.5)
        battle.attach(sub, Depth("air"))
        battle.retire(sub, "disabled")
        assert (sub.layer, sub[Standing].status) == ("air", "disabled")


@pytest.mark.parametrize("count", [1, CROWD])
def test_a_new_position_moves_the_unit_for_everyone(count):
    with meeting(count) as battle:
        sub, view = battle["Sub 0"], battle.view("boats")
        assert not battle.units_within((200, 200), 1)
        battle.attach(sub, tw.Position((200, 200), 90))
        assert (sub.at, sub.heading, view.find("Sub 0").at) == ((200, 200), 90, (200, 200))
        assert battle.units_within((200, 200), 1) == [sub]
        assert battle.query(tw.Position)[0][1] is sub.position


def test_a_join_follows_what_is_attached_and_detached():
    with meeting() as battle:
        sub, boat = battle["Sub 0"], battle["Boat"]
        assert not battle.units_with(tw.Position, tw.Seeker)
        for unit in (boat, sub):
            battle.attach(unit, tw.Seeker(10, ()))
        assert battle.units_with(tw.Position, tw.Seeker) == (sub, boat)
        battle.detach(sub, tw.Seeker)
        assert battle.query(tw.Seeker, tw.Position) == ((boat, boat[tw.Seeker], boat.position),)


def test_a_unit_cannot_be_left_without_a_position():
    with meeting() as battle, pytest.raises(ValueError, match="every unit has a Position"):
        battle.detach(battle["Boat"], tw.Position)


def test_units_can_be_read_after_they_or_the_battle_are_gone():
    with meeting() as battle:
        sub, boat = battle["Sub 0"], battle["Boat"]
        thrust, crew = sub[tw.Thrust], boat[tw.Crew]
        battle.retire(sub, "destroyed")
    assert sub[tw.Thrust] is thrust
    assert boat[tw.Crew] is crew
    assert battle.units_with(tw.Crew) == (boat,)
