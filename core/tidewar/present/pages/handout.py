"""The handout: a map, record sheets and a quick reference, to print for a real table."""

from collections.abc import Iterator
from typing import Any

from tidewar.base.errors import InputError, PluginError
from tidewar.base.outputs import FilePath, check_outputs, replacing
from tidewar.engine.battle import Battle
from tidewar.engine.ecs.types import BODIES
from tidewar.engine.ecs.units import Unit
from tidewar.engine.events.standard import place
from tidewar.present.pages.house_cards import house_cards
from tidewar.present.pages.page import render
from tidewar.present.text import catalogue
from tidewar.present.text.scenery import effects, extent
from tidewar.present.text.terms import terms
from tidewar.records import display
from tidewar.rulebook.cards import Card
from tidewar.scenario.options import changed_options
from tidewar.scenario.scenario import Scenario

MOST_UNITS = 500


def write_handout(scenario: Scenario, path: FilePath, seed: int = 0) -> None:
    """Write one page to print. `seed` settles the starting places and the rolls before turn 1."""
    with Battle(scenario, seed) as battle:
        check_outputs([path], scenario.origin.files)
        if (count := len(scenario.units)) > MOST_UNITS:
            raise InputError(f"a handout has up to {MOST_UNITS} units, and this has {count:,}.")
        cards = [card for plugin in scenario.plugins for card in _cards(plugin, scenario, battle)]
        cards[:0] = house_cards(scenario)
        units = [battle[placement.name] for placement in scenario.units]
        page = render(
            "handout.html",
            ("handout.css",),
            (),
            scenario=scenario,
            command=scenario.command("handout", "--seed", str(battle.seed)),
            terms=terms(scenario),
            conditions=[display.condition(each).text for each in battle.conditions.values()],
            options=changed_options(scenario),
            markers=[it for it in battle.view(None).objects if it.kind == "objective"],
            scenery=[(it.name, extent(it), effects(it)) for it in scenario.sea.scenery],
            sheets=[_sheet(battle, number, unit, cards) for number, unit in enumerate(units)],
            reference=[card for card in cards if card.unit is None],
        )
    with replacing(path) as file:
        file.write(page)


def _sheet(battle: Battle, index: int, unit: Unit, cards: list[Card]) -> dict[str, Any]:
    placement = battle.scenario.units[index]
    own = [card for card in cards if card.unit == unit.name]
    if not own and unit.blueprint.weapons:
        rows = [(it.name, f'{it.range:g}"', f"{it.points:.3g}") for it in unit.blueprint.weapons]
        own = [Card("Weapons", rows, ("Weapon", "Range", "Mean points a turn"))]
    return {
        "unit": unit,
        "number": index + 1,
        "fights": unit.kind in BODIES,
        "start": f"{place(unit.at)}, heading {round(unit.heading) % 360}°",
        "arrives": placement.arrives,
        "notes": [
            unit.type.description,
            display.badge(battle, unit),
            placement.arrives and f"Arrives on turn {placement.arrives}",
            placement.retreat_at and f"Retreats below {100 * placement.retreat_at:g}% strength",
            battle.scenario.at_limit == "points" and unit.side and f"Value {unit.type.value:g}",
        ],
        "parts": display.sheet(unit),
        "cards": own,
    }


def _cards(plugin: str, scenario: Scenario, battle: Battle) -> Iterator[Card]:
    """A plugin's own cards. Unless it words its own reference, what it declares stands in."""
    try:
        given = [
            card
            for owner, reference in scenario.rulebook.references
            if owner == plugin
            for card in reference(battle)
        ]
        if wrong := [card for card in given if not isinstance(card, Card)]:
            raise TypeError(f"{wrong[0]!r} is not a Card")
        yield from (
            Card(it.title, [*map(list, it.rows)], it.headings, it.note, it.unit) for it in given
        )
    except Exception as error:
        where = f"its reference failed{scenario.culprit(error)}"
        raise PluginError(f"plugin {plugin}: {where}: {type(error).__name__}: {error}") from error
    silent = not given and any(owner == plugin for owner, _ in scenario.rulebook.references)
    if not silent and all(card.unit for card in given):
        yield from (card for card in _declared(plugin, scenario) if card.rows)


def _declared(plugin: str, scenario: Scenario) -> Iterator[Card]:
    declared = catalogue.Declared(scenario.rulebook, scenario.rules)
    for what, keys in [
        ("systems", ("phase", "does")),
        ("orders", ("example", "does")),
        ("options", ("value", "description")),
    ]:
        rows = catalogue.rows(what, declared, plugin)
        rows = [row | {"description": row.get("description") or row.get("name")} for row in rows]
        cells = [[catalogue.cell(row[key]) for key in keys] for row in rows]
        yield Card(f"{plugin}: {'rules' if what == 'systems' else what}", cells)
    for table in catalogue.rows("tables", declared, plugin):
        cells = [[score, catalogue.cell(row)] for score, row in table["rows"].items()]
        yield Card(table["name"], cells, (table["die"] or "Score", "Result"), table["description"])
