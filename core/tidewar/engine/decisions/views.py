"""What a captain is shown: the table, read-only, without secrets or hidden units."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from math import inf
from types import MappingProxyType
from typing import TYPE_CHECKING, Any, TypeVar

from tidewar.base.attributes import forwarded
from tidewar.engine.decisions.answers import Question
from tidewar.engine.decisions.choices import allowed, on_offer
from tidewar.engine.decisions.contacts import Contact, Contacts
from tidewar.engine.decisions.fields import units_named
from tidewar.engine.decisions.fog import known_to
from tidewar.engine.decisions.orderbook import Permit
from tidewar.engine.decisions.orders import Order
from tidewar.engine.decisions.previews import Preview
from tidewar.engine.decisions.readonly import read_only
from tidewar.engine.dice import Dice
from tidewar.engine.ecs.components import Position, WayOut
from tidewar.engine.ecs.hits import Armament, Weapon
from tidewar.engine.ecs.units import Unit
from tidewar.engine.events.display import Condition
from tidewar.engine.objectives import Waypoint
from tidewar.engine.space.geometry import Point
from tidewar.engine.space.grid import Search
from tidewar.engine.space.index import SpatialIndex
from tidewar.engine.space.sea import Edge

if TYPE_CHECKING:
    from tidewar.engine.battle import Battle

__all__ = ["Contact", "Contacts", "Sighting", "View"]

C = TypeVar("C")

_WELL_PAST = 30.0
"""Inches beyond an edge at which to aim, so as to cross it at full speed."""


@dataclass(slots=True)
class Sighting:
    """Whether a side's captain can see a unit of another side. Modifiers may set `seen`."""

    side: str | None
    unit: Unit
    seen: bool = True


