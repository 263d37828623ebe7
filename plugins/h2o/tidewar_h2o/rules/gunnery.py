"""H2O-1, H2O-6 and H2O-7: firing ship weapons."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import starmap
from typing import Literal

import tidewar as tw
from tidewar.decisions import Fault, OrderRule
from tidewar.space import TurnArc
from tidewar_h2o.components import Activation, Deck, Elements, Gun, Guns, Punk, Rig
from tidewar_h2o.options import H2O
from tidewar_h2o.orders import CrewGun, Fire
from tidewar_h2o.rules import targets
from tidewar_h2o.rules.d20 import count, d20, roll_damage, shown, some
from tidewar_h2o.rules.damage import blast_punk, deal_ship_damage
from tidewar_h2o.tables import spelling
from tidewar_h2o.types import Ship

CREW = "crew"
"""Aims a shot at a ship's punks, and at none of them by name."""

Outcome = Literal["miss", "hit", "crit", "break"]


@dataclass(slots=True)
class ShotFired(tw.Event):
    """A ship weapon was fired. `damage` is what was rolled, before any crit on Table G."""

    ship: tw.UnitName
    punk: str
    target: tw.UnitName
    weapon: str
    die: int
    agility: int
    shred: int
    weather: int
    dodge: int
    needs: int
    outcome: Outcome
    dice: str
    faces: tuple[int, ...]
    damage: int
    modifier: int = 0
    victim: str = ""
    """The punk aboard `target` at whom it was aimed, if any."""
    cover: int = 0
    ammo: int | None = None

    @property
    def rule(self) -> str:
        return "H2O-7" if self.outcome in ("crit", "break") else "H2O-6"

    def tell(self) -> str:
        roll = d20(
            self.die,
            Agility=self.agility,
            Shred=self.shred,
            weather=self.weather,
            dodge=self.dodge,
            cover=self.cover,
            modifier=self.modifier,
        )
        harm = f" for {shown(self.dice, self.faces, self.damage)}" if self.damage else ""
        whom = f"{self.victim} aboard {self.target}" if self.victim else self.target
        left = "" if self.ammo is None else f"; {count(self.ammo, 'shot')} left"
        outcome = "miss, and the weapon breaks" if self.outcome == "break" else self.outcome
        return (
            f"{self.ship} fires its {self.weapon} at {whom} ({self.punk}): "
            f"{roll} against {self.needs}, a {outcome}{harm}{left}"
        )

    def marks(self) -> Sequence[tw.Mark]:
        return [tw.Beam(self.ship, self.target, "hit" if self.damage else "miss")]


def check_fire(battle: tw.Battle, ship: tw.Unit, order: Fire | CrewGun) -> Fault | None:
    """H2O-1, H2O-6: a mount that has yet to fire must reach the target."""
    target, guns = battle.find(order.target), ship[Activation].guns
    if not (target and targets.is_body(target)):
        return targets.missing(target, order.target, "H2O-6")
    if target is ship:
        return Fault("a ship cannot fire on itself", "H2O-6")
    if not guns:
        if dry := [gun.name for gun in ship[Guns].working if gun.ammo == 0]:
            return Fault(f"its {dry[0]} is out of ammunition, and it has no other to fire", "H2O-1")
        return Fault("it has no working weapon left to fire this round", "H2O-6")
    if fault := targets.out_of_sight(battle, ship, target, "H2O-6"):
        return fault
    if order.punk and not _marked(ship, target, order.punk):
        whom = "enemy" if spelling(order.punk) == CREW else f"enemy called {order.punk}"
        return Fault(f"no {whom} is standing aboard {target.name}", "H2O-15")
    if _laid_on(ship, target):
        return None
    if not (guns := [gun for gun in guns if target.layer in gun.layers]):
        return Fault(f"its weapons do not reach the {target.layer} layer", "H2O-1")
    if not (guns := [gun for gun in guns if tw.within(ship.at, target.at, gun.range)]):
        return Fault(f"{target.name} is out of range", "H2O-1")
    return Fault(f"{target.name} is outside the arc of its {guns[0].name}", "H2O-1")


def fire(battle: tw.Battle, ship: tw.Unit, order: Fire) -> None:
    """H2O-6: the most agile punk fires the strongest mount that bears; under `free`, all."""
    target = targets.aimed_at(battle, order.target)
    most = None if battle.options(H2O).extra_guns == "free" else 1
    ship[Activation].fired = True
    for gun in _laid_on(ship, target)[:most]:
        if _still_there(ship, target, order.punk):
            _shoot(battle, ship, ship[Deck].defenders[0], gun, target, order.punk)


def check_crew_gun(battle: tw.Battle, ship: tw.Unit, order: CrewGun) -> Fault | None:
    """H2O-6: further mounts fire only after the fire action, each for a crew action."""
    left, extra_guns = ship[Activation], battle.options(H2O).extra_guns
    if extra_guns != "crewed":
        return Fault(f"extra_guns is {extra_guns!r}", "H2O-6")
    if not left.fired:
        return Fault("further mounts fire only after the fire action", "H2O-6")
    if fault := check_fire(battle, ship, order):
        return fault
    if order.punks is not None and order.punks > 1:
        guns = len(_laid_on(ship, targets.aimed_at(battle, order.target)))
        if order.punks > guns:
            return Fault(f"it has {guns} more that can fire on {order.target}", "H2O-6")
    return left.short_of(order.punks)


