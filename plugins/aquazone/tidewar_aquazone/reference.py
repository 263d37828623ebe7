"""AquaZone's part of a printed handout. The rules' words are in `data/reference.toml`."""

from collections.abc import Collection, Iterator
from pathlib import Path
from typing import TypeGuard, cast

import tidewar as tw
from tidewar.handouts import Card, order_log, rule_cards
from tidewar_aquazone.objectives.escort import Escort
from tidewar_aquazone.objectives.warhead import RecoverWarhead
from tidewar_aquazone.options import AquaZone
from tidewar_aquazone.types import Animal, Craft, Dsv, Stingray, Swimmer


def cards(battle: tw.Battle) -> Iterator[Card]:
    """Each unit's figures and order log, and the rules and tables that can come up."""
    options, scenario = battle.options(AquaZone), cast(tw.Scenario, battle.scenario)
    units = [battle[each.name] for each in scenario.units]
    designs = [unit.type for unit in units if isinstance(unit.type, Craft)]
    if not designs:
        return
    for unit in units:
        yield from _sheet(battle, unit, options)
    warheads = {kind for it in designs if _armed(it) for kind in it.warheads}
    objectives = {type(each): each for each in scenario.objectives}
    facts = {
        "warheads": warheads,
        "rams": any(isinstance(it, Swimmer) and it.rams for it in designs),
        "crews": any(isinstance(it, Dsv) for it in designs),
        "stingray": any(isinstance(it, Stingray) for it in designs),
        "strangers": len(designs) < len(units),
        "mixed": len(designs) < len(units) or len(scenario.plugins) > 1,
        "wild": any(isinstance(unit.type, Animal) and unit.side is None for unit in units),
        "scenery": scenario.sea.scenery,
        "scored": scenario.at_limit == "points" or scenario.wary_units,
        "warhead": objectives.get(RecoverWarhead),
        "escort": objectives.get(Escort),
    }
    in_play = {*warheads, *(name for name in facts if facts[name])}
    yield Card("AquaZone: a turn", list(enumerate(_turn(options, in_play), 1)))
    thresholds = battle.table("aquazone.thresholds").bands
    words = Path(__file__).parent / "data" / "reference.toml"
    yield from rule_cards(words, it=options, thresholds=thresholds, **facts)
    yield from _tables(battle, options, in_play)


def _armed(design: tw.UnitType) -> TypeGuard[Dsv]:
    return isinstance(design, Dsv) and design.tubes > 0 and design.missiles > 0


def _sheet(battle: tw.Battle, unit: tw.Unit, options: AquaZone) -> Iterator[Card]:
    design = unit.type
    if not isinstance(design, Craft):
        figures = f"thrust {unit.thrust}, hull rows {unit.bulk}, armour {unit.armour}"
        yield Card("", [[f"Against AquaZone's rams and missiles: {figures}."]], unit=unit.name)
    elif isinstance(design, Swimmer):
        figures = f"Top speed {design.fastest(options)}, armour {unit.armour}."
        figures += " It cannot ram." * (not design.rams)
        if _armed(design):
            speed = design.missile_speed or f"1 to {options.top_missile_speed}"
            kinds, dice = " or ".join(design.warheads), design.damage_dice(options)
            figures += f" Missiles: {kinds}, speed {speed}, {dice} dice."
        yield Card("", [[figures]], unit=unit.name)
        last = "Load, ram" if _armed(design) else "Ram"
        yield order_log(battle, unit.name, "Helm", "Speed", last)


def _turn(options: AquaZone, in_play: Collection[str]) -> list[str]:
    late = options.guided_blast == "after_moves"
    steps = [
        ("", "Write each unit's orders in secret"),
        ("guided", "Guided missiles fly" + ", and explode" * (not late)),
        ("", "Show the orders. AquaZone's units all move at once"),
        ("guided" if late else "never", "Guided missiles explode"),
        ("stingray", "The stingray moves"),
        ("heat", "Heat-seekers fly"),
        ("rams", "Roll rams"),
        ("warheads", "All sides choose in secret which tubes fire, and then launch"),
        ("strangers", "Other games' units act, unless their own rules say when (H)"),
        ("warheads", "Loading finishes"),
        ("crews", "Crews repair"),
    ]
    return [step for needs, step in steps if not needs or needs in in_play]


def _tables(battle: tw.Battle, options: AquaZone, in_play: Collection[str]) -> Iterator[Card]:
    """One damage table serves for missiles and rams, unless the scenario makes them differ."""
    mark = {"printed": "As printed (P).", "corrected": "Rows 2 and 3+ mend a likely misprint (R)."}
    tables: dict[tuple[tuple[object, ...], ...], list[str]] = {}
    for weapon, uses in ("missile", ("warheads", "mixed")), ("ram", ("rams",)):
        if any(use in in_play for use in uses):
            bands = battle.table(f"aquazone.{weapon}_{options.damage_table}").bands
            tables.setdefault(tuple((it.key, *it.row) for it in bands), []).append(weapon)
    for rows, weapons in tables.items():
        title = f"Boxes for each {' or '.join(weapons)} die (AZ-11)"
        note = f"Each column is a roll of the D6. {mark[options.damage_table]}"
        yield Card(title, rows, ("Armour", *"123456"), note)
    if "mixed" in in_play:
        rate = options.points_per_box
        sums = [(n, f"{n * rate:.2f}", f"{n / (2 * rate):.2f}") for n in range(1, 13)]
        yield Card("Between games (H)", sums, ("Rolled", "Boxes as points", "Points as dice"))
    if "warheads" in in_play:
        headings = ("Fired by", "Kind", "Speed", "Turn fired", "Last live turn")
        yield Card("Missiles in flight", [[""] * 5] * 14, headings)
