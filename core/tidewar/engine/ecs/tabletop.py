"""The units on the table: finding, placing, moving, hitting and removing them."""

from __future__ import annotations

import re
from collections.abc import Callable, Collection, Sequence
from functools import lru_cache
from typing import Any

from tidewar.base import limits
from tidewar.base.errors import BattleError, PluginError
from tidewar.base.spelling import fold, unknown
from tidewar.engine.ecs.components import Position
from tidewar.engine.ecs.hits import Hit
from tidewar.engine.ecs.types import BODIES, Blueprint, UnitType
from tidewar.engine.ecs.units import Status, Unit
from tidewar.engine.ecs.world import World
from tidewar.engine.events.bus import Announcer
from tidewar.engine.events.standard import Event, HitLanded, Moved, Retired, Spawned
from tidewar.engine.referee import Referee
from tidewar.engine.setup import Setup
from tidewar.engine.space.geometry import Point, within
from tidewar.engine.space.index import Chart
from tidewar.engine.space.sea import LAYERS, Layer, Scenery, check_layers

_LOST = ("destroyed", "disabled", "withdrawn", "captured")


class Tabletop(Announcer):
    """The part of `Battle` that holds the units."""

    def __init__(self, scenario: Setup, observer: Callable[[Any, Event], object] | None) -> None:
        super().__init__(scenario.rules, observer)
        self.scenario = scenario
        self.rules = scenario.rules
        self.sea = scenario.sea
        self._world = World()
        self._chart = Chart()
        self._referee = Referee()
        self.turn = 0
        self._drafts: dict[int, Blueprint] = {}
        self._named: dict[str, Unit] = {}
        self._objects: dict[Unit, None] = {}
        """The ordnance and objectives on the table, oldest first."""
        self._serials: dict[str, int] = {}
        self._trail: list[float] = []
        """This turn's moves and hits, for the digest."""

    def __getitem__(self, name: str) -> Unit:
        """The unit of that name, even if it has left the table."""
        try:
            return self._named[name]
        except KeyError:
            raise KeyError(unknown("unit", name, self._named)) from None

    def find(self, name: str) -> Unit | None:
        """The unit on the table that an order means. A summoned type's name finds one of them."""
        unit = self._named.get(name)
        if unit is not None:
            return unit if unit.on_table else None
        wanted = fold(name)
        for unit in self.units_with(Position):
            type_name = unit.blueprint.name.rpartition(".")[2]
            if wanted == fold(unit.name) or (unit.type.summoned and wanted == fold(type_name)):
                return unit
        return None

    @property
    def units(self) -> Sequence[Unit]:
        """The vessels, creatures and people on the table, disabled and captured ones too."""
        return self._chart.bodies

    def units_with(self, component: type) -> Sequence[Unit]:
        """Everything on the table that has a component, oldest first. Check `unit.active`."""
        found = self._world.answers.get(component)
        return self._world.query(component) if found is None else found

    def units_within(
        self, centre: Unit | Point, radius: float, layers: Collection[Layer] | None = None
    ) -> list[Unit]:
        """Those of `units` within `radius` inches of a point or another unit, centre to centre."""
        point = centre.position.at if isinstance(centre, Unit) else centre
        if layers and not LAYERS.issuperset(layers):
            check_layers(layers)
        found = []
        for unit in self._chart.near(point, radius + 0.01):
            if (
                unit is not centre
                and (layers is None or unit.layer in layers)
                and within(point, unit.position.at, radius)
            ):
                found.append(unit)
        return found

    def spawn(
        self,
        unit_type: str | UnitType,
        at: Point,
        heading: float = 0.0,
        *,
        side: str | None = None,
        name: str | None = None,
        components: Sequence[object] = (),
    ) -> Unit:
        """Bring a unit into play. Its name is numbered if it is taken or not given."""
        if len(self._named) - len(self.scenario.units) >= limits.SPAWNED:
            raise BattleError(f"a battle may spawn at most {limits.SPAWNED:,} entities")
        if not isinstance(unit_type, str):
            blueprint = self._drafts.get(id(unit_type)) or self._draft(unit_type)
        elif unit_type in self.rules.types:
            blueprint = self.rules.types[unit_type]
        else:
            raise PluginError(unknown("type", unit_type, self.rules.types))
        if name is None or name in self._named:
            name = self._numbered(name or blueprint.name.rpartition(".")[2].replace("_", " "))
        unit = Unit(name, side, blueprint, Position(at, heading))
        self._build(unit, components)
        if unit.kind in BODIES:
            self._chart.add(unit)
        if Spawned not in self._silent:
            self.emit(Spawned, name)
        return unit

    def attach(self, unit: Unit, component: object) -> None:
        """Give a unit a component, in place of any of the same class."""
        self._world.attach(unit, component)

    def detach(self, unit: Unit, component: type) -> None:
        """Take a class of component off a unit, if it has one."""
        self._world.detach(unit, component)

    def move(
        self, unit: Unit, *through: Point, heading: float | None = None, rule: str = ""
    ) -> Scenery | None:
        """Move a unit through the given points and leave it facing `heading`.

        Scenery in its layer stops it short, and is returned. A vessel, creature or person that
        ends beyond an edge may be withdrawn, and a listener may sink it: check `unit.active`.
        """
        position, sea, met = unit.position, self.sea, None
        path: Sequence[Point] = (position.at,) + through  # noqa: RUF005 (it is twice as quick)
        if sea.scenery:
            path, met = sea.clip(path, unit.layer)
        x, y = position.at = path[-1]
        if heading is not None:
            position.heading = heading % 360
        self._trail += (unit.entity, x, y, position.heading)
        body = unit.kind in BODIES
        if body and self._chart.grid is not None and unit.on_table:
            self._chart.grid.file(unit)
        if Moved not in self._silent:
            self.emit(Moved, unit.name, path, position.heading, met.name if met else None, rule)
        if body and not (0.0 <= x <= sea.width and 0.0 <= y <= sea.height):
            self._leave(unit)
        return met

    def hit(self, hit: Hit) -> None:
        """Pass a hit through the modifiers to its target's rules."""
        target = self.modify(hit).target
        too_light = hit.scale == "personal" and target.kind == "vessel"
        if hit.cancelled or too_light or not target.on_table:
            return
        if HitLanded not in self._silent:
            source = hit.source.name if hit.source else None
            self.emit(HitLanded, source, target.name, hit.weapon, hit.points)
        if target.on_table:
            target.type.take_hit(self, target, hit)  # type: ignore[arg-type]
            self._trail += (target.entity, target.damage_taken, target.strength)
            self._referee.weigh(target, self.turn)

    def retire(self, unit: Unit, status: Status, why: str = "", rule: str = "") -> None:
        """Put a unit out of the battle. A disabled or captured one stays on the table."""
        if status not in _LOST:
            raise ValueError(f"{unknown('status', status, _LOST)} Spent ordnance is 'destroyed'.")
        if not unit.on_table or unit.status == status:
            return
        unit.status = status
        unit.strength = 0.0
        if unit.kind in BODIES:
            self._referee.weigh(unit, self.turn)
            why = why or "it is out of the battle"
        if status in ("destroyed", "withdrawn"):
            self._lift(unit)
        if Retired not in self._silent:
            self.emit(Retired, unit.name, status, why, rule)

    def _draft(self, unit_type: UnitType) -> Blueprint:
        """The blueprint of a type that no hook declared, such as a missile."""
        name = _snake_case(type(unit_type).__name__)
        blueprint = Blueprint(name, unit_type, (), tuple(unit_type.armament(self.rules)))
        self._drafts[id(unit_type)] = blueprint
        return blueprint

    def _build(self, unit: Unit, components: Sequence[object]) -> None:
        battle: Any = self
        self._named[unit.name] = unit
        if unit.kind not in BODIES:
            self._objects[unit] = None
        fitted = unit.type.fit_out(battle, unit)
        self._world.create(unit, components if fitted == () else (*fitted, *components))
        for equipment in unit.blueprint.equipment:
            for component in equipment.fit_out(battle, unit):
                self._world.attach(unit, component)

    def _numbered(self, stem: str) -> str:
        number = self._serials.get(stem, stem in self._named) + 1
        while f"{stem} {number}" in self._named:
            number += 1
        self._serials[stem] = number
        return f"{stem} {number}"

    def _leave(self, unit: Unit) -> None:
        # A side that has already won does not lose by leaving while missiles are played out.
        edge = self.sea.edge_crossed(unit.at)
        if edge and self.sea.edges == "withdraw" and self._referee.in_flight is None:
            if unit.active:
                self.retire(unit, "withdrawn", f"it leaves by the {edge} edge")
            elif unit.on_table:
                self._lift(unit)
                self.emit(Retired, unit.name, unit.status, f"it drifts off the {edge} edge")

    def _lift(self, unit: Unit) -> None:
        unit.on_table = False
        if unit.kind in BODIES:
            self._chart.remove(unit)
        else:
            del self._objects[unit]
        self._world.delete(unit)


@lru_cache(maxsize=256)
def _snake_case(name: str) -> str:
    return re.sub(r"(?<=[a-z])(?=[A-Z])", "_", name).lower()
