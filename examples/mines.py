"""Mines: vessels drop them astern, and once armed they blow up whoever passes close."""

from dataclasses import dataclass
from math import dist

import tidewar as tw
from tidewar.decisions import Fault

LAYERS: tuple[tw.Layer, ...] = ("surface", "shallow")


class Mines(tw.Settings):
    arming_turns: int = tw.setting(1, "Whole turns for which a new mine is harmless", ge=0)
    trigger: float = tw.setting(3, "Inches from a mine at which a move sets it off", gt=0)
    damage: tw.DiceText = tw.setting("3d6", "Points of damage")


@dataclass(slots=True)
class Rack:
    left: int


@dataclass(slots=True)
class Fuse:
    laid_on: int


class MineRack(tw.Equipment):
    stock: int = tw.setting(2, "Mines carried", ge=0)
    laid: int = tw.setting(0, "How many of them it has laid already", ge=0)

    @classmethod
    def suits(cls, unit_type: tw.UnitType) -> bool:
        return unit_type.kind == "vessel" and unit_type.layer in LAYERS

    def fit_out(self, battle: tw.Battle, unit: tw.Unit) -> list[object]:
        return [Rack(max(0, self.stock - self.laid))]

    def sheet(self, unit: tw.Unit) -> list[tw.SheetPart]:
        return [tw.Gauge("Mines", unit[Rack].left, self.stock)] if self.stock else []

    def as_fields(self, unit: tw.Unit) -> dict[str, object]:
        return {"laid": self.stock - unit[Rack].left}


class Mine(tw.UnitType):
    kind = "ordnance"

    def armament(self, rules: tw.Rules) -> list[tw.Weapon]:
        """Ordnance with a weapon is a hazard that every ruleset's captain can steer round."""
        options = rules.options(Mines)
        return [tw.Weapon("mine", options.trigger, LAYERS, points=tw.mean_roll(options.damage))]


class LayMines(tw.Decision):
    """Whether to lay a mine, once everyone has moved."""


@dataclass(slots=True)
class LayMine(tw.Order):
    """Drop a mine astern, just too far off for the vessel to set it off itself."""

    decision, once = LayMines, True

    def check(self, battle: tw.Battle, unit: tw.Unit) -> Fault | None:
        return None if Rack in unit and unit[Rack].left else Fault("it has no mines left")

    def carry_out(self, battle: tw.Battle, unit: tw.Unit) -> None:
        unit[Rack].left -= 1
        astern = tw.ahead(unit.at, unit.heading, -battle.options(Mines).trigger - 1)
        mine = battle.spawn("mines.mine", astern, side=unit.side, components=[Fuse(battle.turn)])
        battle.emit(MineLaid, unit.name, mine.name)


@dataclass(slots=True)
class MineLaid(tw.Event):
    unit: tw.UnitName
    mine: tw.UnitName

    def tell(self) -> str:
        return f"{self.unit} lays {self.mine}"


@dataclass(slots=True)
class MineExploded(tw.Event):
    mine: tw.UnitName
    target: tw.UnitName
    faces: tuple[int, ...]

    def tell(self) -> str:
        return f"{self.target} sets off {self.mine}: damage dice {list(self.faces)}"

    def marks(self) -> list[tw.Mark]:
        return [tw.Beam(self.mine, self.target, "blast")]


def lay_mines(battle: tw.Battle) -> None:
    """Each vessel may lay a mine. A script that asks for one too many is told why not."""
    for unit in battle.units_with(Rack):
        if unit.active and (unit[Rack].left or battle.is_scripted(unit)):
            battle.command(unit, LayMines())


def sweep(battle: tw.Battle, moved: tw.Moved) -> None:
    """The whole path counts, so that a fast unit cannot jump a mine."""
    unit, options = battle[moved.unit], battle.options(Mines)
    if unit.kind in ("ordnance", "objective") or unit.layer not in LAYERS:
        return
    for mine in battle.units_with(Fuse):
        armed = battle.turn > mine[Fuse].laid_on + options.arming_turns
        if armed and unit.on_table and tw.passes_within(moved.path, mine.at, options.trigger):
            roll = battle.dice("mines.damage").roll(options.damage)
            battle.emit(MineExploded, mine.name, unit.name, roll.faces)
            battle.hit(tw.Hit(mine, unit, roll.total, "mine"))
            battle.retire(mine, "destroyed")


def lay_when_close(view: tw.View, me: tw.Contact, _: LayMines) -> list[tw.Order]:
    """Lay when the mine would land near an enemy, and nearer to it than to any friend."""
    astern = tw.ahead(me.at, me.heading, -view.rules.options(Mines).trigger - 1)
    other = view.nearest(astern, lambda it: it is not me and it.active and it.layer in LAYERS)
    return [LayMine()] if other and other.side != me.side and dist(astern, other.at) < 12 else []


def lay_at_random(view: tw.View, me: tw.Contact, _: LayMines) -> list[tw.Order]:
    return [LayMine()] if view.dice.d(4) == 1 else []


@tw.hookimpl
def tidewar_options() -> type[tw.Settings]:
    return Mines


@tw.hookimpl
def tidewar_equipment() -> type[tw.Equipment]:
    return MineRack


@tw.hookimpl
def tidewar_unit_types() -> dict[str, tw.UnitType]:
    return {"mine": Mine(description="Waits for a hull to pass")}


@tw.hookimpl
def tidewar_orders() -> list[type[tw.Order]]:
    return [LayMine]


@tw.hookimpl
def tidewar_systems() -> list[tw.System]:
    return [tw.System(lay_mines, "end")]


@tw.hookimpl
def tidewar_listeners() -> list[tw.Listener]:
    return [tw.Listener(tw.Moved, sweep)]


@tw.hookimpl
def tidewar_captains() -> list[tw.Captain]:
    return [
        tw.Captain("tactician", {LayMines: lay_when_close}),
        tw.Captain("random", {LayMines: lay_at_random}),
    ]


@tw.hookimpl
def tidewar_statistics() -> list[tw.Statistic]:
    return [
        tw.Statistic("laid", MineLaid, lambda _: {"mines": 1}, "Mines laid"),
        tw.Statistic("exploded", MineExploded, lambda _: {"mines": 1}, "Mines set off"),
    ]
