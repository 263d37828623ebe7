"""What rules do to units. `Battle` offers each of these as a method."""

from __future__ import annotations

from collections.abc import Sequence
from math import inf, isfinite
from typing import TYPE_CHECKING

from tidewar.base import limits
from tidewar.base.errors import BattleError, PluginError
from tidewar.base.spelling import in_words, unknown
from tidewar.engine.ecs.components import Position, Seeker, Status, WayOut
from tidewar.engine.ecs.hits import Hit, Homing
from tidewar.engine.ecs.types import BODIES, Blueprint, UnitType
from tidewar.engine.ecs.units import ESSENTIAL, Unit, secret_kinds
from tidewar.engine.events.standard import HitLanded, Moved, Retired, Spawned
from tidewar.engine.space.geometry import Point, in_arc
from tidewar.engine.space.grid import Search
from tidewar.engine.space.sea import Scenery, Sea

if TYPE_CHECKING:
    from tidewar.engine.battle import Battle

_OUT = ("destroyed", "disabled", "withdrawn", "captured", "escaped")


def spawn(
    battle: Battle,
    unit_type: str | UnitType,
    at: Point,
    heading: float = 0.0,
    *,
    side: str | None = None,
    name: str | None = None,
    components: Sequence[object] = (),
) -> Unit:
    """Bring a unit into play. Its name is numbered if it is taken or not given."""
    table = battle._state.table
    if len(table.named) - len(battle.scenario.units) >= limits.SPAWNED:
        raise BattleError(f"a battle may spawn at most {limits.SPAWNED:,} entities")
    if not isfinite(sum(at, heading)):
        raise _not_finite(at, heading)
    blueprint = _blueprint(battle, unit_type)
    if name is None or name in table.named:
        name = table.numbered(name or blueprint.name.rpartition(".")[2].replace("_", " "))
    unit = Unit(name, side, blueprint, Position(at, heading))
    build(battle, unit, components)
    if Spawned not in battle._bus.silent:
        battle.emit(Spawned, name)
    return unit


def build(battle: Battle, unit: Unit, components: Sequence[object]) -> None:
    """Fit a new unit out, and put it on the table."""
    table = battle._state.table
    table.named[unit.name] = unit
    for component in (*unit.type.fit_out(battle, unit), *components):
        unit._fit(component)
    table.place(unit)
    for equipment in unit.blueprint.equipment:
        for component in equipment.fit_out(battle, unit):
            attach(battle, unit, component)
    if secrets := secret_kinds(*unit._held):
        table.secret_holders[unit.name] = secrets


def attach(battle: Battle, unit: Unit, component: object) -> None:
    """Give a unit a component, in place of any of the same class."""
    unit._fit(component)
    if isinstance(component, Position):
        battle._state.table.index_of(unit).refresh()
    elif getattr(type(component), "secret", False):
        battle._state.table.secret_holders.setdefault(unit.name, ())


def detach(battle: Battle, unit: Unit, component: type) -> None:
    """Take a class of component off a unit, if it has one."""
    if component in ESSENTIAL:
        raise ValueError(f"every unit has a {component.__name__}: attach another in its place")
    battle._state.table.world.detach(unit, component)


def move(
    battle: Battle, unit: Unit, *through: Point, heading: float | None = None, rule: str = ""
) -> Scenery | None:
    """Move a unit through the given points and leave it facing `heading`.

    Scenery in its layer stops it short, and is returned. Slow ground shortens the move of a
    vessel, creature or person. An edge may withdraw one, and a listener may sink it: check
    `unit.active`.
    """
    position, sea, state = unit._position, battle.sea, battle._state
    was_heading, is_body = position.heading, unit.kind in BODIES
    heading = was_heading if heading is None else heading % 360
    for x, y in through or [position.at]:
        if not isfinite(x + y + heading):
            raise _not_finite(through, heading)
    path: Sequence[Point] = (position.at, *through)
    met = slowed_by = None
    if sea.scenery:
        path, met, slowed_by = passage(sea, unit, path)
    x, y = position.at = path[-1]
    position.heading = heading
    state.trail += (unit.entity, x, y, heading)
    index = state.table.bodies if is_body else state.table.objects
    if index.grid is not None and unit.on_table:
        index.grid.file(unit)
    if Moved not in battle._bus.silent:
        turned = (heading - was_heading + 180) % 360 - 180
        stop, drag = (piece.name if piece else None for piece in (met, slowed_by))
        battle.emit(Moved, unit.name, path, heading, stop, rule, turned, drag)
    if is_body and not (0.0 <= x <= sea.width and 0.0 <= y <= sea.height):
        _cross_edge(battle, unit)
    return met


