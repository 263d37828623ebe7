"""H2O's part of a printed handout. The rules' words are in `data/reference.toml`."""

from collections.abc import Iterator
from functools import partial
from inspect import getdoc
from typing import cast

import tidewar as tw
from tidewar.handouts import Card, arc_words, rule_cards
from tidewar_h2o.components import THRUST_PER_MOVEMENT, Deck, Elements, Gun, Guns, Initiative, Punk
from tidewar_h2o.objectives.race import Racer
from tidewar_h2o.options import H2O
from tidewar_h2o.rules.crew.attacks import prowess
from tidewar_h2o.rules.megdapus import Megdapus
from tidewar_h2o.tables import DATA, CritRow
from tidewar_h2o.types import Ship


def cards(battle: tw.Battle) -> Iterator[Card]:
    """Each unit's figures, and the rules and tables that can come up."""
    options, scenario, elements = battle.options(H2O), battle.scenario, battle.state(Elements)
    units = [battle[each.name] for each in scenario.units]
    ships = [unit for unit in units if isinstance(unit.type, Ship)]
    beasts = [unit for unit in units if isinstance(unit.type, Megdapus)]
    designs = [unit.type for unit in units if isinstance(unit.type, Ship)]
    if not ships and not beasts:
        return
    strangers = [unit for unit in units if not isinstance(unit.type, Ship | Megdapus)]
    truce = any(racer.truce for _, racer in battle.query(Racer))
    fighting = bool(not truce or strangers or beasts)
    fubars = battle.table("h2o.fubar")
    summons = fighting and any(row.effect == "summon_megdapus" for row in fubars)
    summons = bool(summons and ships and options.megdapus_most)
    scored = scenario.at_limit == "points" or scenario.wary_units
    for ship in ships:
        yield from _ship(ship, options, scored=bool(scored))
    for beast in beasts:
        yield Card("", _megdapus(beast.type, options), unit=beast.name)
    if order := battle.state(Initiative).order:
        note = "Highest first, all game. Rolled by d20 + Agility (DCC)."
        yield Card("H2O: initiative", order, note=note)
    yield from rule_cards(
        DATA / "reference.toml",
        it=options,
        feet=partial(_feet, options),
        does=partial(_does, battle),
        weather=f"{battle.conditions['h2o.weather'].text.removeprefix('Weather: ').capitalize()}.",
        wind=f"{battle.conditions['h2o.wind'].text}.",
        effect=elements.effect,
        downwind=elements.downwind,
        scenery=scenario.sea.scenery,
        ships=ships,
        scored=scored,
        fighting=fighting,
        race=battle.query(Racer),
        rivals=not truce and len({ship.side for ship in ships}) > 1,
        strangers=strangers,
        foreign_vessels=any(unit.kind == "vessel" for unit in strangers),
        foreign_creatures=any(unit.kind != "vessel" for unit in strangers),
        creatures=summons or any(unit.kind != "vessel" for unit in units),
        beasts=summons or beasts,
        summons=summons,
        characters=any(it.punks for it in designs),
        batteries=any(it.weapons > 1 for it in designs),
        ammo=any(mount.ammo for it in designs for mount in it.mounts),
    )
    if summons:
        rows = _megdapus(battle.rules.types["h2o.megdapus"].type, options)
        yield Card("A summoned Megdapus (H)", [*rows, ("Surfaced", ""), ("Hit points now", "")])
    if fighting:
        yield from _tables(battle, options, ships=bool(ships))
    if elements.effect == "crazy_winds":
        wind = battle.table("h2o.wind")
        rows = [(it.key, it.row) for it in wind.bands]
        yield Card("Wind", rows, (str(wind.die), "From"), wind.description)


def _feet(options: H2O, feet: float) -> str:
    return f'{feet / options.feet_per_inch:.4g}"'


def _does(battle: tw.Battle, table: str, effect: str) -> str:
    """What a homebrew's effect says of itself."""
    return getdoc(battle.table(table).effects[effect]) or ""


