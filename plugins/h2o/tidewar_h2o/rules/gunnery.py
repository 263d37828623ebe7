"""H2O-1, H2O-6 and H2O-7: firing ship weapons."""

from collections.abc import Sequence
from dataclasses import dataclass
from math import inf
from typing import Literal

import tidewar as tw
from tidewar_h2o.components import Gun, Guns, Punk, Rig
from tidewar_h2o.objectives.race import Racer
from tidewar_h2o.orders import CrewGun, Fire
from tidewar_h2o.rules.activation import Activation, IllegalOrderError
from tidewar_h2o.rules.d20 import d20, shown
from tidewar_h2o.rules.damage import deal_ship_damage

Outcome = Literal["miss", "hit", "crit", "break"]


@dataclass(slots=True)
class ShotFired(tw.Event):
    """A ship weapon was fired. `damage` is what was rolled, before any crit on Table G."""

    ship: str
    punk: str
    target: str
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

    @property
    def rule(self) -> str:
        return "H2O-7" if self.outcome in ("crit", "break") else "H2O-6"

    def tell(self) -> str:
        roll = d20(
            self.die, Agility=self.agility, Shred=self.shred, weather=self.weather, dodge=self.dodge
        )
        harm = f" for {shown(self.dice, self.faces)}" if self.faces else ""
        outcome = "miss, and the weapon breaks" if self.outcome == "break" else self.outcome
        return (
            f"{self.ship} fires its {self.weapon} at {self.target} ({self.punk}): "
            f"{roll} against {self.needs}, a {outcome}{harm}"
        )

    def marks(self) -> Sequence[tw.Mark]:
        return [tw.Beam(self.ship, self.target, "hit" if self.faces else "miss")]


def fire(act: Activation, order: Fire) -> None:
    """H2O-6: the most agile punk fires one mount; under `free`, all of them."""
    target, guns = _lay_guns(act, order.target)
    act.fired = True
    for gun in guns if act.options.extra_guns == "free" else guns[:1]:
        if target.on_table and act.ship.active:
            _shoot(act, act.deck.defenders[0], gun, target)


def crew_gun(act: Activation, order: CrewGun) -> None:
    """H2O-6: after the fire action, each further mount fires for one punk's crew action."""
    if act.options.extra_guns != "crewed":
        raise IllegalOrderError(f"extra_guns is {act.options.extra_guns!r}", "H2O-6")
    if not act.fired:
        raise IllegalOrderError("further mounts fire only after the fire action", "H2O-6")
    target, guns = _lay_guns(act, order.target)
    if order.punks is not None and order.punks > len(guns):
        raise IllegalOrderError(f"it has {len(guns)} more that can fire on {target.name}", "H2O-6")
    for gun in guns[: act.count_off(order.punks, len(act.hands))]:
        if target.on_table and act.ship.active:
            _shoot(act, act.hands.pop(0), gun, target)


def check_target(act: Activation, target: tw.Unit, rule: str) -> None:
    """No attack may be made through fog, or on a rival in a race without guns."""
    if Racer in target and target[Racer].truce:
        raise IllegalOrderError("this race is run without guns", rule)
    if act.elements.sight < inf and not act.within(target, act.elements.sight):
        raise IllegalOrderError(f"{target.name} is lost in the fog", "H2O-18")


def _lay_guns(act: Activation, name: str) -> tuple[tw.Unit, list[Gun]]:
    """The target, and the mounts that have yet to fire and can reach it."""
    target = act.find(name, "H2O-6")
    if target is act.ship:
        raise IllegalOrderError("a ship cannot fire on itself", "H2O-6")
    if not act.guns:
        raise IllegalOrderError("it has no working weapon left to fire this round", "H2O-6")
    check_target(act, target, "H2O-6")
    guns = [gun for gun in act.guns if target.layer in gun.layers]
    if not guns:
        raise IllegalOrderError(f"its weapons do not reach the {target.layer} layer", "H2O-1")
    guns = [gun for gun in guns if act.within(target, gun.range)]
    if not guns:
        raise IllegalOrderError(f"{target.name} is out of range", "H2O-1")
    return target, guns


def _shoot(act: Activation, punk: Punk, gun: Gun, target: tw.Unit) -> None:
    battle, ship, options, rig = act.battle, act.ship, act.options, target.get(Rig)
    dice = battle.dice("h2o.guns")
    die = dice.d(20)
    modifiers = punk.agility, act.spend_shred(), act.elements.to_hit, -rig.dodge if rig else 0
    act.guns.remove(gun)
    outcome: Outcome
    if die <= options.break_on:
        outcome = "break"
        _break(ship[Guns], gun, lost=options.broken_weapons == "lost")
    elif die >= options.crit_on:
        outcome = "crit"
    else:
        outcome = "hit" if die + sum(modifiers) >= options.hit_on else "miss"
    damage, faces = dice.roll(gun.damage) if outcome in ("hit", "crit") else (0, ())
    shot = ship.name, punk.name, target.name, gun.name, die, *modifiers, options.hit_on
    battle.emit(ShotFired, *shot, outcome, gun.damage, faces, damage)
    if faces:
        deal_ship_damage(battle, target, damage, gun.name, ship, crit=outcome == "crit")


def _break(guns: Guns, gun: Gun, *, lost: bool) -> None:
    # A homebrew's listener may have busted it since the activation began.
    if gun in guns.working:
        guns.working.remove(gun)
        (guns.busted if lost else guns.broken).append(gun)
