"""The handout: a map, record sheets and a quick reference, to print for a real table."""

import re
from collections.abc import Iterator, Sequence
from typing import Any

from tidewar.base.errors import InputError, PluginError
from tidewar.base.outputs import FilePath, check_outputs, replacing
from tidewar.engine.battle import Battle
from tidewar.engine.ecs.types import BODIES, UnitType
from tidewar.engine.ecs.units import Unit
from tidewar.engine.events.standard import place
from tidewar.present.pages import declared_cards
from tidewar.present.pages.house_cards import house_cards
from tidewar.present.pages.page import render
from tidewar.present.text.scenery import effects, extent
from tidewar.present.text.terms import terms
from tidewar.records import display
from tidewar.rulebook.cards import Card
from tidewar.scenario.options import changed_options
from tidewar.scenario.reading.rule_changes import default_rules
from tidewar.scenario.scenario import Scenario

MOST_UNITS = 500


def write_handout(scenario: Scenario, path: FilePath, seed: int = 0) -> None:
    """Write one page to print. `seed` settles the starting places and the rolls before turn 1."""
    with Battle(scenario, seed) as battle:
        check_outputs([path], scenario.origin.files)
        if (count := len(scenario.units)) > MOST_UNITS:
            raise InputError(f"a handout has up to {MOST_UNITS} units, and this has {count:,}.")
        units = [battle[placement.name] for placement in scenario.units]
        owners = dict.fromkeys([*scenario.plugins, *dict(scenario.rulebook.references)])
        cards = [card for owner in owners for card in _cards(owner, scenario, battle, units)]
        cards += house_cards(scenario)
        defaults = default_rules(scenario.rulebook).types.values()
        designs = [each.type for each in (*defaults, *scenario.rules.types.values())]
        page = render(
            "handout.html",
            ("handout.css",),
            ("handout.js",),
            scenario=scenario,
            command=scenario.command("handout", "--seed", str(battle.seed)),
            terms=terms(scenario),
            conditions=[display.condition(each).text for each in battle.conditions.values()],
            dice=_dice(cards),
            options=changed_options(scenario),
            markers=[it for it in battle.view(None).objects if it.kind == "objective"],
            scenery=[(it.name, extent(it, 12), effects(it)) for it in scenario.sea.scenery],
            sheets=[_sheet(battle, number, cards, designs) for number in range(count)],
            reference=[card for card in cards if card.unit is None],
        )
    with replacing(path) as file:
        file.write(page)


def _dice(cards: Sequence[Card]) -> list[str]:
    """The dice that the cards name, smallest first."""
    words = " ".join(
        str(cell) for it in cards for row in (it.headings, *it.rows, [it.note]) for cell in row
    )
    sizes = {int(size) for size in re.findall(r"\b\d*[dD](\d{1,4})\b", words)}
    return [f"d{size}" for size in sorted(sizes)]


def _sheet(
    battle: Battle, index: int, cards: list[Card], designs: Sequence[UnitType]
) -> dict[str, Any]:
    placement = battle.scenario.units[index]
    unit = battle[placement.name]
    return {
        "unit": unit,
        "number": index + 1,
        "ruleset": battle.scenario.author(type(unit.type)),
        "fights": unit.kind in BODIES,
        "start": f"{place(unit.at)}, heading {round(unit.heading) % 360}°",
        "arrives": placement.arrives,
        "notes": [
            _description(unit.type, designs),
            f"{unit.kind.capitalize()}, {unit.layer} layer",
            display.badge(battle, unit),
            placement.arrives and f"Arrives on turn {placement.arrives}",
            placement.retreat_at and f"Retreats below {100 * placement.retreat_at:g}% strength",
            battle.scenario.at_limit == "points" and unit.side and f"Value {unit.type.value:g}",
        ],
        "parts": display.sheet(unit),
        "cards": [card for card in cards if card.unit == unit.name],
    }


def _description(design: UnitType, designs: Sequence[UnitType]) -> str:
    """Nothing, if it was written for a type whose figures this unit has changed."""
    first = next((it for it in designs if it.description == design.description), design)
    return design.description if dict(first) == dict(design) else ""


def _cards(
    plugin: str, scenario: Scenario, battle: Battle, units: Sequence[Unit]
) -> Iterator[Card]:
    """A plugin's own cards. Where it words none, what it declares stands in."""
    references = [it for owner, it in scenario.rulebook.references if owner == plugin]
    try:
        given = [card for reference in references for card in reference(battle)]
        if wrong := [card for card in given if not isinstance(card, Card)]:
            raise TypeError(f"{wrong[0]!r} is not a Card")
        yield from (
            Card(it.title, [*map(list, it.rows)], it.headings, it.note, it.unit) for it in given
        )
    except Exception as error:
        where = f"its reference failed{scenario.culprit(error)}"
        raise PluginError(f"plugin {plugin}: {where}: {type(error).__name__}: {error}") from error
    worded = {card.unit for card in given}
    for unit in units:
        if unit.name not in worded:
            yield from declared_cards.of_unit(plugin, scenario, unit)
    if plugin in scenario.plugins and None not in worded and (given or not references):
        yield from declared_cards.of_rules(plugin, scenario, battle, units)