class View:
    """The battle as one side sees it.

    `memory` is what the captain remembers: it lasts one battle, and a fork copies it. `scratch`
    is for what can be worked out again, and may be emptied between turns.
    """

    def __init__(self, battle: Battle, side: str | None, contacts: Contacts) -> None:
        self._battle = battle
        self._table = battle._state.table
        self._contacts = contacts
        self._hiding = bool(battle.rules.modifiers[Sighting])
        self.side = side
        self.sea = battle.sea
        self.rules = battle.rules
        self.has_objectives = bool(battle.scenario.objectives or battle.scenario.wary_units)
        self.restricted = bool(battle.rules.modifiers[Permit])
        """Whether some plugin may forbid orders, so that a captain should ask `forbids`."""
        self.memory: dict[Any, Any] = battle._state.memories.setdefault(side, {})
        self.scratch: dict[Any, Any] = {}

    turn: int = forwarded("_battle._state.turn", writable=False)

    @property
    def dice(self) -> Dice:
        """The captain's own dice, which move nobody else's."""
        return self._battle._state.stream(f"captain/{self.side}")

    @property
    def conditions(self) -> Mapping[str, Condition]:
        return MappingProxyType(self._battle.conditions)

    @property
    def units(self) -> list[Contact]:
        """The vessels, creatures and people in sight: friends and hulks too."""
        return self._shown(self._table.bodies.units)

    @property
    def enemies(self) -> list[Contact]:
        """The active units of other sides. In a crowd, `near` and `nearest` are quicker."""
        side = self.side
        return self._shown(
            [
                unit
                for unit in self._table.bodies.units
                if unit.side != side and unit.side is not None and unit.status == "active"
            ]
        )

    @property
    def friends(self) -> list[Contact]:
        """This side's active units."""
        bodies = self._table.bodies.units
        return self._shown([unit for unit in bodies if unit.side == self.side and unit.active])

    @property
    def neutrals(self) -> list[Contact]:
        """The active vessels and creatures on no side."""
        bodies = self._table.bodies.units
        return self._shown([unit for unit in bodies if unit.side is None and unit.active])

    @property
    def objects(self) -> list[Contact]:
        """The ordnance and objectives on the table."""
        return self._shown(self._table.objects.units)

    def near(
        self, point: Point, radius: float, *, most: int | None = None, friends: bool = True
    ) -> list[Contact]:
        """The vessels, creatures and people within `radius`, hulks too, oldest first.

        To keep the work small in a crowd, take only the nearest `most`, or leave out `friends`.
        """
        return self._near(self._table.bodies, point, radius, most, friends)

    def objects_near(
        self, point: Point, radius: float, *, most: int | None = None
    ) -> list[Contact]:
        """The ordnance and objectives within `radius`, or the nearest `most`, oldest first."""
        return self._near(self._table.objects, point, radius, most, True)

    def nearest(
        self,
        point: Point,
        accept: Callable[[Contact], bool],
        slack: float = 1e-6,
        *,
        within: float = inf,
        friends: bool = True,
    ) -> Contact | None:
        """The nearest vessel, creature or person that `accept` takes.

        Those within `slack` inches of that tie, and a lot that holds for the battle decides.
        """
        contacts, search = self._contacts, Search(within, () if friends else (self.side,))
        tied = self._table.bodies.nearest(
            point, lambda unit: accept(contacts[unit]) and self._sees(unit), search, slack
        )
        if len(tied) > 1:
            return contacts[min(tied, key=self._lot)]
        return contacts[tied[0]] if tied else None

    def nearest_enemy(self, point: Point) -> Contact | None:
        """The nearest active unit of another side."""
        return self.nearest(point, lambda it: it.side is not None and it.active, friends=False)

    def find(self, name: str) -> Contact | None:
        """The unit of that name, if it is on the table and in sight."""
        unit = self._battle.find(name)
        return self._contacts[unit] if unit and self._sees(unit) else None

    def read(self, contact: Contact, component: type[C]) -> C | None:
        """A unit's component, read-only. None if it has none, is hidden, or keeps it secret.

        A component class keeps itself from other sides with `secret: ClassVar[bool] = True`.
        """
        unit = contact._unit
        if unit.side != self.side and (getattr(component, "secret", False) or not self._sees(unit)):
            return None
        return read_only(unit.get(component))

    def state(self, kind: type[C]) -> C:
        """What `battle.state` holds, read-only."""
        return read_only(self._battle.state(kind))

    def waypoint(self, contact: Contact) -> Waypoint | None:
        """Where a retreat or an objective takes one of this side's units, if anywhere."""
        if contact.side != self.side:
            return None
        way_out = contact._unit.get(WayOut)
        if way_out and way_out.fleeing:
            return Waypoint(self.sea.beyond(way_out.edge, contact.at, _WELL_PAST))
        for objective in self._battle.scenario.objectives:
            if found := objective.waypoint(self, contact):
                return found
        return None

    def home_edge(self, side: str) -> Edge:
        """The edge on which a side deployed."""
        return self._battle.scenario.sides[side].edge

    def offers(self, me: Contact) -> list[Order]:
        """The orders on offer in the decision that one of this side's units faces, legal or not."""
        if not (question := self._question(me)):
            return []
        with known_to(self._battle, self.side):
            return list(on_offer(self._battle, question))

    def choices(self, me: Contact, among: Iterable[Order] | None = None) -> list[Order]:
        """Those of its `offers` that are legal, or those `among` some orders."""
        if not (question := self._question(me)):
            return []
        with known_to(self._battle, self.side):
            orders = on_offer(self._battle, question) if among is None else among
            return list(allowed(self._battle, question, orders))

    def given(self, me: Contact) -> tuple[Order, ...]:
        """The orders that one of this side's units has had so far in the decision it faces."""
        return tuple(question.given) if (question := self._question(me)) else ()

    def allows(self, me: Contact, order: Order) -> bool:
        """Whether one of this side's units could legally be given an order now."""
        with known_to(self._battle, self.side):
            ours = me.side == self.side and self.can_aim(order)
            return ours and not self._battle.fault(me._unit, order)

    def forbids(self, me: Contact, order: Order, position: Position | None = None) -> bool:
        """Whether a plugin bans an order to one of this side's units, here or at a `position`.

        The order's own rule is not asked, so a plan can be checked before its first move is made.
        """
        if not (self.restricted and me.side == self.side and self.can_aim(order)):
            return False
        unit, real = me._unit, me._unit._position
        with known_to(self._battle, self.side):
            try:
                unit._position = unit._held[Position] = position or real
                return self._battle.modify(Permit(unit, order)).fault is not None
            finally:
                unit._position = unit._held[Position] = real

    def preview(self, me: Contact, order: Order) -> Preview | None:
        """What a legal order to one of this side's units would do, if its rule says."""
        return self.previews(me, [order])[0][1]

    def previews(
        self, me: Contact, orders: Iterable[Order], speed: float | None = None
    ) -> list[tuple[Order, Preview | None]]:
        """Each order with its `preview`, or with what that would be at another `speed`."""
        battle, unit, rules = self._battle, me._unit, self.rules.orders
        if me.side != self.side:
            return [(order, None) for order in orders]
        real, found = unit._position.speed, []
        with known_to(battle, self.side):
            try:
                unit._position.speed = real if speed is None else speed
                for order in orders:
                    show = rules[type(order)].preview if self.can_aim(order) else None
                    found.append((order, show(battle, unit, order) if show else None))
            finally:
                unit._position.speed = real
        return found

    def weapons(self, contact: Contact) -> Sequence[Weapon]:
        """What a unit in sight can attack with now, as far as this side can tell."""
        if not (self.rules.modifiers[Armament] and self._sees(contact._unit)):
            return contact.weapons
        with known_to(self._battle, self.side):
            return tuple(self._battle.weapons(contact._unit))

    def can_aim(self, order: Order) -> bool:
        """False if plugins hide units, and the order names one that this side does not see."""
        return not self._hiding or all(map(self.find, units_named(order).values()))

    def _question(self, me: Contact) -> Question | None:
        question = self._battle.question
        return question if question and question.unit is me._unit and me.side == self.side else None

    def _near(
        self, index: SpatialIndex, point: Point, radius: float, most: int | None, friends: bool
    ) -> list[Contact]:
        if most is not None and most < len(index.units):
            search = Search(radius, () if friends else (self.side,))
            found = index.closest(point, most, self._sees if self._hiding else None, search)
            return [self._contacts[unit] for unit in found]
        found = index.near(point, radius)
        return self._shown(found if friends else [it for it in found if it.side != self.side])

    def _lot(self, unit: Unit) -> float:
        return self._battle.lot(f"{self.side}/{unit.name}")

    def _sees(self, unit: Unit) -> bool:
        if not self._hiding or unit.side == self.side:
            return True
        if self.side in self._battle._state.masked_for:
            return unit.on_table
        return self._battle.modify(Sighting(self.side, unit)).seen

    def _shown(self, units: Iterable[Unit]) -> list[Contact]:
        seen = filter(self._sees, units) if self._hiding else units
        return list(map(self._contacts.__getitem__, seen))