def passage(
    sea: Sea, unit: Unit, path: Sequence[Point]
) -> tuple[Sequence[Point], Scenery | None, Scenery | None]:
    """As much of a path as scenery lets a unit follow, what stops it, and what slows it."""
    if unit.kind in BODIES:
        return sea.travel(path, unit.layer)
    return *sea.clip(path, unit.layer), None


def hit(battle: Battle, hit: Hit) -> None:
    """Pass a hit through the modifiers to its target's rules."""
    target = battle.modify(hit).target
    if hit.source:
        battle.order_usage.hitters.add(hit.source.name)
    too_light = hit.scale == "personal" and target.kind == "vessel"
    if hit.cancelled or too_light or not target.on_table:
        return
    if HitLanded not in battle._bus.silent:
        source = hit.source.name if hit.source else None
        battle.emit(HitLanded, source, target.name, hit.weapon, hit.points)
    if target.on_table:
        if hit.source and hit.source.side not in (None, target.side):
            target._damage.last_from = hit.source.side
        target.type.take_hit(battle, target, hit)
        state, damage = battle._state, target._damage
        state.trail += (target.entity, damage.taken, damage.strength)
        state.referee.weigh(target, state.turn)


def retire(battle: Battle, unit: Unit, status: Status, why: str = "", rule: str = "") -> None:
    """Put a unit out of the battle. A disabled or captured one stays on the table."""
    if status not in _OUT:
        raise ValueError(f"{unknown('status', status, _OUT)} Spent ordnance is 'destroyed'.")
    if not unit.on_table or unit._standing.status == status:
        return
    unit._standing.status = status
    if status != "escaped":
        unit._damage.strength = 0.0
    if unit.kind in BODIES:
        battle._state.referee.weigh(unit, battle.turn)
        why = why or "it is out of the battle"
    if status in ("destroyed", "withdrawn", "escaped"):
        battle._state.table.lift(unit)
    if Retired not in battle._bus.silent:
        battle.emit(Retired, unit.name, status, why, rule)


def lock_on(battle: Battle, unit: Unit) -> Unit | None:
    """Choose the target of a unit with a `Seeker`. `Homing` modifiers have the last word."""
    seeker, at, heading, sea = unit[Seeker], unit.at, unit.heading, battle.sea

    def draws(other: Unit) -> bool:
        return (
            in_arc(at, heading, seeker.arc, other._position.at)
            and other is not unit
            and other._depth.layer in seeker.layers
            and not (sea.scenery and sea.blocks_fire(at, other.at, unit.layer, other.layer))
        )

    skipping = () if seeker.targets == "any" else (unit.side, None)
    search = Search(inf, skipping, heading, seeker.arc)
    nearest = break_tie(battle, battle._state.table.bodies.nearest(at, draws, search))
    target = battle.modify(Homing(unit, nearest)).target
    seeker.target = target.name if target else None
    return target


def break_tie(battle: Battle, tied: list[Unit]) -> Unit | None:
    """One of some equally near units, picked by dice if there are several."""
    if len(tied) > 1:
        return battle.dice("tidewar.ties").pick(tied)
    return tied[0] if tied else None


def _not_finite(where: object, heading: object) -> ValueError:
    return ValueError(f"a place and a heading must be finite, not {where} and {heading}")


def _cross_edge(battle: Battle, unit: Unit) -> None:
    # A side that has already won does not lose by leaving while missiles are played out.
    edge = battle.sea.edge_crossed(unit.at)
    way_out = unit.get(WayOut)
    if way_out and way_out.edge == edge and unit.active:
        battle.retire(unit, "escaped", way_out.why or f"it leaves by the {edge} edge")
    elif edge and battle.sea.edges == "withdraw" and battle._state.referee.in_flight is None:
        if unit.active:
            battle.retire(unit, "withdrawn", f"it leaves by the {edge} edge")
        elif unit.on_table:
            battle._state.table.lift(unit)
            battle.emit(Retired, unit.name, unit.status, f"it drifts off the {edge} edge")


def _blueprint(battle: Battle, unit_type: str | UnitType) -> Blueprint:
    """A declared type's blueprint, or one drawn up for a type such as a missile's."""
    if not isinstance(unit_type, str):
        drafts, kind = battle.rules._drafts, type(unit_type)
        draft = drafts.get(kind)
        if draft is None or draft.type is not unit_type:
            weapons = tuple(unit_type.armament(battle.rules))
            name = in_words(kind.__name__).lower().replace(" ", "_")
            draft = drafts[kind] = Blueprint(name, unit_type, (), weapons)
        return draft
    if unit_type not in battle.rules.types:
        raise PluginError(unknown("type", unit_type, battle.rules.types))
    return battle.rules.types[unit_type]
