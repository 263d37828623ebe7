"""The handout's cards for the core's house rules. Only those in play are printed."""

from collections.abc import Iterator
from pathlib import Path

from tidewar.engine.house.destroy import Destroy
from tidewar.engine.house.zone import Zone
from tidewar.rulebook.cards import Card, rule_cards
from tidewar.scenario.scenario import Scenario


def house_cards(scenario: Scenario) -> Iterator[Card]:
    kinds = {type(each) for each in scenario.objectives}
    yield from rule_cards(
        Path(__file__).parent / "templates" / "house_cards.toml",
        scenario=scenario,
        screens=any(piece.layers for piece in scenario.sea.scenery),
        slows=any(piece.slows > 1 for piece in scenario.sea.scenery),
        mixed=len({scenario.author(type(it.blueprint.type)) for it in scenario.units}) > 1,
        zone=Zone in kinds,
        destroy=Destroy in kinds,
    )
    if Zone in kinds:
        yield Card("Zone score", [(side, "") for side in scenario.sides], ("Side", "Points"))
