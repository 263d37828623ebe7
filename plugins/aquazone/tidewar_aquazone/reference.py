"""AquaZone's part of a printed handout."""

from collections.abc import Iterator

import tidewar as tw
from tidewar.handouts import Card, order_log
from tidewar_aquazone.options import AquaZone
from tidewar_aquazone.types import Craft, Dsv, Stingray, Swimmer

MARKS = "P is printed, FT is from Full Thrust, R is Tidewar's reading and H its house rule."
RAM_DAMAGE = {
    "mutual": "Each takes a damage die for every hull row of the other",
    "rammer_rows": "The target takes a damage die for every hull row of the rammer",
    "target_rows": "The target takes a damage die for every hull row that it has",
}


def cards(battle: tw.Battle) -> Iterator[Card]:
    """Each vessel's figures and order log, and the rules and tables that are in force."""
    options = battle.options(AquaZone)
    units = [battle[each.name] for each in battle.scenario.units]
    for unit in units:
        if isinstance(design := unit.type, Swimmer):
            armed = isinstance(design, Dsv) and design.tubes > 0
            columns = ("Helm", "Speed", "Load, ram" if armed else "Ram")
            yield Card("", [[_figures(design, options)]], unit=unit.name)
            yield order_log(battle, unit.name, *columns)
    if not any(isinstance(unit.type, Craft) for unit in units):
        return
    yield Card("AquaZone: a turn", list(enumerate(_turn(options), 1)))
    stingray = any(isinstance(unit.type, Stingray) for unit in units)
    yield Card("AquaZone: rules", [*_rules(options), *_stingray(options) * stingray], note=MARKS)
    for weapon in ("missile", "ram"):
        table = battle.table(f"aquazone.{weapon}_{options.damage_table}")
        rows = [(band.key, *band.row) for band in table.bands]
        headings = ("Armour", *"123456")
        yield Card(f"Boxes for each {weapon} die", rows, headings, table.description)
    table = battle.table("aquazone.thresholds")
    rows = [(band.key, f"{band.row}+") for band in table.bands]
    yield Card("Thresholds", rows, ("Row finished", "System lost on"), table.description)


def _figures(design: Swimmer, options: AquaZone) -> str:
    figures = [f"Top speed {design.fastest(options)}", f"armour {design.armour}"]
    if isinstance(design, Dsv) and design.tubes:
        dice = design.damage_dice(options)
        speed = design.missile_speed or f"1 to {options.top_missile_speed}"
        kind = "missiles" if design.carries == "any" else f"{design.carries} missiles"
        figures.append(f"{kind} do {dice} dice at speed {speed}")
    return ", ".join(figures + ["cannot ram"] * (not design.rams))


def _turn(options: AquaZone) -> list[str]:
    at_once = options.guided_blast == "at_once"
    return [
        "Write orders in secret",
        "Guided missiles fly" + (", and explode" if at_once else ""),
        "Vessels and animals move" + ("" if at_once else ", and then guided missiles explode"),
        "Heat-seekers fly",
        "Roll rams",
        "Choose which tubes fire, and then launch",
        "Loading finishes, and crews repair",
    ]


def _rules(it: AquaZone) -> list[tuple[str, str]]:
    pivot = " At rest it may face any way." if it.free_pivot else ""
    drawn_by = "unit" if it.seeker_targets == "any" else "enemy"
    return [
        (
            "Helm",
            f"Thrust buys speed, and turns of 30°. At most half, rounded {it.turn_rounding}, goes "
            "on turning. Make the smaller half of the turn, go half way, make the rest, and go "
            f"on.{pivot} (FT)",
        ),
        (
            "Ram",
            f'Name the target, and end within {it.ram_range:g}". Beat its D6 + thrust with yours '
            f"(P). {RAM_DAMAGE[it.ram_damage]} (R).",
        ),
        (
            "Tubes",
            "Loading takes a whole turn. A missile runs straight at its chosen speed, harmless, "
            f"and is then live for {it.missile_life} turns (P).",
        ),
        (
            "Guided",
            f"May turn up to {it.guided_turn:g}° half way. If it stops within "
            f'{it.blast_radius:g}" of any unit, it explodes on all that near (P, R).',
        ),
        (
            "Heat",
            f"Turns to the nearest {drawn_by} within {it.seeker_arc:g}° of its nose. On reaching "
            f"it, detonates on {it.detonate_on}+ (P, R).",
        ),
        (
            "Damage",
            "Read each die by the sufferer's armour. On finishing a row, roll for each system and "
            "crew member. The drive is halved, and then dead (P, FT).",
        ),
        ("Repair", f"Each crew member rolls a D6 for a system, mending it on {it.repair_on}+ (P)."),
        ("Scenery", "Halts a vessel, wrecks a missile and shields from a blast (H)."),
        (
            "Mixing",
            f"A box of damage does {it.points_per_box:g} points to another game's unit. Every "
            f"{2 * it.points_per_box:g} points from another game roll one missile die; roll to "
            "round a fraction (H).",
        ),
    ]


def _stingray(it: AquaZone) -> list[tuple[str, str]]:
    flees = f'After vessels move, flees {it.flee_roll}" from anyone within {it.herding_range:g}"'
    return [("Stingray", f'{flees} (P). Otherwise it goes {it.roam_roll}" on a D12 course (R).')]
