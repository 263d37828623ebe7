"""The one seam through which every choice passes, whoever answers."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from dataclasses import astuple
from typing import TYPE_CHECKING, NamedTuple

from tidewar.base import limits
from tidewar.base.errors import BattleError
from tidewar.engine.decisions import scripts
from tidewar.engine.decisions.answers import HAND, SCRIPT, Answer, Question
from tidewar.engine.decisions.captains import Tactic
from tidewar.engine.decisions.orders import AskAgain, Decision, Order
from tidewar.engine.decisions.views import Contacts, View
from tidewar.engine.ecs.units import Unit
from tidewar.engine.events.standard import Decided, Overruled
from tidewar.engine.history.history import History
from tidewar.engine.house.stuns import Stunned

if TYPE_CHECKING:
    from tidewar.engine.battle import Battle

Answerer = Callable[["Battle", Question], Answer]
"""Whatever answers a battle's decisions in place of its scripts and captains."""

Handler = Callable[["Battle", Unit, Order], object]


Searcher = Callable[["Battle", Answer, bool], Answer]
"""`search(battle, usual, alone)` improves on a captain's answer to the decision in hand.

A decision that is `alone` has all the side's effort, and not one unit's share of it.
"""


class Post(NamedTuple):
    """A side's captain, and what it sees."""

    captain: str
    tactics: Mapping[type, Tactic]
    view: View


class Commanders:
    """Puts one battle's decisions to scripts and captains, or to the `answerer` if one is set."""

    __slots__ = (
        "_posts",
        "answerer",
        "contacts",
        "history",
        "overruled",
        "question",
        "scripted",
        "searched",
    )

    def __init__(self, scripted: bool, searched: bool) -> None:
        self.scripted = scripted
        self._posts: dict[str | None, Post] = {}
        self.contacts = Contacts()
        self.answerer: Answerer | None = None
        self.question: Question | None = None
        self.searched = searched
        self.history: History | None = None
        """Kept for a game, and if the battle is `searched`. No captain can search without one."""
        self.overruled: list[Overruled] = []

    def open_turn(self, battle: Battle) -> None:
        if self.searched and not self.history:
            self.history = History(battle.scenario, battle.seed, battle.number, whole=False)
        if self.history:
            self.history.open_turn(battle)

    def put(
        self, battle: Battle, unit: Unit, decision: Decision | Callable[[], Decision], each: Handler
    ) -> list[Order]:
        """Ask until an answer is final, and hand on each order. Returns those accepted."""
        if Stunned in unit._held and battle.misses_action(unit):
            return []
        outer, was_active = self.question, unit._standing.status == "active"
        usage = battle.order_usage.orders[unit.name]
        first = decision if isinstance(decision, Decision) else decision()
        question = Question(unit, first, [], first is not decision)
        self.question = question
        try:
            for _ in range(limits.ASKINGS):
                if (
                    self.answerer
                    or self.history
                    or self.scripted
                    or Decided not in battle._bus.silent
                ):
                    _, _, orders, by, more, _ = self._on_record(battle, question)
                else:  # Only the captain can answer, and nobody wants an `Answer` to keep.
                    post = self._posts.get(unit.side) or self.post(battle, unit.side)
                    orders, more = self._orders(post, unit, question.decision)
                    by = post.captain
                refused = 0
                for order in orders:
                    usage.add(type(order))
                    if each(battle, unit, order) is False:
                        refused += 1
                if not more or (was_active and not unit.active):
                    return question.given
                if 0 < refused == len(orders) and by != HAND:
                    return question.given  # Asked again, it would only say the same.
                if not isinstance(decision, Decision):
                    question.decision = decision()
        finally:
            self.question = outer
        raise BattleError(f"{unit.name} was asked {limits.ASKINGS:,} times, and never finished")

    def _on_record(self, battle: Battle, question: Question) -> Answer:
        """Get an answer from whoever gives it, and tell the history and the observers."""
        answer = (self.answerer or self.usual_answer)(battle, question)
        if self.history:
            self.history.add(battle, question, answer)
            if answer.overruled:
                self.overruled.append(answer.overruled)
                battle.emit(Overruled, *astuple(answer.overruled))
        if Decided not in battle._bus.silent:
            told = tuple(map(str, answer.orders))
            battle.emit(Decided, question.unit.name, answer.decision, told, answer.by, answer)
        return answer

    def usual_answer(self, battle: Battle, question: Question, search: bool = True) -> Answer:
        """What the unit's script says, or else its side's captain.

        A search leaves no trace, so one whose answer is already known can be left out.
        """
        unit = question.unit
        if self.scripted and scripts.is_scripted(unit):
            written = scripts.take(unit, question.decision)
            return question.answer(tuple(o for o in written if not isinstance(o, AskAgain)), SCRIPT)
        post = self._posts.get(unit.side) or self.post(battle, unit.side)
        answer = self.consult(post, question)
        if self.history and search and post.captain in battle.rules.searches:
            return battle.rules.searches[post.captain](battle, answer, False)
        return answer

    def consult(self, post: Post, question: Question) -> Answer:
        """What a captain's tactics say."""
        orders, more = self._orders(post, question.unit, question.decision)
        return question.answer(orders, post.captain, more)

    def _orders(self, post: Post, unit: Unit, decision: Decision) -> tuple[tuple[Order, ...], bool]:
        """A tactic's orders, and whether it wants to be asked again."""
        captain, tactics, view = post
        tactic = tactics.get(type(decision))
        said = tactic(view, self.contacts[unit], decision) if tactic else None
        if said is None:
            return (), False
        if not isinstance(said, (list, tuple)):
            raise TypeError(f"captain {captain!r} gave {said!r}, not a list of orders")
        if not said or view.rules.orders.always_taken[type(decision)].issuperset(map(type, said)):
            return tuple(said), False
        orders = tuple([order for order in said if not isinstance(order, AskAgain)])
        for order in orders:
            if not (isinstance(order, Order) and decision.takes(order)):
                asked = type(decision).__name__
                raise TypeError(
                    f"captain {captain!r} gave {order!r}, which is no answer to {asked}"
                )
        return orders, len(orders) < len(said)

    def post(self, battle: Battle, side: str | None) -> Post:
        if side not in self._posts:
            scenario = battle.scenario
            name = scenario.neutral_captain if side is None else scenario.sides[side].captain
            view = View(battle, side, self.contacts)
            self._posts[side] = Post(name, battle.rules.captains[name], view)
        return self._posts[side]

    def appoint(self, battle: Battle, side: str | None, captain: str) -> Post:
        """Hand a side to another captain."""
        post = Post(captain, battle.rules.captains[captain], self.post(battle, side).view)
        self._posts[side] = post
        return post

    def dismiss(self) -> None:
        """Cut the battle's reference cycles, so that it needs no costly garbage collection."""
        for post in self._posts.values():
            post.view.memory.clear()
            post.view.scratch.clear()
        self._posts.clear()
        self.history = None
