"""H2O's part of a printed handout."""

from collections.abc import Iterator

import tidewar as tw
from tidewar.handouts import Card
from tidewar_h2o.components import Deck, Gun, Guns, Initiative, Punk
from tidewar_h2o.options import H2O
from tidewar_h2o.rules.crew.attacks import prowess
from tidewar_h2o.tables import CritRow
from tidewar_h2o.types import Ship

MARKS = "P is printed, DCC is the base game, R is Tidewar's reading and H its house rule."
EXTRA_GUNS = {
    "crewed": "Each further mount fires for a punk's crew action",
    "one": "One mount fires in a round",
    "free": "All mounts fire together",
}
OVERBOARD = {"swim": "swim clear", "luck": "swim clear on a Luck check", "drown": "drown"}


def cards(battle: tw.Battle) -> Iterator[Card]:
    """Each ship's mounts and crew, and the rules and tables that are in force."""
    options = battle.options(H2O)
    units = [battle[each.name] for each in battle.scenario.units]
    for ship in units:
        if isinstance(ship.type, Ship):
            yield from _ship(ship, ship.type, options)
    if not any(isinstance(unit.type, Ship) for unit in units):
        return
    order = battle.state(Initiative).order
    yield Card("H2O: initiative", order, note="Ships act after other games have moved and fired.")
    scale = f"A table inch is {options.feet_per_inch:g} ft (H). {MARKS}"
    yield Card("H2O: a ship's actions", _ship_actions(options), note=scale)
    yield Card("H2O: crew actions, one a punk", _crew_actions(options))
    yield Card("H2O: harm and weather", _harm(options))
    fubars, effects = battle.table("h2o.fubar"), _fubar_effects(options)
    rows = [(it.key, f"{it.row.label}{effects.get(it.row.effect, '')}") for it in fubars.bands]
    yield Card("FUBARs", rows, (str(fubars.die), "Result"), fubars.description)
    crits = battle.table("h2o.crit_g")
    note = f"{crits.description}. Further rolls use a {options.crit_again_die} (R)."
    rows = [(it.key, _crit(it.row)) for it in crits.bands]
    yield Card("Table G", rows, (str(crits.die), "Extra damage"), note)


def _ship(ship: tw.Unit, design: Ship, options: H2O) -> Iterator[Card]:
    guns, size = ship[Guns], f'{ship.length:g}" by {ship.beam:g}"'
    moves = f"{design.actions} actions, Movement {design.movement} lengths, {size}"
    yield Card("", [[moves]], unit=ship.name)
    if mounts := [_mount(gun, options) for gun in (*guns.working, *guns.broken)]:
        yield Card("Mounts", mounts, ("Weapon", "Damage", "Range", "Arc"), unit=ship.name)
    punks = {_scores(punk, options): None for punk in ship[Deck].roster}
    headings = ("Punk", "AC", "Agi", "Int", "Melee", "Luck")
    yield Card("Crew", list(punks), headings, unit=ship.name)


def _mount(gun: Gun, options: H2O) -> tuple[str, ...]:
    centres = " and ".join(f"{off:g}°" if off else "the bow" for off in gun.bearings)
    arc = "all round" if gun.arc >= 180 else f"{gun.arc:g}° either side of {centres}"
    return gun.name, gun.damage, f'{gun.range:g}" ({gun.range * options.feet_per_inch:g} ft)', arc


def _scores(punk: Punk, options: H2O) -> tuple[object, ...]:
    common = punk.ac, f"{punk.agility:+}", f"{punk.intelligence:+}"
    if (own := punk.character) is None:
        return "Each punk", *common, f"{punk.agility:+}, {options.melee_damage}", "-"
    agility, strength, attack, deed_die, damage = prowess(options, punk, "melee")
    melee = f"{agility + strength + attack:+}{deed_die and f' and {deed_die} deed'}, {damage}"
    return f"{punk.name}, level {own.level}", *common, melee, own.luck


