"""What holds of a `Game` in every bundled scenario and example."""

from random import Random

import pytest

import tidewar as tw
from tests.core.games import FILES, delegated, pick, seen, short, wander
from tests.support.bundled import load

every_file = pytest.mark.parametrize("file", FILES, ids=str)


@every_file
def test_always_delegating_plays_the_battle_that_run_plays(file):
    scenario = load(file, {})
    assert delegated(tw.Game(scenario, 3, battle=2)) == tw.run(scenario, 3, 2)


@pytest.mark.slow
@every_file
def test_any_run_of_choices_is_accepted_and_the_battle_ends(file):
    chance = Random(str(file))
    with tw.Game(short(file, 4), 5) as game:
        while request := game.request:
            assert request.choices
            order = chance.choice(request.choices)
            assert request.read(str(order)) == [order]
            if chance.random() < 0.25:
                game.done()
            else:
                game.give(order)
        assert game.result.turns <= game.scenario.turns


@pytest.mark.slow
@every_file
@pytest.mark.filterwarnings("error")
def test_a_fork_an_undo_and_a_saved_game_play_on_as_the_game_does(file, tmp_path):
    chance = Random(f"fork {file}")
    with tw.Game(short(file), 11) as game:
        wander(game, chance, chance.randrange(1, 25))
        if not game.request:
            game.undo()
        before = seen(game.request)
        twin, stray, undone = game.fork(), game.fork(seed=1), game.fork()
        game.save(tmp_path / "game.jsonl")
        plugins = [given.path for given in game.scenario.origin.given.values()]
        loaded = tw.load_game(tmp_path / "game.jsonl", plugins=plugins)
        assert seen(loaded.request) == before
        wander(stray, chance, 10)
        pick(undone, chance)
        undone.undo()
        assert seen(game.request) == seen(twin.request) == seen(undone.request) == before
        assert delegated(twin) == delegated(undone) == delegated(loaded) == delegated(game)
        game.save(tmp_path / "game.jsonl")
        assert tw.load_record(tmp_path / "game.jsonl").verify(plugins) == []


@every_file
def test_a_battle_forked_between_turns_plays_on_alike_and_apart(file):
    scenario = load(file, {})
    whole = tw.run(scenario, 2)
    with tw.Battle(scenario, 2) as battle:
        for _ in range(min(3, whole.turns - 1)):
            battle.play_turn()
        twin, stray = battle.fork(), battle.fork(seed=9)
        stray.play()
        assert twin.fork().play() == twin.play() == battle.play() == whole
