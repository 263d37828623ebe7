"""Makes a new game of a scenario, with people in command of some sides."""

from collections.abc import Mapping, Sequence

from tidewar.base.errors import InputError
from tidewar.base.spelling import unknown
from tidewar.game.game import Game
from tidewar.scenario.reading.overrides import join_key
from tidewar.scenario.scenario import Scenario


def with_captains(scenario: Scenario, captains: Mapping[str, str | None]) -> Scenario:
    """The scenario with other captains. A side with None keeps its own, to stand in for people."""
    changes = {}
    for side, captain in captains.items():
        if side not in scenario.sides:
            raise InputError(unknown("side", side, scenario.sides))
        if captain not in (None, scenario.sides[side].captain):
            if captain not in scenario.rules.captains:
                raise InputError(unknown("captain", str(captain), scenario.rules.captains))
            changes[join_key("sides", side, "captain")] = captain
    return scenario.with_overrides(changes) if changes else scenario


def new_game(scenario: Scenario, seed: int | None, people: Sequence[str]) -> tuple[Game, str]:
    """A game, and what its players should know of the orders that the scenario has written."""
    game = Game(scenario, seed, people)
    scripted = ", ".join(it.name for it in scenario.units if it.script and it.side in game.sides)
    if not scripted:
        return game, ""
    if game.request:
        return game, f"The scenario has written orders for {scripted}. You take over when they end."
    unscripted = {
        join_key("sides", side, "units"): [
            {key: value for key, value in entry.items() if key != "orders"}
            for entry, _ in scenario.entries(side)
        ]
        for side in game.sides
    }
    notice = f"The orders written for {scripted} are set aside, as they left you nothing to decide."
    return Game(scenario.with_overrides(unscripted), seed, people), notice
