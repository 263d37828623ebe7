"""A ship's one decision, and the orders that answer it.

Angles are degrees, negative to port. A crew order's `punks` is a number, or None for all who can.
"""

from dataclasses import dataclass
from typing import Any, ClassVar, Self

import tidewar as tw
from tidewar.decisions import AskAgain, Fault
from tidewar_h2o.components import Activation, Gun
from tidewar_h2o.rules.d20 import count
from tidewar_h2o.types import Ship

_ANGLE = r"(?P<side>[PS]) ?(?P<degrees>{number})"
_AIM = "(?:at (?P<punk>{name}) aboard )?(?P<target>{name})"
_PUNKS = r"(?:(?P<punks>{int}|all) )?"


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

    @classmethod
    def check(cls, battle: tw.Battle, unit: tw.Unit, order: tw.Order) -> Fault | None:
        """H2O-2, H2O-9: every order, a plugin's too, needs an action to pay for it."""
        left = unit[Activation]
        if unit.status != "active":
            return Fault("it is out of the battle", "H2O-2")
        if not (left.moved or isinstance(order, Move)):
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


class CrewAction(tw.Order):
    """An order that costs crew actions. Once one is given, the ship takes no more of its own."""

    __slots__ = ()
    decision = ChooseActions

    @property
    def price(self) -> int:
        """How many punks aboard spend their action on it. The least agile are taken."""
        return 1


class _Written(tw.Order):
    """The notation that H2O's own orders share."""

    __slots__ = ()
    decision = ChooseActions

    @classmethod
    def parse(cls, **groups: str) -> Self:
        values: dict[str, Any] = dict(groups)
        if side := values.pop("side", None):
            values["degrees"] = float(values["degrees"]) * (-1 if side in "Pp" else 1)
        if punks := values.get("punks"):
            values["punks"] = None if punks.lower() == "all" else int(punks)
            if values["punks"] == 0:
                raise ValueError("it takes at least one punk")
        for name, read in (("lengths", float), ("helpers", int), ("gun", bool)):
            if name in values:
                values[name] = read(values[name])
        return cls(**values)

    def __str__(self) -> str:
        """The words of its example, with its own punks, angle and target."""
        words = [word for word in self.example.split() if word.islower() and word != "all"]
        if (punks := getattr(self, "punks", 1)) != 1:
            words.insert(0, "all" if punks is None else str(punks))
        if (degrees := getattr(self, "degrees", None)) is not None:
            words.append(f"{'P' if degrees < 0 else 'S'}{_number(abs(degrees))}")
        if punk := getattr(self, "punk", ""):
            words.append(f"at {_name(punk)} aboard")
        if target := getattr(self, "target", ""):
            words.append(_name(target))
        return " ".join(words)


class _ShipOrder(_Written, ShipAction):
    __slots__ = ()


class _CrewOrder(_Written, CrewAction):
    __slots__ = ()
    price = 0  # Its rule chooses the punks, and some may be on other ships.


def _name(name: str) -> str:
    quote = "'" if '"' in name else '"'
    return f"{quote}{name}{quote}" if "," in name or " aboard " in name.lower() else name


def _number(value: float) -> str:
    return f"{value:.9f}".rstrip("0").rstrip(".")


@dataclass(slots=True)
class Move(_ShipOrder):
    """H2O-2: go straight ahead so many lengths, or as far as it may."""

    pattern, example = "move(?: (?P<lengths>{number}))?", "move 2"
    lengths: float | None = None

    def __str__(self) -> str:
        return "move" if self.lengths is None else f"move {_number(self.lengths)}"


@dataclass(slots=True)
class Turn(_ShipOrder):
    """H2O-4: turn on the spot."""

    pattern, example = f"turn {_ANGLE}", "turn P45"
    degrees: float


@dataclass(slots=True)
class TrickTurn(_ShipOrder):
    """H2O-5: try for a sharper turn."""

    pattern, example = f"trick (?:turn )?{_ANGLE}", "trick S90"
    degrees: float


@dataclass(slots=True)
class Surge(_ShipOrder):
    """H2O-5: try for one more length."""

    pattern = example = "trick surge"


@dataclass(slots=True)
class Dodge(_ShipOrder):
    """H2O-5: try to spoil attacks on the ship."""

    pattern = example = "trick dodge"


@dataclass(slots=True)
class Fire(_ShipOrder):
    """H2O-6: the fire action. With a `punk`, or `crew` for any, it is not aimed at the hull."""

    pattern, example = f"fire {_AIM}", "fire NAME"
    target: str
    punk: str = ""


@dataclass(slots=True)
class Repair(_ShipOrder):
    """H2O-8: mend the hull, or a broken weapon. Each helper spends a crew action."""

    pattern = "repair(?: (?P<gun>gun))?(?: with (?P<helpers>{int}))?"
    example = "repair with 3"
    helpers: int = 0
    gun: bool = False

    def __str__(self) -> str:
        return f"repair{' gun' * self.gun}{f' with {self.helpers}' * bool(self.helpers)}"


@dataclass(slots=True)
class HardTurn(_CrewOrder):
    """H2O-10: one punk tries to throw the ship round."""

    pattern, example = f"hard (?:turn )?{_ANGLE}", "hard P90"
    degrees: float


@dataclass(slots=True)
class CrewGun(_CrewOrder):
    """H2O-6: after the fire action, punks fire a further mount each."""

    pattern, example = f"{_PUNKS}guns? {_AIM}", "2 gun NAME"
    target: str
    punks: int | None = 1
    punk: str = ""


@dataclass(slots=True)
class Attack(_CrewOrder):
    """H2O-13: punks attack a creature, or the enemy punks aboard a ship, their own included."""

    pattern, example = _PUNKS + "attack (?P<target>{name})", "3 attack NAME"
    target: str
    punks: int | None = 1


@dataclass(slots=True)
class Board(_CrewOrder):
    """H2O-13: punks cross to a ship alongside. One always stays behind."""

    pattern, example = _PUNKS + "board (?P<target>{name})", "3 board NAME"
    target: str
    punks: int | None = 1


@dataclass(slots=True)
class Return(_CrewOrder):
    """H2O-13: boarders come home from a ship alongside."""

    pattern, example = _PUNKS + "return", "all return"
    punks: int | None = 1


@dataclass(slots=True)
class Sail(_CrewOrder):
    """H2O-11: punks work the sail."""

    pattern, example = _PUNKS + "sail", "3 sail"
    punks: int | None = 1


@dataclass(slots=True)
class Shred(_CrewOrder):
    """H2O-12: punks Shred."""

    pattern, example = _PUNKS + "shred", "3 shred"
    punks: int | None = 1


@dataclass(slots=True)
class Dash(_CrewOrder):
    """H2O-20: the whole crew works the sail, for the extra move before the wind."""

    pattern = example = "dash"


@dataclass(slots=True)
class Look(AskAgain):
    """Ends an answer: carry out the orders so far, then ask the captain again."""

    decision = ChooseActions
    pattern = example = "look"
