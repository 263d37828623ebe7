"""What a waiting game holds of its caller's, and what it takes from it."""

import contextvars
import copy
import gc
import weakref

import tidewar as tw


def test_a_game_that_its_owner_observes_is_released_with_the_owner():
    class Owner:
        def __init__(self):
            self.game = tw.Game(tw.load_scenario("aquazone-duel"), 1, observer=self.hear)

        def hear(self, battle, event):
            self.last = event

    for steps in (0, 3):
        owner = Owner()
        for _ in range(steps):
            owner.game.delegate()
        game = weakref.ref(owner.game)
        del owner
        gc.collect()
        assert game() is None


def test_rules_run_under_the_context_variables_of_each_call():
    variable, seen = contextvars.ContextVar("variable", default="unset"), set()
    variable.set("first")
    scenario = tw.load_scenario("aquazone-duel")
    with tw.Game(scenario, 1, observer=lambda *_: seen.add(variable.get())) as game:
        assert seen == {"first"}
        seen.clear()
        variable.set("second")
        game.delegate()
        assert seen == {"second"}


def test_a_deep_copy_of_a_game_plays_on_alone_and_alike():
    def finished(game):
        while game.request:
            game.delegate()
        return game.result.digest

    game = tw.Game(tw.load_scenario("aquazone-duel", {"turns": 3}), 1)
    game.delegate()
    twin, waiting = copy.deepcopy(game), repr(game.request)
    digest = finished(twin)
    assert repr(game.request) == waiting
    assert finished(game) == digest
