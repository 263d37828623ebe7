"""H2O-1, H2O-6 and H2O-7: firing ship weapons."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Annotated, Literal

import tidewar as tw
from tidewar.decisions import AUnit, Fault, OneOf, Preview
from tidewar.space import TurnArc
from tidewar_h2o.components import Activation, Deck, Elements, Gun, Guns, Punk, Rig
from tidewar_h2o.options import H2O
from tidewar_h2o.rules import targets
from tidewar_h2o.rules.actions import PunkAction, ShipAction, free_hands, punks_up_to
from tidewar_h2o.rules.d20 import (
    FACES,
    NO_DAMAGE,
    count,
    d20,
    mean_damage,
    party,
    roll_damage,
    shown,
)
from tidewar_h2o.rules.damage import adds_table_g, blast_punk, deal_ship_damage, mean_crit
from tidewar_h2o.tables import spelling
from tidewar_h2o.types import Ship

CREW = "crew"
"""Aims a shot at a ship's punks, and at none of them by name."""

Outcome = Literal["miss", "hit", "crit", "break"]
_HITS = "hit", "crit"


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


def _named_punks(battle: tw.Battle, ship: tw.Unit) -> list[str]:
    """The aims on offer: the hull (""), the crew, and each of the other sides' named punks."""
    kinds = [it.blueprint.type for it in battle.scenario.units if it.side != ship.side]
    names = [punk.name for kind in kinds if isinstance(kind, Ship) for punk in kind.punks]
    return [*dict.fromkeys(["", CREW, *names])]


def _all_punks(battle: tw.Battle, ship: tw.Unit) -> list[str]:
    """`_named_punks`, and the other sides' punks who have only numbers."""
    crews = [deck.roster for other, deck in battle.query(Deck) if other.side != ship.side]
    return [*dict.fromkeys(_named_punks(battle, ship) + [it.name for crew in crews for it in crew])]


Target = Annotated[str, AUnit(targets.foes, binding=False)]
Victim = Annotated[str, OneOf(_named_punks, ever=_all_punks, binding=False)]


class _Firing(tw.Order):
    """An order to fire mounts at `target`: at its hull, or at a `punk` aboard it, or its `crew`."""

    __slots__ = ()
    target: str
    punk: str

    def shots(self, options: H2O, ship: tw.Unit, target: tw.Unit) -> list[tuple[Gun, Punk]]:
        """The mounts that it fires, in order, and who fires each."""
        raise NotImplementedError

    def check(self, battle: tw.Battle, ship: tw.Unit) -> Fault | None:
        """H2O-1, H2O-6: a mount that has yet to fire must reach the target."""
        if isinstance(target := targets.find(battle, self.target, "H2O-6"), Fault):
            return target
        if target is ship:
            return Fault("a ship cannot fire on itself", "H2O-6")
        if not (guns := ship[Activation].guns):
            if dry := [gun.name for gun in ship[Guns].working if gun.ammo == 0]:
                why = f"its {dry[0]} is out of ammunition, and it has no other to fire"
                return Fault(why, "H2O-1")
            return Fault("it has no working weapon left to fire this round", "H2O-6")
        if fault := targets.out_of_sight(battle, ship, target, "H2O-6"):
            return fault
        if self.punk and not _victims(ship, target, self.punk):
            whom = "enemy" if spelling(self.punk) == CREW else f"enemy called {self.punk}"
            return Fault(f"no {whom} is standing aboard {target.name}", "H2O-15")
        if _guns_on(ship, target):
            return None
        if not (guns := [gun for gun in guns if target.layer in gun.layers]):
            return Fault(f"its weapons do not reach the {target.layer} layer", "H2O-1")
        if not (guns := [gun for gun in guns if tw.within(ship.at, target.at, gun.range)]):
            return Fault(f"{target.name} is out of range", "H2O-1")
        return Fault(f"{target.name} is outside the arc of its {guns[0].name}", "H2O-1")

    def preview(self, battle: tw.Battle, ship: tw.Unit) -> Preview:
        options, target = battle.options(H2O), targets.aimed_at(battle, self.target)
        shred, rolls = ship[Rig].shred, []
        table_g = mean_crit(battle) if adds_table_g(target) else 0
        for gun, punk in self.shots(options, ship, target):
            bonus = sum(_modifiers(battle, options, ship, gun, target, self.punk), punk.agility)
            hits = sum(_outcome(options, die, bonus + shred) in _HITS for die in FACES)
            rolls.append((hits / 20, mean_damage(gun.damage) + table_g))
            shred = 0
        return targets.show_attacks(ship, target, rolls)

    @classmethod
    def area(cls, battle: tw.Battle, ship: tw.Unit) -> list[TurnArc]:
        sight = battle.state(Elements).sight
        return [
            TurnArc(ship.at, ship.heading + off, gun.arc, most=min(sight, gun.range))
            for gun in dict.fromkeys(ship[Activation].guns)
            for off in gun.bearings
        ]

    def _whom(self) -> str:
        punk = "the crew" if self.punk == CREW else self.punk
        return f"{punk} aboard {self.target}" if punk else self.target


