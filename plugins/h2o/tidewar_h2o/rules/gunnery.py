"""H2O-1, H2O-6 and H2O-7: firing ship weapons."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import islice
from typing import Literal

import tidewar as tw
from tidewar.decisions import Fault, OrderRule
from tidewar.space import TurnArc
from tidewar_h2o.components import Activation, Deck, Elements, Gun, Guns, Punk, Rig
from tidewar_h2o.options import H2O
from tidewar_h2o.orders import CrewGun, Fire
from tidewar_h2o.rules import targets
from tidewar_h2o.rules.d20 import d20, shown, some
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
    modifier: int = 0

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
            modifier=self.modifier,
        )
        harm = f" for {shown(self.dice, self.faces)}" if self.faces else ""
        outcome = "miss, and the weapon breaks" if self.outcome == "break" else self.outcome
        return (
            f"{self.ship} fires its {self.weapon} at {self.target} ({self.punk}): "
            f"{roll} against {self.needs}, a {outcome}{harm}"
        )

    def marks(self) -> Sequence[tw.Mark]:
        return [tw.Beam(self.ship, self.target, "hit" if self.faces else "miss")]


def check_fire(battle: tw.Battle, ship: tw.Unit, order: Fire | CrewGun) -> Fault | None:
    """H2O-1, H2O-6: a mount that has yet to fire must reach the target."""
    target, guns = battle.find(order.target), ship[Activation].guns
    if not (target and targets.is_body(target)):
        return targets.missing(target, order.target, "H2O-6")
    if target is ship:
        return Fault("a ship cannot fire on itself", "H2O-6")
    if not guns:
        return Fault("it has no working weapon left to fire this round", "H2O-6")
    if fault := targets.out_of_sight(battle, ship, target, "H2O-6"):
        return fault
    if any(_laid_on(ship, target)):
        return None
    if not (guns := [gun for gun in guns if target.layer in gun.layers]):
        return Fault(f"its weapons do not reach the {target.layer} layer", "H2O-1")
    if not (guns := [gun for gun in guns if tw.within(ship.at, target.at, gun.range)]):
        return Fault(f"{target.name} is out of range", "H2O-1")
    return Fault(f"{target.name} is outside the arc of its {guns[0].name}", "H2O-1")


def fire(battle: tw.Battle, ship: tw.Unit, order: Fire) -> None:
    """H2O-6: the most agile punk fires one mount; under `free`, all of them."""
    target, most = (
        targets.aimed_at(battle, order.target),
        None if battle.options(H2O).extra_guns == "free" else 1,
    )
    ship[Activation].fired = True
    for gun in list(islice(_laid_on(ship, target), most)):
        if target.on_table and ship.active:
            _shoot(battle, ship, ship[Deck].defenders[0], gun, target)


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
        guns = len(list(_laid_on(ship, targets.aimed_at(battle, order.target))))
        if order.punks > guns:
            return Fault(f"it has {guns} more that can fire on {order.target}", "H2O-6")
    return left.short_of(order.punks)


def crew_gun(battle: tw.Battle, ship: tw.Unit, order: CrewGun) -> None:
    """H2O-6: the most agile of the free punks fire a further mount each."""
    target, hands = targets.aimed_at(battle, order.target), ship[Activation].hands
    for gun in list(islice(_laid_on(ship, target), order.punks)):
        if hands and target.on_table and ship.active:
            _shoot(battle, ship, hands.pop(0), gun, target)


def _laid_on(ship: tw.Unit, target: tw.Unit) -> Iterator[Gun]:
    """The mounts that have yet to fire and can reach a target."""
    aim = ship.at, ship.heading, target.at, target.layer
    return (gun for gun in ship[Activation].guns if gun.reaches(*aim))


def _fields_of_fire(battle: tw.Battle, ship: tw.Unit) -> list[TurnArc]:
    sight = battle.state(Elements).sight
    return [
        TurnArc(ship.at, ship.heading + off, gun.arc, most=min(sight, gun.range))
        for gun in dict.fromkeys(ship[Activation].guns)
        for off in gun.bearings
    ]


def _shoot(battle: tw.Battle, ship: tw.Unit, punk: Punk, gun: Gun, target: tw.Unit) -> None:
    options, dice, rig = battle.options(H2O), battle.dice("h2o.guns"), target.get(Rig)
    extra, die = targets.modifier(battle, ship, target, gun.name), dice.d(20)
    weather = battle.state(Elements).to_hit
    modifiers = punk.agility, ship[Rig].spend_shred(), weather, -rig.dodge if rig else 0
    ship[Activation].guns.remove(gun)
    outcome: Outcome
    if die <= options.break_on:
        outcome = "break"
        _break(ship[Guns], gun, lost=options.broken_weapons == "lost")
    elif die >= options.crit_on:
        outcome = "crit"
    else:
        outcome = "hit" if die + sum(modifiers) + extra >= options.hit_on else "miss"
    damage, faces = dice.roll(gun.damage) if outcome in ("hit", "crit") else (0, ())
    shot = ship.name, punk.name, target.name, gun.name, die, *modifiers, options.hit_on
    battle.emit(ShotFired, *shot, outcome, gun.damage, faces, damage, extra)
    if faces:
        deal_ship_damage(battle, target, damage, gun.name, ship, crit=outcome == "crit")


def _break(guns: Guns, gun: Gun, *, lost: bool) -> None:
    # A homebrew's listener may have busted it since the activation began.
    if gun in guns.working:
        guns.working.remove(gun)
        (guns.busted if lost else guns.broken).append(gun)


ORDER_RULES = [
    OrderRule(
        Fire,
        fire,
        check_fire,
        lambda battle, ship: map(Fire, targets.names(battle, ship)),
        preview=targets.show_aim,
        area=_fields_of_fire,
        describe=lambda order: f"Fire at {order.target}",
        title="Fire",
    ),
    OrderRule(
        CrewGun,
        crew_gun,
        check_crew_gun,
        lambda battle, ship: map(CrewGun, targets.names(battle, ship)),
        bounds=targets.crew_bounds,
        preview=targets.show_aim,
        area=_fields_of_fire,
        describe=lambda order: f"Man the other guns with {some(order.punks)}, at {order.target}",
        title="Crew: other guns",
    ),
]