def _ship(ship: tw.Unit, options: H2O, *, scored: bool) -> Iterator[Card]:
    design, guns, card = cast(Ship, ship.type), ship[Guns], partial(Card, unit=ship.name)
    figures = (
        f'{design.actions} actions. A length is {ship.length:g}", and its beam {ship.beam:g}".'
    )
    if scored:
        whole = design.sp + options.fubar_worth * options.fubar_limit
        figures += f" For its strength, divide by {whole:g}."
    yield card("", [[figures]])
    if mounts := {_mount(gun): None for gun in (*guns.working, *guns.broken)}:
        yield card("", list(mounts), ("Mount", "Damage", "Range", "Arc and layers"))
    punks = {_scores(punk, options): None for punk in ship[Deck].roster}
    yield card("", list(punks), ("Punk", "AC", "Agi", "Int", "Melee", "Spear"))
    yield card("", [[""] * 5], ("Shred", "Sail", "Dodging", "Dashed", "FUBARs rolled"))


def _mount(gun: Gun) -> tuple[str, ...]:
    reach = f"{arc_words(gun.arc, gun.bearings)}; {', '.join(gun.layers)}"
    return gun.name, gun.damage, f'{gun.range:.4g}"', reach


def _scores(punk: Punk, options: H2O) -> tuple[object, ...]:
    own = punk.character
    name = f"{punk.name}, level {own.level}, Luck {own.luck}" if own else "Each punk"
    attacks = [
        f"{agility + strength + attack:+}{deed_die and f' and {deed_die} deed'}, {damage}"
        for agility, strength, attack, deed_die, damage in (
            prowess(options, punk, "melee"),
            prowess(options, punk, "speargun"),
        )
    ]
    return name, punk.ac, f"{punk.agility:+}", f"{punk.intelligence:+}", *attacks


def _megdapus(design: tw.UnitType, options: H2O) -> list[tuple[object, object]]:
    it, feet = cast(Megdapus, design), partial(_feet, options)
    return [
        ("Body", f"{it.hp} hit points, AC {it.ac}, {feet(it.length)} long"),
        ("Move", f"{feet(it.speed)}, reach {feet(it.reach)}; hunts {', '.join(it.reaches)}"),
        ("Attack", f"{it.attack:+}: bite {it.bite}, lash {it.tentacle}"),
        ("Dives", f"for good at {it.leaves_at} hit points, or after {it.rounds} rounds"),
        ("If rammed", f"thrust {it.thrust}, {it.bulk} rows, armour 0"),
    ]


def _tables(battle: tw.Battle, options: H2O, *, ships: bool) -> Iterator[Card]:
    fubars, crits = battle.table("h2o.fubar"), battle.table("h2o.crit_g")
    effects = {
        "wreck_hull": f"present and maximum SP fall by {options.fubar_sp} for good (P)",
        "bust_cannon": "one Hydro Cannon is lost for good, a working one if it has any (P)",
        "damage_sail": f"Movement -{options.fubar_movement}, to no less than 1, and no gain from "
        f"sail or wind. Its thrust, for rams, is {THRUST_PER_MOVEMENT} times its Movement (H)",
        "damage_nav_crystal": f"+{options.fubar_nav_dc} to handling DCs, each time (H)",
        "summon_megdapus": "see the Megdapus (H)" if options.megdapus_most else "none comes (H)",
        "hit_punk": "a random punk takes the damage in place of the hull, with Table G (P)",
    }
    rows = [
        (band.key, f"{it.label}: {effects.get(it.effect) or _does(battle, 'h2o.fubar', it.effect)}")
        for band in fubars.bands
        for it in [band.row]
    ]
    if ships:
        yield Card("FUBARs (H2O-16)", rows, (str(fubars.die), "Result"))
    note = f"From DCC. Roll a {crits.die} first, and a {options.crit_again_die} after that (R)."
    rows = [(it.key, _crit(it.row)) for it in crits.bands]
    yield Card("Table G (H2O-15)", rows, ("Roll", "Extra damage"), note)


def _crit(row: CritRow) -> str:
    parts = (
        row.damage,
        row.bystander and f"{row.bystander} to another punk aboard",
        row.stuns and "loses its next action",
        row.more_rolls and f"roll {row.more_rolls} more times",
    )
    return ", and ".join(str(part) for part in parts if part)
