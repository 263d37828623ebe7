"""What a ship is made of."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from operator import attrgetter
from typing import Annotated, ClassVar, Self

from pydantic import Field, model_validator

import tidewar as tw
from tidewar_h2o import condition, display
from tidewar_h2o.characters import NamedPunk
from tidewar_h2o.components import (
    THRUST_PER_MOVEMENT,
    Activation,
    Character,
    Deck,
    Fate,
    Flag,
    Gun,
    Guns,
    Hull,
    Punk,
    Rig,
)
from tidewar_h2o.options import FARTHEST, H2O
from tidewar_h2o.rules.d20 import attack_chance, mean_damage
from tidewar_h2o.rules.damage import damage_hull
from tidewar_h2o.tables import spelling

__all__ = ["Mount", "NamedPunk", "Ship"]

CANNON = "Hydro Cannon"

BY_AGILITY = attrgetter("agility")


class Mount(tw.Settings):
    """A Ship Damage weapon. One called Hydro Cannon has the standard figures, unless given."""

    name: str = tw.setting(description="What it is called", min_length=1, max_length=100)
    damage: tw.DiceText | None = tw.setting(None, "Its Ship Damage")
    range: float | None = tw.setting(None, "Its range in feet", ge=0, le=FARTHEST)
    layers: tuple[tw.Layer, ...] = tw.setting(("surface", "shallow"), "The layers it reaches")
    arc: float = tw.setting(180.0, "Degrees that it fires either side of a bearing", gt=0, le=180)
    bearings: tuple[Annotated[float, Field(ge=-360, le=360)], ...] = tw.setting(
        (0.0,),
        "The middle of each arc, off the bow: [-90, 90] for broadsides",
        max_length=8,
    )
    ammo: int | None = tw.setting(None, "The shots that it has, if it can run dry", ge=0)
    fired: int = tw.setting(0, "The shots of its `ammo` that are already gone", ge=0)

    @model_validator(mode="before")
    @classmethod
    def _may_be_a_name(cls, written: object) -> object:
        return {"name": written} if isinstance(written, str) else written

    @model_validator(mode="after")
    def _is_complete(self) -> Self:
        if not self.bearings:
            raise ValueError("has no bearings. Leave them out for a mount that points ahead")
        if self.fired > (self.ammo or 0):
            raise ValueError(f"has fired {self.fired}, and its `ammo` is only {self.ammo or 0}")
        lacking = [key for key in ("damage", "range") if getattr(self, key) is None]
        if lacking and self.title != CANNON:
            raise ValueError(f"needs its {' and '.join(lacking)}. Only a {CANNON} has its own")
        return self

    @property
    def title(self) -> str:
        """Its name, with the standard cannon's spelt in the standard way."""
        return CANNON if spelling(self.name) == spelling(CANNON) else self.name

    def gun(self, options: H2O) -> Gun:
        """The weapon as it is in play."""
        own_layers = self.title != CANNON or "layers" in self.model_fields_set
        return Gun(
            self.title,
            self.damage or options.cannon_damage,
            (options.cannon_range if self.range is None else self.range) / options.feet_per_inch,
            self.layers if own_layers else options.cannon_layers,
            self.arc,
            self.bearings,
            self.ammo and self.ammo - self.fired,
        )


_STANDARD = Mount(name=CANNON)


