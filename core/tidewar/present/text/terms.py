"""How a scenario is won, in words."""

from inspect import getdoc

from tidewar.engine.events.standard import place
from tidewar.engine.objectives import Objective
from tidewar.present.text import catalogue
from tidewar.scenario.scenario import Scenario


def terms(scenario: Scenario) -> list[tuple[str, str]]:
    """A heading and some sentences for each objective, and for the other ways that it ends."""
    objectives = [("Objective", _objective(each)) for each in scenario.objectives]
    return [*objectives, ("Ending", _ending(scenario))]


def _objective(objective: Objective) -> str:
    what = (getdoc(objective) or "").partition("\n")[0]
    fields = [
        f"{key.replace('_', ' ')}: {_in_words(value)}"
        for key, value in objective.model_dump(mode="json").items()
        if value not in (None, "")
    ]
    return f"{what} ({'; '.join(fields)})" if fields else what


def _in_words(value: object) -> str:
    match value:
        case bool():
            return "yes" if value else "no"
        case float():
            return f"{value:g}"
        case [float(x), float(y)]:
            return place((x, y))
        case list():
            return ", ".join(map(_in_words, value))
    return catalogue.cell(value)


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
