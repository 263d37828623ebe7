"""A ship's one decision, and the two kinds of action with which it pays for orders."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, ClassVar, Self

import tidewar as tw
from tidewar.decisions import AskAgain, Between, Fault
from tidewar_h2o.components import Activation, Gun
from tidewar_h2o.rules.d20 import count
from tidewar_h2o.types import Ship


@dataclass(slots=True)
class ChooseActions(tw.Decision):
    """What is left of a ship's activation. It is asked once, and again after each `Look`."""

    asked_of: ClassVar[type[tw.UnitType]] = Ship

    moved: bool
    """Whether it has made its compulsory move."""
    actions: int
    """Ship actions left, that move included."""
    lengths: float
    """How far a move may go."""
    guns: tuple[Gun, ...]
    """Mounts that work and have not fired."""
    fired: bool
    """Whether it has taken the fire action, so that the crew may fire the rest."""
    hands: int
    """Punks aboard with a crew action left."""
    away: tuple[str, ...]
    """For each of its punks who is on another ship and has a crew action, that ship's name."""
    boarders: int
    """Enemy punks aboard."""
    hard_turned: bool

    def __str__(self) -> str:
        crew = count(self.hands + len(self.away), "crew action")
        left = f"{count(self.actions, 'ship action')} and {crew}" if self.actions else crew
        return f"{left} left.{'' if self.moved else ' It must move first.'}"

    def warning_for(self, order: tw.Order) -> str:
        if self.actions and isinstance(order, CrewAction):
            return f"Gives up {count(self.actions, 'ship action')}: the ship acts before its crew"
        return ""

    def default_order(self) -> str:
        return "" if self.moved else "move 1"

    @classmethod
    def check(cls, battle: tw.Battle, unit: tw.Unit, order: tw.Order) -> Fault | None:
        """H2O-2, H2O-9: every order, a plugin's too, needs an action to pay for it."""
        left = unit[Activation]
        if unit.status != "active":
            return Fault("it is out of the battle", "H2O-2")
        if not (left.moved or isinstance(order, MoveAction)):
            return Fault("its first action must be a move", "H2O-2")
        if isinstance(order, CrewAction):
            return left.short_of(order.price) if order.price else None
        if not left.actions:
            return Fault("it has no ship action left, or its crew have begun", "H2O-2")
        return None


class ShipAction(tw.Order):
    """An order that costs one of the ship's actions. Any that is no `CrewAction` does."""

    __slots__ = ()
    decision = ChooseActions


class MoveAction(ShipAction):
    """An order that counts as the move with which a ship must begin."""

    __slots__ = ()


class CrewAction(tw.Order):
    """An order that costs crew actions. Once one is given, the ship takes no more of its own."""

    __slots__ = ()
    decision = ChooseActions

    @property
    def price(self) -> int:
        """How many punks aboard spend their action on it. The least agile are taken."""
        return 1


class PunkAction(CrewAction):
    """A crew order that chooses its own punks, and spends their actions as it is carried out.

    Its field `punks`, if it has one, is how many; None is all who can.
    """

    __slots__ = ()
    price = 0

    @classmethod
    def parse(cls, **groups: str) -> Self:
        order = super().parse(**groups)
        if getattr(order, "punks", 1) == 0:
            raise ValueError("it takes at least one punk")
        return order

    def __str__(self) -> str:
        """A name that `fire` must quote is quoted in every order, and records hold it so."""
        text, name = super().__str__(), getattr(self, "target", "")
        if " aboard " in name.lower() and text.endswith(name):
            return text.removesuffix(name) + (f"'{name}'" if '"' in name else f'"{name}"')
        return text


@dataclass(slots=True)
class Look(AskAgain):
    """Ends an answer: carry out the orders so far, then ask the captain again."""

    decision = ChooseActions
    example = "look"


def free_hands(battle: tw.Battle, ship: tw.Unit) -> int:
    """How many punks aboard have a crew action left."""
    return len(ship[Activation].hands)


def punks_up_to(most: Callable[[tw.Battle, tw.Unit], int], offered: Any = (None, 1)) -> Between:
    """A field `punks`. By default all or one are offered, since an order can be given again."""
    return Between(1, most, ever=offered, none="all", binding=False)
