import pytest

import tidewar as tw
from tests.homebrew.workshop import example
from tidewar import testing

SONAR = [example("sonar")]


def listening(at, listener="aquazone.small_dsv", plugins=SONAR, orders=(), **overrides):
    return testing.battle(
        plugins=plugins,
        overrides=overrides,
        west=testing.unit(listener, "Listener", at=(10, 24), heading=90),
        east=testing.unit("aquazone.small_dsv", "Lurker", at=at, orders=orders),
    )


def seen(battle):
    return [contact.name for contact in battle.view("west").enemies]


def test_a_dsv_is_heard_at_16_inches_and_no_further():
    assert seen(listening((26, 24))) == ["Lurker"]
    assert seen(listening((26.1, 24))) == []


def test_a_boat_is_seen_from_anywhere():
    assert listening((70, 24), "h2o.small_ship").view("east").find("Listener") is not None


def test_a_ping_hears_further_and_gives_the_pinger_away_for_a_turn():
    battle = listening((50, 24), orders=["ping"])
    battle.play_turn()
    assert seen(battle) == ["Lurker"]
    assert battle.view("east").find("Listener") is not None
    battle.play_turn()
    assert (seen(battle), battle.view("east").enemies) == ([], [])


@pytest.mark.parametrize("listener", ["aquazone.small_dsv", "h2o.small_ship"])
def test_a_captains_choice_does_not_change_when_an_unseen_enemy_is_moved(listener):
    def choices(at, plugins):
        battle = listening(at, listener, plugins, **{"sides.west.captain": "tactician"})
        battle.play_turn()
        return [it.orders for it in battle.events(tw.Decided) if it.unit == "Listener"]

    north, south = (68, 46), (68, 2)
    assert choices(north, SONAR) == choices(south, SONAR)
    assert choices(north, []) != choices(south, [])


@pytest.mark.parametrize("listener", ["aquazone.small_dsv", "h2o.small_ship"])
@pytest.mark.parametrize(("x", "pings"), [(20, False), (40, True)])
def test_tacticians_ping_only_when_they_see_no_enemy(listener, x, pings):
    battle = listening((x, 24), listener, **{"sides.west.captain": "tactician"})
    battle.play_turn()
    assert ("Listener orders: ping" in battle.narration()) == pings
