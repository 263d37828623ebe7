"""Ways to play a `Game` in tests."""

import tidewar as tw
from tests.support.bundled import load, scenario_files

FILES = scenario_files()


def short(file, turns=5):
    """A bundled scenario or example, cut to a few turns."""
    scenario = load(file)
    return scenario.with_overrides({"turns": scenario.first_turn - 1 + turns})


def delegated(game):
    while game.request:
        game.delegate()
    return game.result


def pick(game, chance):
    """One step of a player who does anything that is on offer."""
    roll = chance.random()
    if roll < 0.15:
        game.delegate()
    elif roll < 0.35:
        game.done()
    else:
        game.give(chance.choice(game.request.choices))


def wander(game, chance, steps):
    for _ in range(steps):
        if game.request:
            pick(game, chance)


def seen(request):
    """All that a request shows."""
    units = [(it.name, it.at, it.heading, it.speed, it.strength) for it in request.view.units]
    return request.side, request.unit, request.decision, [*map(str, request.choices)], units


def game_of(name, seed=7, sides=None, **overrides):
    return tw.Game(tw.load_scenario(name, overrides), seed, sides)
