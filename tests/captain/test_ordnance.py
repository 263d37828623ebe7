"""The water that ordnance threatens follows from its own traits."""

import pytest

import tidewar as tw
from tests.aquazone.fleet import dsv, duel, hulk
from tidewar.captains import hazards, peril


def threat(warhead, point, layer="surface", **options):
    """A missile has run to (10, 34), and goes north at 12."""
    launcher = dsv(at=(10, 22), heading=0, loaded=[warhead], orders=["fire 1 speed 12"])
    battle = duel(launcher, hulk(at=(70, 2)), options)
    battle.play_turn()
    return peril(hazards(battle.view("east"), point, 0, layer), point)


@pytest.mark.parametrize("blast", [2, 6, 10])
def test_a_guided_missile_threatens_its_blast_radius_beyond_its_move(blast):
    assert threat("guided", (10, 46 + blast - 0.1), blast_radius=blast)
    assert not threat("guided", (10, 46 + blast + 0.1), blast_radius=blast)


def test_a_guided_missile_is_harmless_to_what_it_flies_past():
    assert not threat("guided", (10, 41), blast_radius=2)


@pytest.mark.parametrize(("turn", "reached"), [(30, False), (60, False), (90, True)])
def test_a_guided_missile_threatens_as_far_aside_as_it_can_turn(turn, reached):
    assert bool(threat("guided", (16, 40), blast_radius=2, guided_turn=turn)) == reached


@pytest.mark.parametrize(("off", "reached"), [(19, True), (21, False)])
def test_a_heat_seeker_threatens_its_arc(off, reached):
    assert bool(threat("heat", tw.ahead((10, 34), off, 10), seeker_arc=20)) == reached


def test_the_threat_is_the_mean_damage_in_the_layers_that_it_reaches():
    sure = threat("guided", (10, 46))
    assert threat("heat", (10, 40), detonate_on=4) == pytest.approx(sure / 2)
    assert threat("guided", (10, 46), missile_dice=8) == pytest.approx(2 * sure)
    assert not threat("guided", (10, 46), "air")