def crew_gun(battle: tw.Battle, ship: tw.Unit, order: CrewGun) -> None:
    """H2O-6: the most agile of the free punks fire a further mount each."""
    target, hands = targets.aimed_at(battle, order.target), ship[Activation].hands
    for gun in _laid_on(ship, target)[: order.punks]:
        if hands and _still_there(ship, target, order.punk):
            _shoot(battle, ship, hands.pop(0), gun, target, order.punk)


def _laid_on(ship: tw.Unit, target: tw.Unit) -> list[Gun]:
    """The mounts that have yet to fire and can reach a target."""
    at, mark, layer, reaches, last = ship.at, target.at, target.layer, False, None
    laid = []
    for gun in ship[Activation].guns:
        if gun is not last:  # A broadside of like mounts is measured once.
            reaches = (
                layer in gun.layers
                and tw.within(at, mark, gun.range)
                and gun.bears(at, ship.heading, mark)
            )
        last = gun
        if reaches:
            laid.append(gun)
    return laid


def _fields_of_fire(battle: tw.Battle, ship: tw.Unit) -> list[TurnArc]:
    sight = battle.state(Elements).sight
    return [
        TurnArc(ship.at, ship.heading + off, gun.arc, most=min(sight, gun.range))
        for gun in dict.fromkeys(ship[Activation].guns)
        for off in gun.bearings
    ]


def _marked(ship: tw.Unit, target: tw.Unit, name: str) -> list[Punk]:
    """The enemy punks aboard a target whom a name may mean."""
    enemies, wanted = targets.enemies_aboard(ship, target) or [], spelling(name)
    named = [punk for punk in enemies if spelling(punk.name) == wanted]
    return named or (enemies if wanted == CREW else [])


def _still_there(ship: tw.Unit, target: tw.Unit, punk: str) -> bool:
    return ship.active and target.on_table and (not punk or bool(_marked(ship, target, punk)))


def _aims(battle: tw.Battle, ship: tw.Unit) -> Iterator[tuple[str, str]]:
    """Every hull, and then the crew and the named punks of each of the scenario's ships."""
    yield from ((name, "") for name in targets.names(battle, ship))
    for each in battle.scenario.units:
        if isinstance(kind := each.blueprint.type, Ship) and each.side != ship.side:
            yield from ((each.name, name) for name in (CREW, *(punk.name for punk in kind.punks)))


def _whom(order: Fire | CrewGun) -> str:
    punk = "the crew" if order.punk == CREW else order.punk
    return f"{punk} aboard {order.target}" if punk else order.target


def _shoot(
    battle: tw.Battle, ship: tw.Unit, punk: Punk, gun: Gun, target: tw.Unit, aim: str
) -> None:
    options, dice, rig = battle.options(H2O), battle.dice("h2o.guns", ship), target.get(Rig)
    victim = targets.choose_victim(battle, ship, _marked(ship, target, aim)) if aim else None
    extra, cover = targets.modifier(battle, ship, target, gun.name), -options.cover if aim else 0
    die, weather = dice.d(20), battle.state(Elements).to_hit
    modifiers = punk.agility, ship[Rig].spend_shred(), weather, -rig.dodge if rig else 0
    outcome: Outcome
    if die <= options.break_on:
        outcome = "break"
    elif die >= options.crit_on:
        outcome = "crit"
    else:
        outcome = "hit" if die + sum(modifiers) + extra + cover >= options.hit_on else "miss"
    gun = _use(battle, ship, gun, breaks=outcome == "break")
    dice = battle.dice("h2o.guns", f"damage/{ship.name}")
    damage, faces = roll_damage(dice, gun.damage) if outcome in ("hit", "crit") else (0, ())
    shot = ship.name, punk.name, target.name, gun.name, die, *modifiers, options.hit_on, outcome
    battle.emit(
        ShotFired,
        *shot,
        gun.damage,
        faces,
        damage,
        extra,
        victim.called(target.name) if victim else "",
        cover,
        gun.ammo,
    )
    if damage and victim:
        blast_punk(battle, victim, damage)
    elif damage:
        deal_ship_damage(battle, target, damage, gun.name, ship, crit=outcome == "crit")


def _use(battle: tw.Battle, ship: tw.Unit, gun: Gun, *, breaks: bool) -> Gun:
    """Spend a mount's shot for the round and its ammunition. Returns it as it now is."""
    ship[Activation].guns.remove(gun)
    # A homebrew's listener may have busted it since the activation began.
    if (breaks or gun.ammo) and gun in (guns := ship[Guns]).working:
        if gun.ammo:
            place, gun = guns.working.index(gun), replace(gun, ammo=gun.ammo - 1)
            guns.working[place] = gun
        if breaks:
            guns.put_out(gun, for_good=battle.options(H2O).broken_weapons == "lost")
    return gun


ORDER_RULES = [
    OrderRule(
        Fire,
        fire,
        check_fire,
        lambda battle, ship: starmap(Fire, _aims(battle, ship)),
        preview=targets.show_aim,
        area=_fields_of_fire,
        describe=lambda order: f"Fire at {_whom(order)}",
        title="Fire",
    ),
    OrderRule(
        CrewGun,
        crew_gun,
        check_crew_gun,
        lambda battle, ship: (CrewGun(name, 1, punk) for name, punk in _aims(battle, ship)),
        bounds=targets.crew_bounds,
        preview=targets.show_aim,
        area=_fields_of_fire,
        describe=lambda order: f"Man the other guns with {some(order.punks)}, at {_whom(order)}",
        title="Crew: other guns",
    ),
]
