"""Makes a new game of a scenario, with people in command of some sides."""

from collections.abc import Mapping, Sequence
from copy import deepcopy

from tidewar.base.errors import InputError
from tidewar.base.spelling import unknown
from tidewar.game.game import Game
from tidewar.scenario.scenario import Scenario


def with_captains(scenario: Scenario, captains: Mapping[str, str | None]) -> Scenario:
    """The scenario with other captains. A side with None keeps its own, to stand in for people."""
    sides = deepcopy(scenario.document["sides"])
    for side, captain in captains.items():
        if side not in scenario.sides:
            raise InputError(unknown("side", side, scenario.sides))
        if captain not in (None, scenario.sides[side].captain):
            if captain not in scenario.rules.captains:
                raise InputError(unknown("captain", str(captain), scenario.rules.captains))
            sides[side]["captain"] = captain
    same = sides == scenario.document["sides"]
    return scenario if same else scenario.with_overrides({"sides": sides})


def new_game(scenario: Scenario, seed: int | None, people: Sequence[str]) -> tuple[Game, str]:
    """A game, and what its players should know of the orders that the scenario has written."""
    game = Game(scenario, seed, people)
    scripted = ", ".join(it.name for it in scenario.units if it.script and it.side in game.sides)
    if not scripted:
        return game, ""
    if game.request:
        return game, f"The scenario has written orders for {scripted}. You take over when they end."
    sides = deepcopy(scenario.document["sides"])
    for unit in (unit for side in game.sides for unit in sides[side]["units"]):
        if isinstance(unit, dict):
            unit.pop("orders", None)
    notice = f"The orders written for {scripted} are set aside, as they left you nothing to decide."
    return Game(scenario.with_overrides({"sides": sides}), seed, people), notice