@dataclass(slots=True)
class Fire(_Firing, ShipAction):
    """Fire a mount at a hull, or at a punk aboard it."""

    notation, example = "fire [at {punk} aboard ]{target}", "fire NAME"
    target: Target
    punk: Victim = ""

    def shots(self, options: H2O, ship: tw.Unit, target: tw.Unit) -> list[tuple[Gun, Punk]]:
        """H2O-6: the most agile punk fires the strongest mount that bears; under `free`, all."""
        guns, punk = _guns_on(ship, target), ship[Deck].defenders[0]
        return [(gun, punk) for gun in (guns if options.extra_guns == "free" else guns[:1])]

    def carry_out(self, battle: tw.Battle, ship: tw.Unit) -> None:
        options, target = battle.options(H2O), targets.aimed_at(battle, self.target)
        ship[Activation].fired = True
        for gun, _ in self.shots(options, ship, target):
            if _still_there(ship, target, self.punk):
                _shoot(battle, options, ship, ship[Deck].defenders[0], gun, target, self.punk)

    def describe(self) -> str:
        return f"Fire at {self._whom()}"


@dataclass(slots=True)
class CrewGun(_Firing, PunkAction):
    """After the fire action, punks fire a further mount each."""

    title, example = "Crew: other guns", "2 gun NAME"
    notation = "[{punks} ]gun[s] [at {punk} aboard ]{target}"
    target: Target
    punks: Annotated[int | None, punks_up_to(free_hands, [1])] = 1
    punk: Victim = ""

    def shots(self, options: H2O, ship: tw.Unit, target: tw.Unit) -> list[tuple[Gun, Punk]]:
        """H2O-6: the most agile of the free punks fire a further mount each."""
        return [*zip(_guns_on(ship, target)[: self.punks], ship[Activation].hands, strict=False)]

    def check(self, battle: tw.Battle, ship: tw.Unit) -> Fault | None:
        """H2O-6: further mounts fire only after the fire action, each for a crew action."""
        left, extra_guns = ship[Activation], battle.options(H2O).extra_guns
        if extra_guns != "crewed":
            return Fault(f"extra_guns is {extra_guns!r}", "H2O-6")
        if not left.fired:
            return Fault("further mounts fire only after the fire action", "H2O-6")
        if fault := _Firing.check(self, battle, ship):
            return fault
        if self.punks is not None and self.punks > 1:
            guns = len(_guns_on(ship, targets.aimed_at(battle, self.target)))
            if self.punks > guns:
                return Fault(f"it has {guns} more that can fire on {self.target}", "H2O-6")
        return left.short_of(self.punks)

    def carry_out(self, battle: tw.Battle, ship: tw.Unit) -> None:
        options, target = battle.options(H2O), targets.aimed_at(battle, self.target)
        hands = ship[Activation].hands
        for gun, _ in self.shots(options, ship, target):
            if hands and _still_there(ship, target, self.punk):
                _shoot(battle, options, ship, hands.pop(0), gun, target, self.punk)

    def describe(self) -> str:
        return f"Man the other guns with {party(self.punks)}, at {self._whom()}"


def _guns_on(ship: tw.Unit, target: tw.Unit) -> list[Gun]:
    """The mounts that have yet to fire and can reach a target."""
    at, mark, layer, reaches, last = ship.at, target.at, target.layer, False, None
    bearing = []
    for gun in ship[Activation].guns:
        if gun is not last:  # A broadside of like mounts is measured once.
            reaches = (
                layer in gun.layers
                and tw.within(at, mark, gun.range)
                and gun.bears(at, ship.heading, mark)
            )
        last = gun
        if reaches:
            bearing.append(gun)
    return bearing


def _victims(ship: tw.Unit, target: tw.Unit, name: str) -> list[Punk]:
    """The enemy punks aboard a target whom a name may mean."""
    enemies, wanted = targets.enemies_aboard(ship, target) or [], spelling(name)
    named = [punk for punk in enemies if spelling(punk.name) == wanted]
    return named or (enemies if wanted == CREW else [])


def _still_there(ship: tw.Unit, target: tw.Unit, punk: str) -> bool:
    return ship.active and target.on_table and (not punk or bool(_victims(ship, target, punk)))


def _modifiers(
    battle: tw.Battle, options: H2O, ship: tw.Unit, gun: Gun, target: tw.Unit, aim: str
) -> tuple[int, int, int, int]:
    """What a shot adds for weather, a dodge, other plugins and cover, whoever fires it."""
    rig, extra = target.get(Rig), targets.modifier(battle, ship, target, gun.name)
    weather = battle.state(Elements).to_hit
    return weather, -rig.dodge if rig else 0, extra, -options.cover if aim else 0


def _outcome(options: H2O, die: int, bonus: int) -> Outcome:
    """H2O-6, H2O-7: what a d20 does."""
    if die <= options.break_on:
        return "break"
    if die >= options.crit_on:
        return "crit"
    return "hit" if die + bonus >= options.hit_on else "miss"


def _shoot(
    battle: tw.Battle, options: H2O, ship: tw.Unit, punk: Punk, gun: Gun, target: tw.Unit, aim: str
) -> None:
    victim = aim and targets.choose_victim(battle, options, ship, _victims(ship, target, aim))
    weather, dodge, extra, cover = _modifiers(battle, options, ship, gun, target, aim)
    die, shred = battle.dice("h2o.guns", ship).d(20), ship[Rig].spend_shred()
    outcome = _outcome(options, die, punk.agility + shred + weather + dodge + extra + cover)
    gun = _use(battle, ship, gun, breaks=outcome == "break")
    damage, faces = NO_DAMAGE
    if outcome in _HITS:
        damage, faces = roll_damage(battle.dice("h2o.guns", f"damage/{ship.name}"), gun.damage)
    shot = ship.name, punk.name, target.name, gun.name
    roll = die, punk.agility, shred, weather, dodge, options.hit_on
    whom = victim.called(target.name) if victim else ""
    harm = gun.damage, faces, damage
    battle.emit(ShotFired, *shot, *roll, outcome, *harm, extra, whom, cover, gun.ammo)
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
