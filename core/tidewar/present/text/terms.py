"""How a scenario is won, in words."""

from inspect import getdoc

from tidewar.engine.objectives import Objective
from tidewar.present.text import catalogue
from tidewar.scenario.scenario import Scenario


def terms(scenario: Scenario) -> list[tuple[str, str]]:
    """A heading and some sentences for each objective, and for the other ways that it ends."""
    objectives = [("Objective", _objective(each)) for each in scenario.objectives]
    return [*objectives, ("Ending", _ending(scenario))]


def _objective(objective: Objective) -> str:
    what = (getdoc(objective) or "").partition("\n")[0]
    values = objective.model_dump(mode="json", exclude_none=True)
    fields = [f"{key.replace('_', ' ')}: {catalogue.cell(it)}" for key, it in values.items()]
    return f"{what} ({'; '.join(fields)})" if fields else what


def _ending(scenario: Scenario) -> str:
    length = f"Play turns {scenario.first_turn} to {scenario.turns}"
    if 0 < scenario.stalemate_turns <= scenario.turns - scenario.first_turn:
        length += f", or until {scenario.stalemate_turns} go by with no progress"
    undecided = "it is still open then"
    if scenario.objectives:
        undecided = "the objective has not decided it by then"
    winner = "nobody"
    if scenario.at_limit == "points":
        winner = "the side with the greatest share of its strength left"
    edges = "The sea goes on past the table's edges."
    if scenario.sea.edges == "withdraw":
        edges = "A unit that leaves the table is out of the battle."
    return f"The last side with units left wins. {length}. If {undecided}, {winner} wins. {edges}"
