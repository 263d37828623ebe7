"""What the captains' kit makes of the table."""

import pytest

import tidewar as tw
from tidewar import captains, testing


def names(contacts):
    return [it.name for it in contacts]


def table(**theirs):
    return testing.battle(
        home=testing.unit("h2o.small_ship", "Us", at=(0, 0)),
        away=[
            testing.unit("h2o.small_ship", "Boat", at=(30, 0)),
            testing.unit("aquazone.small_dsv", "Sub", at=(60, 0), **theirs),
        ],
    )


@pytest.mark.parametrize(
    ("side", "tags", "fought"),
    [
        ("away", [], True),
        ("away", ["protected"], False),
        ("home", ["hostile", "prize"], False),
        (None, [], False),
        (None, ["hostile"], True),
        (None, ["prize"], True),
        (None, ["hostile", "protected"], False),
    ],
)
def test_side_and_tags_decide_who_is_a_foe(side, tags, fought):
    battle = table()
    battle.spawn("aquazone.small_dsv", (9, 9), side=side, name="It").tags |= set(tags)
    assert ("It" in names(captains.foes(battle.view("home")))) is fought


def test_foes_are_active_and_can_be_sought_nearby():
    battle = table()
    view = battle.view("home")
    assert names(captains.foes(view, view.near((0, 0), 40))) == ["Boat"]
    battle.retire(battle["Boat"], "disabled")
    assert names(captains.foes(view)) == ["Sub"]


def test_the_prize_is_a_foe_in_reach():
    battle = table(tags=["prize"], layer="deep")
    assert captains.prize(battle.view("home")).name == "Sub"
    assert captains.prize(battle.view("home"), ["surface"]) is None
    assert captains.prize(battle.view("away")) is None


def test_a_side_fears_all_ordnance_but_what_it_steers():
    class Dart(tw.UnitType):
        kind = "ordnance"

    battle = table()
    seeker = [tw.Seeker(45, ("surface",))]
    for name, side, speed, parts in [
        ("theirs", "away", 6, []),
        ("spent", "away", 0, []),
        ("ours", "home", 6, []),
        ("our seeker", "home", 6, seeker),
    ]:
        battle.spawn(Dart(), (9, 9), side=side, name=name, components=parts).position.speed = speed
    assert names(captains.threats(battle.view("home"))) == ["theirs", "our seeker"]
