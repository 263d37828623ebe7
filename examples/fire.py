"""Fire: the FUBAR table goes to a d8, and a 7 or 8 starts a fire that spreads."""

from dataclasses import dataclass

import tidewar as tw
from tidewar_h2o import EffectRow, Fubar, deal_ship_damage

FUBARS = {
    "description": "House rule: H2O-16 on a d8, with fire",
    "die": "d8",
    "1": {"name": "hull wrecked", "effect": "wreck_hull"},
    "2": {"name": "cannon busted", "effect": "bust_cannon"},
    "3": {"name": "sail damaged", "effect": "damage_sail"},
    "4": {"name": "nav crystal damaged", "effect": "damage_nav_crystal"},
    "5": {"name": "Megdapus summoned", "effect": "summon_megdapus"},
    "6": {"name": "punk hit", "effect": "hit_punk"},
    "7-8": {"effect": "fire"},
}


class Fire(tw.Settings):
    damage: tw.DiceText = tw.setting("d4", "Ship Damage from a fire each turn")
    out_on: int = tw.setting(2, "A d6 of this or less puts a fire out", ge=0, le=6)
    spreads_on: int = tw.setting(5, "A d6 of this or more spreads it", ge=1, le=7)
    reach: float = tw.setting(8, "Inches that it jumps, from centre to centre", ge=0)


@dataclass(slots=True)
class Burning:
    """Marks a vessel that is on fire."""


@dataclass(slots=True)
class CaughtFire(tw.Event):
    unit: tw.UnitName
    cause: str

    def tell(self) -> str:
        return f"{self.unit} catches fire from {self.cause}"


def ignite(battle: tw.Battle, unit: tw.Unit, cause: str) -> None:
    if unit.kind == "vessel" and Burning not in unit:
        battle.attach(unit, Burning())
        battle.emit(CaughtFire, unit.name, cause)


def start_fire(battle: tw.Battle, fubar: Fubar) -> None:
    ignite(battle, fubar.ship, "a FUBAR")


def burn(battle: tw.Battle) -> None:
    """Each fire goes out, burns, or burns and spreads to every surface vessel in reach."""
    options, dice = battle.options(Fire), battle.dice("fire.burning")
    for unit in battle.units_with(Burning):
        face = dice.d(6)
        if face <= options.out_on:
            battle.say(f"The fire on {unit.name} is put out: d6 [{face}]", unit=unit)
            battle.detach(unit, Burning)
            continue
        damage = dice.roll(options.damage).total
        battle.say(f"The fire on {unit.name} burns for {damage}: d6 [{face}]", unit=unit)
        if face >= options.spreads_on:
            for other in battle.units_within(unit, options.reach, ["surface"]):
                ignite(battle, other, "another vessel")
        deal_ship_damage(battle, unit, damage, "fire")


@tw.hookimpl
def tidewar_about() -> tw.About:
    return tw.About(requires=["h2o"])


@tw.hookimpl
def tidewar_options() -> type[tw.Settings]:
    return Fire


@tw.hookimpl
def tidewar_tables() -> list[tw.Table | tw.Effect]:
    return [
        tw.Table("fubar", EffectRow, FUBARS, replaces="h2o.fubar"),
        tw.Effect("h2o.fubar", "fire", start_fire),
    ]


@tw.hookimpl
def tidewar_systems() -> list[tw.System]:
    return [tw.System(burn, "end", before="tidewar.harm_done")]


@tw.hookimpl
def tidewar_statistics() -> list[tw.Statistic]:
    return [tw.Statistic("fires", CaughtFire, lambda it: {f"from {it.cause}": 1}, "Fires started")]
