"""A battle that waits: its calls, its refusals, its secrets and its worlds."""

import gc
import threading
from concurrent.futures import ThreadPoolExecutor
from random import Random

import esper
import pytest

import tidewar as tw
from tests.core.games import delegated, game_of, seen, wander
from tests.homebrew.workshop import example, example_scenario, raft_fight, write
from tidewar import testing
from tidewar.decisions import IllegalOrderError
from tidewar.engine.decisions.secrets import may_know


def duel(plugins=(), **keywords):
    west = testing.unit("aquazone.medium_dsv", "Moray", at=(10, 24), heading=90, speed=4)
    east = testing.unit("aquazone.medium_dsv", "Borer", at=(60, 24), heading=270)
    scenario = testing.scenario(west=west, east=east, captain="tactician", plugins=plugins)
    return tw.Game(scenario, 1, **keywords)


def test_a_request_names_its_side_unit_and_decision():
    with duel(sides=["WEST"]) as game:
        request = game.request
        assert (request.side, request.unit, request.decision) == ("west", "Moray", "WriteOrders")
        assert request.view.side == "west"


def test_an_order_is_given_in_notation_and_carried_out():
    with duel(sides="west") as game:
        game.give("+2")
        assert [str(order) for order in game.request.given] == ["+2"]
        while game.turn == 1:
            game.done()
        assert game.view("west").find("Moray").at == pytest.approx((16, 24))


@pytest.mark.parametrize(
    ("order", "why"),
    [
        ("+99", r"Moray cannot '\+99': .* \[AZ-\d+\]"),
        ("+1, +99", "Moray cannot"),
        ("fire 1 speed 12", "no answer to WriteOrders"),
        ("ram Nobody", "Nobody"),
        ("sail away", "cannot read the order 'sail away'"),
        ("  ", "no order"),
        (7, "expected an order"),
    ],
)
def test_a_bad_order_says_why_and_changes_nothing(order, why):
    with duel() as game:
        before = seen(game.request)
        with pytest.raises(tw.InputError, match=why):
            game.give(order)
        assert seen(game.request) == before
        assert delegated(game) == tw.run(game.scenario, 1)


def test_a_refusal_carries_its_rule_id():
    with duel() as game, pytest.raises(IllegalOrderError) as refusal:
        game.give("load 99 guided")
    assert refusal.value.rule == "AZ-12"


def test_undo_goes_back_step_by_step_to_the_start():
    with game_of("mixed") as game:
        chance, history = Random(1), []
        for _ in range(20):
            history.append(seen(game.request))
            wander(game, chance, 1)
        while history:
            game.undo()
            assert seen(game.request) == history.pop()
        with pytest.raises(tw.InputError, match="nothing to undo"):
            game.undo()


def test_a_finished_game_takes_no_order_but_can_be_undone():
    with duel() as game:
        result = delegated(game)
        game.done()
        with pytest.raises(tw.InputError, match="over"):
            game.give("+1")
        game.undo()
        assert game.result is None
        assert delegated(game) == result


def test_a_fork_with_a_seed_has_the_same_past_and_other_dice():
    with game_of("mixed") as game:
        wander(game, Random(2), 12)
        forks = [game.fork(seed) for seed in (1, 1, 2)]
        assert all(seen(fork.request) == seen(game.request) for fork in forks)
        first, again, other = [delegated(fork).digest for fork in forks]
        assert first == again
        assert len({first, other, delegated(game).digest}) == 3


def test_an_old_request_still_has_the_choices_that_it_had():
    with game_of("mixed") as game, game.fork() as twin:
        request = game.request
        wander(game, Random(3), 15)
        assert request.choices == twin.request.choices


def test_a_hint_is_what_the_captain_would_order_and_changes_nothing():
    with duel(sides="west") as game:
        hint, decided = game.hint("tactician"), []
        game.observer = lambda _, event: decided.append(event)
        game.delegate()
        assert hint
        assert decided[0].orders == tuple(map(str, hint))
        assert delegated(game) == tw.run(game.scenario, 1)


def test_an_unknown_side_is_refused():
    with pytest.raises(tw.InputError, match=r"unknown side 'wets'\. Did you mean 'west'"):
        duel(sides=["wets"])


