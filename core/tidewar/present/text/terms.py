"""How a scenario is won, in words. The objectives supply their own."""

from tidewar.base.errors import PluginError
from tidewar.base.spelling import quoted
from tidewar.engine.events.standard import place
from tidewar.engine.objectives import Objective
from tidewar.present.text import catalogue
from tidewar.present.text.figures import listed
from tidewar.scenario.scenario import Scenario


def goal(scenario: Scenario, side: str) -> str:
    """All that one side needs to know to win: what it must do, and how the battle ends."""
    aims = [_aim(scenario, objective, side) for objective in scenario.objectives]
    return " ".join([*aims, _ending(scenario)])


def terms(scenario: Scenario) -> list[tuple[str, str]]:
    """Headings and sentences for every side at once: the objectives, and last the ending."""
    rows = []
    for objective in scenario.objectives:
        aims: dict[str, list[str]] = {}
        for side in scenario.sides:
            aims.setdefault(_aim(scenario, objective, side), []).append(side)
        for aim, sides in aims.items():
            whose = f"For {listed(sides, len(sides))}: " if len(aims) > 1 else ""
            rows.append(("Objective", whose + aim))
    edges = "The sea goes on past the table's edges."
    if scenario.sea.edges == "withdraw":
        edges = "A unit that leaves the table is out of the battle."
    return [*rows, ("Ending", f"{_ending(scenario)} {edges}")]


def _aim(scenario: Scenario, objective: Objective, side: str) -> str:
    """An objective that states no terms is described by its docstring and its fields."""
    if stated := _stated(scenario, objective, "terms", side):
        return stated
    kind = type(objective)
    what = (kind.__doc__ or kind.__name__).strip().partition("\n")[0].rstrip(".")
    fields = [
        f"{key.replace('_', ' ')}: {_in_words(value)}"
        for key, value in objective.model_dump(mode="json").items()
        if value not in (None, "")
    ]
    return f"{what} ({'; '.join(fields)})." if fields else f"{what}."


def _stated(scenario: Scenario, objective: Objective, method: str, argument: str) -> str:
    """What one of an objective's methods says, or an error that names its plugin."""
    kind = type(objective)
    where = f"plugin {scenario.author(kind)}: {kind.__name__}.{method}"
    try:
        words = getattr(objective, method)(scenario, argument)
    except Exception as error:
        raise PluginError(f"{where} failed: {type(error).__name__}: {error}") from error
    if not isinstance(words, str):
        raise PluginError(f"{where} should return text, not {quoted(words)}")
    return words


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
    """The referee's rules. At the limit it asks each objective in turn, and then the scenario."""
    last = "Failing that, the last" if scenario.objectives else "The last"
    length = f"Play turns {scenario.first_turn} to {scenario.turns}"
    if 0 < scenario.stalemate_turns <= scenario.turns - scenario.first_turn:
        length += f", or until {scenario.stalemate_turns} go by with no progress"
    ruling = "nobody wins"
    if scenario.at_limit == "points":
        ruling = "the side with the greatest share of its strength left wins"
    for objective in reversed(scenario.objectives):
        ruling = _stated(scenario, objective, "limit_terms", ruling).rstrip(".") or ruling
    return f"{last} side with units left wins. {length}. At that limit, {ruling}."
