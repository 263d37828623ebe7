"""The admiral knows only what its side may know, and what it imagines leaves no trace."""

from pathlib import Path

import pytest
from scipy.stats import binomtest

import tidewar as tw
from tidewar import testing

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


def duel(effort=30):
    return tw.load_scenario(
        "aquazone-duel", {"sides.dsec.captain": "admiral", "tidewar.effort": effort}
    )


def test_it_always_calls_a_coin_that_it_can_see():
    assert bets_won(table("shown")) == BETS


@pytest.mark.parametrize("coin", ["coming", "ordered", "covered", "hidden"])
def test_it_calls_a_coin_that_it_cannot_see_no_better_than_chance(coin):
    assert binomtest(bets_won(table(coin)), BETS, 1 / 2).pvalue > 0.01


def test_its_call_is_the_same_whatever_the_dealer_has_written():
    heads, tails = (table("ordered", orders=[f"call {face}"]) for face in ("heads", "tails"))
    for number in range(20):
        winners = {tw.run(scenario, 1, number).winner for scenario in (heads, tails)}
        assert winners == {"house", "guest"}


def test_its_orders_given_by_hand_make_the_same_battle():
    """So its trials rolled none of the real dice, and were neither counted nor announced."""
    searched, copied = [], []
    with tw.Battle(duel(), 3, observer=lambda _, event: searched.append(event)) as battle:
        result = battle.play()
    assert battle.overrulings

    with tw.Game(duel(), 3, observer=lambda _, event: copied.append(event)) as game:
        while game.request:
            game.delegate()
        assert game.result == result
    told = [it for it in searched if isinstance(it, tw.TurnBegan | tw.BattleEnded)]
    assert len(told) == result.turns + 1
    launches = [it for it in searched if type(it).__name__ == "MissileLaunched"]
    assert sum(result.statistics["aquazone.missiles_launched"].values()) == len(launches)


def test_its_record_verifies_with_no_search(tmp_path, cli):
    """Verifying gives the recorded answers again, so any real die that a trial used would show."""
    played = cli(
        *("run", "aquazone-duel", "--seed", 3, "--log", tmp_path / "duel.jsonl"),
        *("--set", "sides.dsec.captain=admiral", "--set", "tidewar.effort=30"),
    )
    assert "admiral" in played.out
    assert cli("replay", tmp_path / "duel.jsonl", "--verify").status == 0


def test_a_seed_gives_the_same_battles_on_any_number_of_workers():
    one, two = (tw.simulate(duel(10), 6, 1, workers=workers) for workers in (1, 2))
    assert one.digest == two.digest
    assert one.digest != tw.simulate("aquazone-duel", 6, 1, workers=1).digest