class Ship(tw.UnitType):
    """A hydropunk boat. Its `value` is its price, unless it is given one."""

    shape: ClassVar[tw.Shape] = display.BOAT

    sp: int = tw.setting(25, "H2O-14: Ship Points (P)", ge=1, le=10**6)
    price: int = tw.setting(100, "Its price in Gizmos (P)", ge=0, le=10**9)
    movement: int = tw.setting(3, "H2O-3: ship lengths a round (P)", ge=1, le=100)
    actions: int = tw.setting(2, "H2O-2: actions a round, the first a move (P)", ge=1, le=20)
    weapons: int = tw.setting(1, "H2O-1: weapon mounts (P)", ge=0, le=100)
    mounts: tuple[Mount, ...] = tw.setting((), "H2O-1: what they hold, if not all cannon (R)")
    max_crew: int = tw.setting(6, "H2O-9: the most punks that it holds (P)", ge=1, le=1000)
    crew: int = tw.setting(4, "H2O-9: punks aboard, named ones included (H)", ge=1)
    punks: tuple[NamedPunk, ...] = tw.setting((), "H2O-9: punks with names and scores (DCC)")
    agility: int = tw.setting(1, "H2O-6: its punks' Agility modifier (H)", ge=-20, le=20)
    intelligence: int = tw.setting(0, "H2O-8: their Intelligence modifier (H)", ge=-20, le=20)
    punk_hp: int = tw.setting(6, "H2O-13: each punk's hit points (H)", ge=1, le=10**6)
    punk_ac: int = tw.setting(11, "H2O-13: each punk's Armour Class (H)")
    length: float = tw.setting(20.0, "H2O-3: its length in feet (H)", ge=1, le=FARTHEST)
    beam: float = tw.setting(8.0, "H2O-2: its width in feet (H)", ge=1, le=FARTHEST)
    bulk: int = tw.setting(2, "Damage rows, for another ruleset's ram (H)", ge=1, le=100)
    armour: int = tw.setting(0, "Hull Armour, for another ruleset's weapons (H)", ge=0, le=100)

    damage: int = tw.setting(0, "In a battle under way: SP lost to damage", ge=0)
    fubars: tuple[str, ...] = tw.setting((), "In a battle under way: the FUBARs suffered, by name")
    broken: tuple[int | str, ...] = tw.setting(
        (), "In a battle under way: the broken mounts, by name or number"
    )
    busted: tuple[int | str, ...] = tw.setting(
        (), "In a battle under way: all the mounts lost for good, by name or number"
    )
    crew_wounds: tuple[Annotated[int, Field(ge=0)], ...] = tw.setting(
        (), "In a battle under way: the hit points lost by each punk with no name"
    )
    rebel_rita: tuple[str, str, str] | None = tw.setting(
        None, "In a battle under way: its flag's design, extra and colour"
    )
    initiative: int | None = tw.setting(None, "In a battle under way: its initiative total")

    @model_validator(mode="after")
    def _is_seaworthy(self) -> Self:
        if (aboard := self.complement) > self.max_crew:
            raise ValueError(f"has a crew of {aboard}, and holds {self.max_crew} (max_crew)")
        if len(self.mounts) > self.weapons:
            raise ValueError(f"lists {len(self.mounts)} mounts, and has {self.weapons} (weapons)")
        if self.punks and len({*map(spelling, self._names())}) < aboard:
            raise ValueError("has two punks of the same name")
        if "value" not in self.model_fields_set:
            # Not recorded as given, so that a type based on this one follows its own price.
            vars(self)["value"] = float(max(1, self.price))
        return self

    @property
    def complement(self) -> int:
        return max(self.crew, len(self.punks))

    def fit_out(self, battle: tw.Battle, unit: tw.Unit) -> Iterable[object]:
        options = battle.options(H2O)
        unit.length = self.length / options.feet_per_inch
        unit.beam = self.beam / options.feet_per_inch
        unit.bulk = self.bulk
        punks, thrust = self._muster(battle.rules, unit.name), THRUST_PER_MOVEMENT * self.movement
        hull = Hull(
            max(0, self.sp - self.damage), self.sp, self.sp, options.fubar_limit, self.fubars
        )
        standing = sorted([punk for punk in punks if punk.hp], key=BY_AGILITY, reverse=True)
        fitted = self.fitted(options)
        design, extra, colour = self.rebel_rita or ("", "", "")
        unit.damage_taken, unit.strength = self.damage, hull.strength(options.fubar_worth)
        return (
            hull,
            Rig(self.movement),
            Guns(self._in_firing_order(fitted), fitted=fitted),
            Deck(tuple(punks), standing),
            Activation(),
            Flag(colour, design, extra),
            tw.Thrust(thrust, thrust),
            tw.Crew(len(standing), len(punks)),
            tw.HullArmour(self.armour),
        )

    def armament(self, rules: tw.Rules) -> Sequence[tw.Weapon]:
        options = rules.options(H2O)
        loaded = [gun for gun in self.guns(options) if gun.ammo != 0]
        guns = loaded[:1] if options.extra_guns == "one" else loaded
        hits = attack_chance(options.hit_on, self.agility)
        spears = self.complement * attack_chance(options.foreign_ac, self.agility)
        return [
            *(
                tw.Weapon(
                    gun.name,
                    gun.range,
                    gun.layers,
                    "ship",
                    hits * mean_damage(gun.damage),
                    gun.arc,
                    gun.bearings,
                )
                for gun in guns
            ),
            tw.Weapon(
                "spearguns",
                options.speargun_range / options.feet_per_inch,
                options.speargun_layers,
                "personal",
                spears * mean_damage(options.speargun_damage),
            ),
        ]

    def take_hit(self, battle: tw.Battle, unit: tw.Unit, hit: tw.Hit) -> None:
        damage_hull(battle, unit, hit)

    def sheet(self, unit: tw.Unit) -> Sequence[tw.SheetPart]:
        magazines: Counter[str] = Counter()
        for mount in self.mounts:
            if mount.ammo:
                magazines[mount.title] += mount.ammo
        return display.sheet(unit, magazines)

    def as_fields(self, unit: tw.Unit) -> Mapping[str, object]:
        return condition.of_ship(self, unit)

    def members(self, unit: tw.Unit) -> Mapping[str, Fate]:
        named = unit[Deck].roster[: len(self.punks)]
        return {punk.name: punk.character.fate for punk in named if punk.character}

    def guns(self, options: H2O) -> list[Gun]:
        """Its mounts, in the order in which they fire: the strongest first."""
        return self._in_firing_order(self.fitted(options))

    def fitted(self, options: H2O) -> tuple[Gun, ...]:
        """Its mounts as they are numbered: those listed, and then the standard cannon."""
        standard = (_STANDARD.gun(options),) * (self.weapons - len(self.mounts))
        return *[mount.gun(options) for mount in self.mounts], *standard

    def _in_firing_order(self, fitted: tuple[Gun, ...]) -> list[Gun]:
        listed = len(self.mounts)
        return sorted(fitted[listed:] + fitted[:listed], key=lambda gun: -tw.mean_roll(gun.damage))

    def _muster(self, rules: tw.Rules, ship: str) -> list[Punk]:
        scores = self.punk_hp, self.punk_ac, self.agility, self.intelligence
        punks = [Punk(name, ship, ship, *scores) for name in self._names()]
        for punk, wounds in zip(punks[len(self.punks) :], self.crew_wounds, strict=False):
            punk.hp = max(0, punk.hp - wounds)
        ability: tw.Lookup[int] = rules.table("h2o.ability")
        for punk, own in zip(punks, self.punks, strict=False):
            full_hp, strength = own.hp or punk.hp, ability[own.strength] if own.strength else None
            punk.character = Character(
                full_hp, own.level, strength, own.luck, own.attack, own.damage
            )
            punk.hp = max(0, own.hp_left(self.punk_hp))
            punk.ac = punk.ac if own.ac is None else own.ac
            punk.agility = ability[own.agility] if own.agility else punk.agility
            punk.intelligence = ability[own.intelligence] if own.intelligence else punk.intelligence
        return punks

    def _names(self) -> list[str]:
        numbers = range(len(self.punks) + 1, self.crew + 1)
        return [*(punk.name for punk in self.punks), *(f"punk {number}" for number in numbers)]
