"""What a side's default captain has learnt in a battle."""

from dataclasses import dataclass, field

from tidewar.engine.decisions.orders import Order
from tidewar.engine.decisions.views import Contact, View
from tidewar.engine.space.geometry import Point


@dataclass(slots=True)
class Notes:
    """Each mapping is by a unit's name, unless it says otherwise."""

    turn: int = 0
    momentum: dict[type, bool] = field(default_factory=dict)
    """By kind of order, whether a move depends on the speed before it."""
    scores: dict[str, float] = field(default_factory=dict)
    """The score of the move that a unit has been given in the decision that it faces."""
    attacks: dict[str, list[Order]] = field(default_factory=dict)
    """The attacks that a unit may have left in a decision that takes only one kind of order."""
    stops: dict[str, tuple[Point, int]] = field(default_factory=dict)
    """Where a unit is, and the turn since which it has lain there."""
    seen_at: dict[str, dict[str, Point]] = field(default_factory=dict)
    """Where a unit's foes were when it chose this turn's move."""
    first_seen: dict[str, Point] = field(default_factory=dict)
    """Where a foe was when a unit first looked at it this turn."""
    moves_first: dict[tuple[str, str], bool] = field(default_factory=dict)
    """By unit and foe, whether the foe stays put between the unit's move and its attacks."""
    promised: dict[str, tuple[float, float]] = field(default_factory=dict)
    """A foe's strength when it was last attacked this turn, and the points on their way to it."""
    harm_is_instant: bool = False
    """Whether attacks have been seen to land before the next is chosen."""

    @staticmethod
    def of(view: View) -> "Notes":
        notes: Notes = view.memory.get(Notes) or view.memory.setdefault(Notes, Notes())
        if notes.turn != view.turn:
            notes.turn = view.turn
            notes.seen_at.clear()
            notes.first_seen.clear()
            notes.promised.clear()
            notes.attacks.clear()
        return notes

    def has_moved(self, me: Contact, foe: Contact) -> bool:
        """Whether a foe should stay put between a unit's move and its attacks. Notes its place."""
        at = self.seen_at.setdefault(me.name, {})[foe.name] = foe.at
        seen_to = self.first_seen.setdefault(foe.name, at) != at
        return seen_to or self.moves_first.get((me.name, foe.name), False)

    def note_who_moved(self, view: View, me: Contact) -> None:
        """Learn the order of moves, in a decision that follows a unit's own."""
        for name, was_at in self.seen_at.pop(me.name, {}).items():
            if (foe := view.find(name)) and foe.speed:
                self.moves_first[me.name, name] = foe.at == was_at
