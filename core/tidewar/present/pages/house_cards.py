"""The handout's cards for the core's house rules. Only those in play are printed."""

from collections.abc import Iterator

from tidewar.engine.house.destroy import Destroy
from tidewar.engine.house.zone import Zone
from tidewar.rulebook.cards import Card
from tidewar.scenario.scenario import Scenario


def house_cards(scenario: Scenario) -> Iterator[Card]:
    if rules := list(_rules(scenario)):
        yield Card("Tidewar's house rules", rules, note="No ruleset prints these (H).")
    if any(isinstance(each, Zone) for each in scenario.objectives):
        yield Card("Zone score", [(side, "") for side in scenario.sides], ("Side", "Points"))


def _rules(scenario: Scenario) -> Iterator[tuple[str, str]]:
    scenery, kinds = scenario.sea.scenery, {type(each) for each in scenario.objectives}
    if any(piece.layers for piece in scenery):
        yield (
            "TW-1",
            "Scenery on the line from centre to centre stops a shot, unless it is low or leaves "
            "the shooter's or the target's layer open.",
        )
    if any(piece.slows > 1 for piece in scenery):
        yield "TW-2", "Slow ground shortens a unit's move, and does not change its speed."
    if scenario.late_units:
        yield "TW-4", "A late unit comes on at the start of its turn, at its place on the map."
    if scenario.wary_units:
        yield (
            "TW-5",
            "A unit that begins a turn below the strength on its sheet makes for its home edge, "
            "even after repairs. Crossing it is an escape, and no loss.",
        )
    if Zone in kinds:
        yield "TW-6", "A unit is in the zone if its centre is."
    if Destroy in kinds:
        yield "TW-7", "A target is lost if it is destroyed, disabled, captured or withdrawn."
    if scenario.at_limit == "points":
        yield "Points", "A side's strength is the share left of each unit not lost, by its value."
