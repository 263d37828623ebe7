"""The six FUBAR results. Each is an effect that a row of `h2o.fubar` can name."""

import tidewar as tw
from tidewar_h2o.components import Deck, Guns, Hull, Rig
from tidewar_h2o.options import H2O
from tidewar_h2o.rules.damage import Fubar, roll_crit
from tidewar_h2o.rules.megdapus import summon
from tidewar_h2o.rules.punks import hurt_punk
from tidewar_h2o.types import CANNON, THRUST_PER_MOVEMENT


def wreck_hull(battle: tw.Battle, fubar: Fubar) -> None:
    """1: maximum and current SP fall for good."""
    hull, loss = fubar.ship[Hull], battle.options(H2O).fubar_sp
    hull.max_sp, hull.sp = max(0, hull.max_sp - loss), max(0, hull.sp - loss)


def bust_cannon(battle: tw.Battle, fubar: Fubar) -> None:
    """2: one Hydro Cannon is lost, a working one if there is any."""
    guns = fubar.ship[Guns]
    for rack in (guns.working, guns.broken):
        for gun in rack:
            if gun.name == CANNON:
                rack.remove(gun)
                guns.busted.append(gun)
                return


def damage_sail(battle: tw.Battle, fubar: Fubar) -> None:
    """3: less Movement, and no more gain from sail or wind."""
    rig = fubar.ship[Rig]
    rig.sail_damaged = True
    rig.movement = max(1, rig.movement - battle.options(H2O).fubar_movement)
    if fubar.ship.active:
        fubar.ship[tw.Thrust].current = THRUST_PER_MOVEMENT * rig.movement


def damage_nav_crystal(battle: tw.Battle, fubar: Fubar) -> None:
    """4: handling is harder."""
    fubar.ship[Rig].nav_penalty += battle.options(H2O).fubar_nav_dc


def summon_megdapus(battle: tw.Battle, fubar: Fubar) -> None:
    """5: a Megdapus surfaces, unless one is up already."""
    summon(battle, fubar.ship)


def hit_punk(battle: tw.Battle, fubar: Fubar) -> None:
    """6: a random punk of its crew takes the damage instead, with the crit of H2O-15."""
    deck, dice = fubar.ship[Deck], battle.dice("h2o.damage")
    if not deck.defenders:
        return
    victim = dice.pick(deck.defenders)
    crit = roll_crit(battle, victim.title)
    damage, fubar.damage = fubar.damage + crit.damage, 0
    victim.stunned |= crit.stuns
    hurt_punk(battle, victim, damage, "H2O-15")
    for splash in crit.splashes:
        if others := [punk for punk in (*deck.defenders, *deck.boarders) if punk is not victim]:
            hurt_punk(battle, dice.pick(others), dice.roll(splash).total, "H2O-15")


_EFFECTS = wreck_hull, bust_cannon, damage_sail, damage_nav_crystal, summon_megdapus, hit_punk
FUBAR_EFFECTS = [tw.Effect("h2o.fubar", effect.__name__, effect) for effect in _EFFECTS]