def _ship_actions(it: H2O) -> list[tuple[str, str]]:
    each = "in a round" if it.movement == "per_round" else "in each move"
    mends = ", or mends a broken weapon (H)" if it.broken_weapons == "repairable" else ""
    return [
        ("Move", f"Always first. Straight ahead, from 1 length to its Movement {each} (P, R)."),
        ("Turn", f"Up to {it.turn_angle:g}° (P)."),
        (
            "Trick",
            f"d20 + Agility at DC {it.trick_dc}: turn {it.trick_angle:g}°, gain "
            f"{it.trick_lengths:g} length, or dodge for -{it.trick_dodge} to be hit (H).",
        ),
        (
            "Fire",
            f"d20 + Agility hits on {it.hit_on}. A natural {it.break_on} breaks the weapon (P), "
            f"and a {it.crit_on} is a crit (DCC). {EXTRA_GUNS[it.extra_guns]} (R). Scenery blocks "
            f"a shot, and one aimed at a punk is at -{it.cover} (H).",
        ),
        (
            "Repair",
            f"d20 + Intelligence at DC {it.repair_dc} restores {it.repair_sp} SP (P){mends}.",
        ),
    ]


def _crew_actions(it: H2O) -> list[tuple[str, str]]:
    victim = "a random punk" if it.victim == "random" else "the punk with fewest hit points"
    return [
        (
            "Hard turn",
            f"d20 + Agility at DC {it.hard_turn_dc} (P) to turn {it.hard_turn_angle:g}°, and "
            f"+{it.hard_turn_step_dc} for each {it.hard_turn_step:g}° more. Once a round (H).",
        ),
        ("Help", f"-{it.repair_help} to a repair's DC (P)."),
        (
            "Sail",
            f"-{it.sail_bonus} to handling DCs, {it.sail_most} at most (H). Wind astern gives "
            f"-{it.wind_bonus}, and once a battle an extra move if all work the sail (P).",
        ),
        ("Shred", f"+{it.shred_bonus} to the next d20, {it.shred_most} at most (H)."),
        (
            "Attack",
            f"d20 + Agility against the AC of {victim}: hand to hand, or by speargun to "
            f"{it.speargun_range:g} ft for {it.speargun_damage} (H).",
        ),
        ("Board", f"Across up to {it.boarding_gap:g} ft. A ship with no defenders is taken (H)."),
    ]


def _harm(it: H2O) -> list[tuple[str, str]]:
    level_0 = "dies" if it.level_0 == "dead" else "checks Luck"
    bleed = "bleed out in their level in rounds"
    return [
        (
            "Ships",
            f"A crit, or damage at 0 SP, is a FUBAR. FUBAR {it.fubar_limit} sinks it (P, R).",
        ),
        ("People", "Ship Damage to a person or creature adds a roll on Table G (P)."),
        ("0 hp", f"Level 0 {level_0} (R). Others {bleed}, then check Luck (DCC)."),
        ("Sinking", f"Punks who are standing {OVERBOARD[it.overboard]}. The fallen drown (H)."),
        (
            "Weather",
            f"Swells: +{it.swell_dc} to handling DCs, -{it.swell_to_hit} to attacks. Fog: "
            f"{it.fog_range:g} ft of sight. Crazy winds: roll the wind each round. Acid rain: "
            f"{it.acid_damage} to a punk on each ship each round (H).",
        ),
    ]


def _fubar_effects(it: H2O) -> dict[str, str]:
    return {
        "wreck_hull": f": {it.fubar_sp} SP lost for good",
        "bust_cannon": ": one is lost",
        "damage_sail": f": Movement -{it.fubar_movement}, and no gain from sail or wind",
        "damage_nav_crystal": f": +{it.fubar_nav_dc} to handling DCs",
        "summon_megdapus": f": it surfaces {it.megdapus_distance:g} ft away",
        "hit_punk": ": a random punk takes the damage, with Table G",
    }


def _crit(row: CritRow) -> str:
    parts = (
        row.damage,
        row.bystander and f"{row.bystander} to another punk aboard",
        row.stuns and "loses its next action",
        row.more_rolls and f"roll {row.more_rolls} more times",
    )
    return ", and ".join(str(part) for part in parts if part)
