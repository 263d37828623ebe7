"""The six effects that a row of `h2o.fubar` can name, and ships that begin already damaged."""

from collections import Counter

import tidewar as tw
from tidewar_h2o.components import THRUST_PER_MOVEMENT, Deck, Guns, Hull, Rig
from tidewar_h2o.options import H2O
from tidewar_h2o.rules.crew.fates import begin_fallen
from tidewar_h2o.rules.d20 import count
from tidewar_h2o.rules.damage import Fubar, blast_punk, weigh
from tidewar_h2o.rules.megdapus import summon
from tidewar_h2o.tables import EffectRow, spelling
from tidewar_h2o.types import CANNON, Ship

_LASTING = ("wreck_hull", "bust_cannon", "damage_sail", "damage_nav_crystal")
"""The effects that a ship still has rounds later. Any other is over, and only counts."""


def wreck_hull(battle: tw.Battle, fubar: Fubar) -> None:
    """1: maximum and current SP fall for good."""
    hull, loss = fubar.ship[Hull], battle.options(H2O).fubar_sp
    hull.max_sp, hull.sp = max(0, hull.max_sp - loss), max(0, hull.sp - loss)
    _tell(battle, fubar, f"loses {loss} SP for good: {hull.sp} of {hull.max_sp} SP left")


def bust_cannon(battle: tw.Battle, fubar: Fubar) -> None:
    """2: one Hydro Cannon is lost, a working one if there is any."""
    guns = fubar.ship[Guns]
    for rack in (guns.working, guns.broken):
        for gun in rack:
            if gun.name == CANNON:
                rack.remove(gun)
                guns.busted.append(gun)
                _tell(battle, fubar, f"loses a {CANNON} for good")
                return
    _tell(battle, fubar, f"has no {CANNON} to lose")


def damage_sail(battle: tw.Battle, fubar: Fubar) -> None:
    """3: less Movement, and no more gain from sail or wind."""
    rig = fubar.ship[Rig]
    rig.sail_damaged = True
    rig.movement = max(1, rig.movement - battle.options(H2O).fubar_movement)
    _tell(battle, fubar, f"has Movement {rig.movement} now, and no gain from sail or wind")
    if fubar.ship.active:
        fubar.ship[tw.Thrust].current = THRUST_PER_MOVEMENT * rig.movement


def damage_nav_crystal(battle: tw.Battle, fubar: Fubar) -> None:
    """4: handling is harder."""
    rig = fubar.ship[Rig]
    rig.nav_penalty += battle.options(H2O).fubar_nav_dc
    _tell(battle, fubar, f"finds its turns and tricks {rig.nav_penalty} harder from now on")


def summon_megdapus(battle: tw.Battle, fubar: Fubar) -> None:
    """5: a Megdapus surfaces, unless one is up already."""
    summon(battle, fubar.ship)


def hit_punk(battle: tw.Battle, fubar: Fubar) -> None:
    """6: a random punk of its crew takes the damage instead, with the crit of H2O-15."""
    if defenders := fubar.ship[Deck].defenders:
        damage, fubar.damage = fubar.damage, 0
        victim = battle.dice("h2o.damage", f"victim/{fubar.ship.name}").pick(defenders)
        blast_punk(battle, victim, damage)


def fubar_rows(rules: tw.Rules) -> dict[str, EffectRow]:
    """The FUBARs that a scenario can name, by their `spelling` or that of their effects."""
    table: tw.Lookup[EffectRow] = rules.table("h2o.fubar")
    return {spelling(name): row for row in table for name in (row.effect, row.label)}


def take_up_positions(battle: tw.Battle) -> None:
    """Give each ship the FUBARs' effects, broken guns and casualties that it begins with."""
    for ship, hull, guns, deck in battle.query(Hull, Guns, Deck):
        kind: Ship = ship.type
        if not (kind.damage or kind.fubars or kind.broken or kind.busted or kind.punks):
            continue
        _put_out_mounts(guns, kind, breaks_for_good=battle.options(H2O).broken_weapons == "lost")
        rows = [fubar_rows(battle.rules)[spelling(name)] for name in kind.fubars]
        hull.fubars = tuple(row.label for row in rows)
        for row in rows:
            if row.effect in _LASTING and not (kind.busted and row.effect == "bust_cannon"):
                effect = battle.table("h2o.fubar").effects[row.effect]
                effect(battle, Fubar(ship, 0, tw.Hit(None, ship, 0)))
        weigh(battle, ship)
        if state := _state(kind, hull, guns, deck):
            battle.say(f"{ship.name} begins with {state}", unit=ship)
        for punk, named in zip(deck.roster, kind.punks, strict=False):
            if not punk.hp:
                begin_fallen(battle, punk, named.fate, named.bleeds_until)


def _put_out_mounts(guns: Guns, kind: Ship, *, breaks_for_good: bool) -> None:
    """Numbered mounts go first, so that a name finds one of those that are left."""
    out = [(it, breaks_for_good) for it in kind.broken] + [(it, True) for it in kind.busted]
    for mount, for_good in sorted(out, key=lambda pair: isinstance(pair[0], str)):
        if isinstance(mount, int):
            gun = guns.fitted[mount - 1]
        else:
            gun = next(gun for gun in guns.working if spelling(gun.name) == spelling(mount))
        guns.put_out(gun, for_good=for_good)


def _tell(battle: tw.Battle, fubar: Fubar, what: str) -> None:
    """Narrate an effect, unless the ship began with it."""
    if battle.turn:
        battle.say(f"{fubar.ship.name} {what}", "H2O-16", unit=fubar.ship)


def _state(kind: Ship, hull: Hull, guns: Guns, deck: Deck) -> str:
    parts = [f"{hull.sp} of {hull.max_sp} SP"] if hull.sp < kind.sp else []
    parts += [f"the FUBAR {label}" for label in hull.fubars]
    out = Counter(gun.name for gun in guns.broken + guns.busted)
    for name, number in out.items():
        has = number + sum(gun.name == name for gun in guns.working)
        which = f"{number} of its {has} {name} mounts" if has > 1 else f"its {name}"
        parts.append(f"{which} out of action")
    hurt = [punk for punk in deck.roster if punk.character and punk.hp < punk.character.full_hp]
    return "; ".join(parts + [f"{punk.name} at {count(punk.hp, 'hit point')}" for punk in hurt])


_EFFECTS = wreck_hull, bust_cannon, damage_sail, damage_nav_crystal, summon_megdapus, hit_punk
FUBAR_EFFECTS = [tw.Effect("h2o.fubar", effect.__name__, effect) for effect in _EFFECTS]
