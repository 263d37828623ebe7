"""The one place that talks to esper.

esper keeps its current world in module globals. A battle therefore takes a lock, switches to
its own world, and puts back whichever was there, so battles can interleave, run in threads, and
live inside a program that uses esper itself.
"""

import threading
from collections.abc import Iterable, Sequence
from itertools import count

import esper

from tidewar.engine.ecs.units import Unit

_ESPER = threading.RLock()
_SERIALS = count()


class World:
    """One battle's entities and processors. `schedule` and `process` need `with world:`."""

    __slots__ = ("_name", "_outer", "_units", "answers", "closed")

    def __init__(self) -> None:
        self._name = f"tidewar-{next(_SERIALS)}"
        self._outer: list[str] = []
        self._units: dict[int, Unit] = {}
        self.answers: dict[type, Sequence[Unit]] = {}
        """What `query` last said of each component class, for as long as that holds."""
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
            if self.closed:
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
                self.closed = True

    def schedule(self, processors: Sequence[esper.Processor]) -> None:
        """Add the processors, to run in the order given."""
        for rank, processor in enumerate(processors):
            esper.add_processor(processor, priority=-rank)

    def process(self, battle: object) -> None:
        """Run every processor once."""
        esper.process(battle)

    def create(self, unit: Unit, components: Iterable[object]) -> None:
        """Make the unit an entity."""
        if esper.current_world != self._name:
            with self:
                return self.create(unit, components)
        parts, answers = unit._parts, self.answers
        for component in components:
            parts[type(component)] = component
        unit.entity = esper.create_entity(*parts.values())
        self._units[unit.entity] = unit
        for kind in parts:
            if kind in answers:
                del answers[kind]
        return None

    def delete(self, unit: Unit) -> None:
        """Delete the entity now: a deferred one would still turn up in queries."""
        if esper.current_world != self._name:
            with self:
                return self.delete(unit)
        del self._units[unit.entity]
        esper.delete_entity(unit.entity, immediate=True)
        answers = self.answers
        for kind in unit._parts:
            if kind in answers:
                del answers[kind]
        return None

    def attach(self, unit: Unit, component: object) -> None:
        """Add a component, in place of any of the same class."""
        unit._parts[type(component)] = component
        if unit.entity in self._units:
            with self:
                esper.add_component(unit.entity, component)
            self.answers.pop(type(component), None)

    def detach(self, unit: Unit, kind: type) -> None:
        """Remove a component, if the unit has it."""
        if unit._parts.pop(kind, None) is not None and unit.entity in self._units:
            with self:
                esper.remove_component(unit.entity, kind)
            self.answers.pop(kind, None)

    def query(self, kind: type) -> Sequence[Unit]:
        """The units with a component, oldest first.

        esper answers in set order and drops all its caches whenever a missile comes or goes,
        so the sorted answer is kept until that one component class changes.
        """
        if self.closed:
            return tuple(unit for unit in self._units.values() if kind in unit)
        if esper.current_world != self._name:
            with self:
                return self.query(kind)
        entities = sorted(dict(esper.get_component(kind)))
        found = self.answers[kind] = tuple(map(self._units.__getitem__, entities))
        return found
