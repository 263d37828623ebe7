"""H2O-2 and H2O-9: what a ship and its punks have left to spend in one activation."""

from typing import cast

import tidewar as tw
from tidewar_h2o.components import Deck, Elements, Guns, Punk, Rig
from tidewar_h2o.options import H2O
from tidewar_h2o.orders import ChooseActions
from tidewar_h2o.types import Ship


class IllegalOrderError(Exception):
    """Raised with the reason and the rule id, before an order has changed anything."""


class Activation:
    """One ship's turn to act."""

    def __init__(
        self, battle: tw.Battle, ship: tw.Unit, options: H2O, elements: Elements, longest: float
    ) -> None:
        self.battle, self.ship, self.options, self.elements = battle, ship, options, elements
        self.longest = longest
        """The length of the longest unit on the table, which bounds the search for hulls."""
        self.rig, self.deck = ship[Rig], ship[Deck]
        self.actions = cast(Ship, ship.type).actions
        self.lengths: float = self.rig.movement
        self.guns = ship[Guns].working.copy()
        self.hands = _able(self.deck.defenders)
        self.away = _able(self.deck.away)
        self.moved = self.fired = self.hard_turned = False
        self.on_sail = 0
        self.ranged: dict[tuple[tw.Point, tw.Point, float], bool] = {}

    def offer(self) -> ChooseActions:
        """What is left, as the captain is shown it."""
        return ChooseActions(
            self.moved,
            self.actions,
            self.lengths,
            tuple(self.guns),
            self.fired,
            len(self.hands),
            tuple([punk.aboard for punk in self.away]),
            len(self.deck.boarders),
            self.hard_turned,
        )

    def call_roll(self) -> None:
        """Strike off any punk who has been lost since the activation began."""
        self.away = [punk for punk in self.away if punk in self.deck.away]
        self.hands = [punk for punk in self.hands if punk.hp]

    def count_off(self, wanted: int | None, free: int) -> int:
        """H2O-9: how many punks an order takes, of the `free` who could carry it out."""
        if wanted is None:
            return free
        if wanted > free or wanted < 0:
            who = "no punk has" if not free else f"only {free} of the {wanted} punks have"
            raise IllegalOrderError(f"{who} a crew action left for it", "H2O-9")
        return wanted

    def spend_hands(self, wanted: int | None) -> int:
        """Spend the crew actions of the least agile, on a job with no roll. Returns how many."""
        number = self.count_off(wanted, len(self.hands))
        del self.hands[len(self.hands) - number :]
        return number

    def spend_shred(self) -> int:
        """H2O-12: the bonus for the d20 that is being rolled."""
        bonus, self.rig.shred = self.rig.shred, 0
        return bonus

    def within(self, target: tw.Unit, reach: float) -> bool:
        """Whether a unit is in range. Answers are kept, as a broadside asks many times."""
        question = self.ship.position.at, target.position.at, reach
        if question not in self.ranged:
            self.ranged[question] = tw.within(*question)
        return self.ranged[question]

    def find(self, name: str, rule: str) -> tw.Unit:
        """The vessel, creature or person that an order names."""
        unit = self.battle.find(name)
        if unit is None:
            raise IllegalOrderError(f"{name} is not on the table", rule)
        if unit.kind in ("ordnance", "objective"):
            raise IllegalOrderError(f"{unit.name} is not a vessel, creature or person", rule)
        return unit


def _able(punks: list[Punk]) -> list[Punk]:
    """Those who have a crew action. One who was stunned loses it, and then recovers."""
    able = [punk for punk in punks if not punk.stunned]
    for punk in punks:
        punk.stunned = False
    return able
