"""The admiral knows only what its side may know, and what it imagines leaves no trace."""

from pathlib import Path

import pytest
from scipy.stats import binomtest

import tidewar as tw
from tests.core.games import delegated
from tidewar import testing
from tidewar_aquazone import MissileLaunched

BETS = 200


def table(coin, **dealer):
    return testing.scenario(
        plugins=[Path(__file__).with_name("bets.py")],
        captain="tactician",
        house=testing.unit("bets.player", "Dealer", **dealer),
        guest=testing.unit("bets.player", "Punter"),
        overrides={"bets.coin": coin, "sides.guest.captain": "admiral", "tidewar.effort": 30},
    )


def bets_won(scenario):
    return sum(tw.run(scenario, 1, number).winner == "guest" for number in range(BETS))


def duel(kind="aquazone.small_dsv", effort=60):
    """The admiral against the tactician. Its one unit has all the effort, so it always searches."""
    sides = {"ours": {"captain": "admiral", "units": [kind]}, "theirs": {"units": [kind]}}
    document = {"rulesets": [kind.partition(".")[0]], "turns": 8, "sides": sides}
    return tw.load_scenario(document, {"tidewar.effort": effort})


def test_it_always_calls_a_coin_that_it_can_see():
    assert bets_won(table("shown")) == BETS


@pytest.mark.slow
@pytest.mark.parametrize("coin", ["coming", "ordered", "covered", "hidden"])
def test_it_calls_a_coin_that_it_cannot_see_no_better_than_chance(coin):
    assert binomtest(bets_won(table(coin)), BETS, 1 / 2).pvalue > 0.01


def test_its_call_is_the_same_whatever_the_dealer_has_written():
    heads, tails = (table("ordered", orders=[f"call {face}"]) for face in ("heads", "tails"))
    for number in range(20):
        winners = {tw.run(scenario, 1, number).winner for scenario in (heads, tails)}
        assert winners == {"house", "guest"}


def test_its_trials_are_neither_announced_nor_counted():
    events = []
    with tw.Battle(duel(), 3, observer=lambda _, event: events.append(event)) as battle:
        result = battle.play()
    assert result.digest != tw.run(duel(effort=0), 3).digest, "it searched, and overruled"
    assert sum(isinstance(it, tw.TurnBegan) for it in events) == result.turns
    launches = sum(isinstance(it, MissileLaunched) for it in events)
    assert sum(result.statistics["aquazone.missiles_launched"].values()) == launches


def test_a_game_that_delegates_to_it_is_the_same_battle():
    with tw.Game(duel(), 3) as game:
        assert delegated(game) == tw.run(duel(), 3)


@pytest.mark.slow
@pytest.mark.parametrize("kind", ["aquazone.small_dsv", "h2o.small_ship"])
def test_its_record_verifies_with_no_search(kind):
    """Verifying gives the recorded answers again, so any real die that a trial used would show."""
    records = (tw.record(duel(kind), 3, number) for number in range(10))
    record = next(it for it in records if "The admiral overrules" in it.narration())
    assert record.verify() == []


@pytest.mark.slow
def test_a_seed_gives_the_same_battles_on_any_number_of_workers():
    one, two = (tw.simulate(duel(), 6, 1, workers=workers) for workers in (1, 2))
    assert one.digest == two.digest
    assert one.digest != tw.simulate(duel(effort=0), 6, 1, workers=1).digest