def test_a_side_sees_the_same_whatever_the_enemy_has_secretly_ordered():
    shown = []
    for secret in ("+0", "+3 S1", "-2 P1"):
        news = []

        def hear(battle, event, news=news):
            if may_know(battle, "east", event):
                news.append(event)

        with duel(observer=hear) as game:
            game.give(secret)
            while game.request.side == "west":
                game.done()
            shown.append((seen(game.request), game.hint(), news))
    assert all(each == shown[0] for each in shown)


def test_a_hidden_unit_is_neither_offered_nor_told_from_one_that_does_not_exist():
    with duel(plugins=[example("sonar")]) as game:
        while game.request.decision != "WriteOrders":
            game.done()
        request = game.request
        hidden = [it.name for it in game.scenario.units if not request.view.find(it.name)]
        assert hidden
        assert not [it for it in request.choices if getattr(it, "target", None) in hidden]
        for name in (hidden[0], "Nobody"):
            with pytest.raises(IllegalOrderError, match=f"unknown unit in sight '{name}'"):
                game.give(f"ram {name}")


@pytest.mark.parametrize(
    ("name", "orders"),
    [
        ("mines", {"lay mine"}),
        ("decoys", {"drop decoy"}),
        ("sonar", {"ping"}),
        ("gyrocopters", {"move 14", "move 7", "fire Harpoon"}),
    ],
)
def test_the_orders_of_each_example_are_on_offer(name, orders):
    with tw.Game(example_scenario(name), 1) as game:
        while orders and game.request:
            offered = [str(order) for order in game.request.choices]
            orders = {it for it in orders if not any(each.startswith(it) for each in offered)}
            game.delegate()
    assert not orders


def test_a_homebrew_s_figure_is_refused_by_its_declared_bounds():
    with tw.Game(example_scenario("gyrocopters"), 1) as game:
        while game.request.decision != "ChooseMove":
            game.delegate()
        first = game.request.unit
        with pytest.raises(IllegalOrderError, match="must be from 0 to"):
            game.give("move 9999")
        game.give("move 3.3 S7")
        assert (game.request.unit, game.request.decision) != (first, "ChooseMove")


def test_a_rule_that_fails_leaves_the_game_as_it_was(tmp_path):
    code = """
        from dataclasses import dataclass
        from tidewar.decisions import OrderRule
        class Choose(tw.Decision): ...
        @dataclass
        class Scuttle(tw.Order):
            decision, pattern, example = Choose, "scuttle", "scuttle"
        def choose(battle):
            battle.command(battle.units[0], Choose())
    """
    orders, systems = "[OrderRule(Scuttle, lambda *_: 1 / 0)]", "[tw.System(choose, 'start')]"
    scenario = raft_fight(write(tmp_path, "leaky", code, orders=orders, systems=systems))
    with tw.Game(scenario, 1) as game:
        with pytest.raises(tw.BattleError, match="ZeroDivisionError"):
            game.give("scuttle")
        assert game.request.decision == "Choose"
        assert delegated(game) == tw.run(scenario, 1)


def test_twenty_games_wait_at_once_while_a_study_runs():
    scenario = tw.load_scenario("mixed", {"turns": 4})
    games = [tw.Game(scenario, seed) for seed in range(20)]
    with ThreadPoolExecutor() as pool:
        study = pool.submit(tw.simulate, scenario, 20, seed=1, workers=1)
        while waiting := [game for game in games if game.request]:
            for game in waiting:
                game.delegate()
    assert [game.result for game in games] == [tw.run(scenario, seed) for seed in range(20)]
    assert study.result().digest == tw.simulate(scenario, 20, seed=1, workers=1).digest


def test_a_game_can_be_handed_from_thread_to_thread():
    with duel() as game:
        for _ in range(5):
            thread = threading.Thread(target=game.delegate)
            thread.start()
            thread.join()
        assert len(game.steps) == 5
        assert delegated(game) == tw.run(game.scenario, 1)


def test_dropped_games_leave_no_world_behind():
    gc.collect()
    before = set(esper.list_worlds())
    gc.disable()
    try:
        game = tw.Game(example_scenario("decoys"), 1)
        wander(game, Random(4), 20)
        game.undo()
        game.fork(3).delegate()
        game.hint()
        del game
        assert set(esper.list_worlds()) <= before
    finally:
        gc.enable()
