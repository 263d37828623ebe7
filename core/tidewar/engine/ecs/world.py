"""A battle's own esper world.

esper keeps its current world in module globals. A battle therefore takes a lock, switches to
its own world, and puts back whichever was there, so battles can interleave, run in threads, and
live inside a program that uses esper itself.
"""

import threading
from collections.abc import Iterable, Sequence
from itertools import count
from typing import Any

import esper

from tidewar.engine.ecs.units import Unit

_ESPER = threading.RLock()
_SERIALS = count()

Row = tuple[Any, ...]
"""A unit, and then the components that a query asked for."""


class World:
    """One battle's entities and processors. `schedule` and `process` need `with world:`."""

    __slots__ = ("_name", "_outer", "_queried", "closed", "joins", "last_entity", "units")

    def __init__(self) -> None:
        self._name = f"tidewar-{next(_SERIALS)}"
        self._outer: list[str] = []
        self.joins: dict[tuple[type, ...], tuple[Row, ...]] = {}
        """The answers of `query` that are still true."""
        self._queried: dict[type, set[tuple[type, ...]]] = {}
        """The joins that are kept, under each class in them."""
        self.units: dict[int, Unit] = {}
        self.last_entity = 0
        self.closed = False

    def __enter__(self) -> None:
        _ESPER.acquire()
        self._outer.append(esper.current_world)
        if esper.current_world != self._name:
            esper.switch_world(self._name)

    def __exit__(self, *_: object) -> None:
        outer = self._outer.pop()
        if outer != self._name:
            esper.switch_world(outer)
            if self.closed and not self._outer:
                esper.delete_world(self._name)
        _ESPER.release()

    def __del__(self) -> None:
        """A battle that is dropped half played must not leave its world behind."""
        if not self.closed and self._name in esper.list_worlds():
            esper.delete_world(self._name)

    def close(self) -> None:
        """Delete the esper world, as soon as nothing is inside it. Units stay readable."""
        if not self.closed:
            with self:
                for unit in self.units.values():
                    unit._world = None
                self.joins.clear()
                self.closed = True

    def hold(self, units: Iterable[Unit], last_entity: int) -> None:
        """Take copies of another world's units, and stay closed until `reopen`."""
        self.units = {unit.entity: unit for unit in units}
        self.last_entity, self.closed = last_entity, True

    def reopen(self, processors: Sequence[esper.Processor]) -> None:
        """Make the units entities again. esper counts up, so the dead ones' numbers are used up."""
        self.closed = False
        with self:
            self.schedule(processors)
            for entity in range(1, self.last_entity + 1):
                if entity in self.units:
                    self.create(self.units[entity])
                else:
                    self.last_entity = esper.create_entity()
                    esper.delete_entity(entity, immediate=True)

    def schedule(self, processors: Sequence[esper.Processor]) -> None:
        """Add the processors, to run in the order given."""
        for rank, processor in enumerate(processors):
            esper.add_processor(processor, priority=-rank)

    def process(self, battle: object) -> None:
        """Run every processor once."""
        esper.process(battle)

    def create(self, unit: Unit) -> None:
        """Make the unit an entity, and hand its components over to esper."""
        if esper.current_world != self._name:
            with self:
                return self.create(unit)
        unit.entity = self.last_entity = esper.create_entity(*unit._held.values())
        # esper has no call for an entity's table, and one call a component slows a battle by 5%.
        unit._held, unit._world = esper._entities[unit.entity], self
        self.units[unit.entity] = unit
        return self._changed(unit._held)

    def delete(self, unit: Unit) -> None:
        """Delete the entity now: a deferred one would still turn up in queries."""
        if esper.current_world != self._name:
            with self:
                return self.delete(unit)
        del self.units[unit.entity]
        if not self.closed:
            unit._world = None
            esper.delete_entity(unit.entity, immediate=True)
        return self._changed(unit._held)

    def attach(self, unit: Unit, component: object) -> None:
        """Add a component to an entity, in place of any of the same class."""
        with self:
            esper.add_component(unit.entity, component)
        self._changed([type(component)])

    def detach(self, unit: Unit, kind: type) -> None:
        """Remove a component, if the unit has it."""
        if unit._world is None:
            unit._held.pop(kind, None)
        else:
            with self:
                esper.try_remove_component(unit.entity, kind)
        self._changed([kind])

    def query(self, kinds: tuple[type, ...]) -> tuple[Row, ...]:
        """The units that have all these components, each with them, oldest first.

        esper's own queries answer in set order, and forget everything whenever a missile comes or
        goes. This answer is kept until one of these classes is added or removed somewhere.
        """
        if self.closed:
            return self._join(*kinds)
        if kinds not in self.joins:
            self.joins[kinds] = self._join(*kinds)
            for kind in kinds:
                self._queried.setdefault(kind, set()).add(kinds)
        return self.joins[kinds]

    def _join(self, first: type, *rest: type) -> tuple[Row, ...]:
        units = self.units.values()
        rows: list[Row] = [(unit, unit._held[first]) for unit in units if first in unit._held]
        for kind in rest:
            rows = [(*row, row[0]._held[kind]) for row in rows if kind in row[0]._held]
        return tuple(rows)

    def _changed(self, kinds: Iterable[type]) -> None:
        """Forget the joins that have any of these classes in them."""
        for kind in self._queried.keys() & kinds:
            for join in self._queried.pop(kind):
                self.joins.pop(join, None)
