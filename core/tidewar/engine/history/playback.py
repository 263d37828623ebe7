"""The one way to reach a moment of a battle: from a checkpoint, by giving its answers again.

Systems are plain functions that call `battle.ask`, so a turn that must wait runs in a greenlet. The
esper world is entered from outside the greenlet: a battle that waits holds neither it nor its lock.
"""

import contextvars
import threading
from collections import defaultdict, deque
from collections.abc import Iterable

from greenlet import getcurrent, greenlet

from tidewar.engine import turns
from tidewar.engine.battle import Battle
from tidewar.engine.decisions import scripts
from tidewar.engine.decisions.answers import HAND, SCRIPT, Answer, Question
from tidewar.engine.events.bus import Observer
from tidewar.engine.history.history import History, Logged


class Follower:
    """Gives each answer of a journal to the same unit, for the same decision, on the same turn.

    To `rehearse` is to consult captains on the answers that were theirs, so that their memories
    and dice stand as they did.
    """

    def __init__(self, journal: Iterable[Logged], rehearse: bool = False) -> None:
        self._rehearse = rehearse
        self._queues = defaultdict[tuple[str, str], deque[Logged]](deque)
        for logged in journal:
            self._queues[logged.answer.unit, logged.answer.decision].append(logged)

    def answer(self, battle: Battle, question: Question) -> Answer | None:
        """The journal's next answer to this question, if it has one."""
        queue = self._queues[question.unit.name, type(question.decision).__name__]
        while queue and (queue[0].turn or battle.turn) < battle.turn:
            queue.popleft()
        if not queue or (queue[0].turn or battle.turn) > battle.turn:
            return None
        answer, _, seed, *_ = queue.popleft()
        if seed is not None:
            _reseed(battle, seed)
        if answer.by == SCRIPT and scripts.is_scripted(question.unit):
            scripts.take(question.unit, question.decision)
        elif self._rehearse and answer.by != HAND:
            battle._commanders.usual_answer(battle, question, search=False)
        return answer

    def has_more(self, turn: int) -> bool:
        """Whether any answer is left for this turn or a later one."""
        return any(queue and (queue[-1].turn or 0) >= turn for queue in self._queues.values())


class Playback:
    """A `battle` that plays to the end of a history and waits there. It keeps its own `history`.

    Rules that have changed since may put decisions that the journal does not answer. Those get no
    orders if the journal goes on, or before `last_turn`. An observer is held only during a call,
    so that a battle which waits keeps nothing of its caller's alive.
    """

    def __init__(
        self,
        source: History,
        observer: Observer | None = None,
        *,
        rehearse: bool = True,
        last_turn: int = 0,
    ) -> None:
        start = source.checkpoints[-1] if source.checkpoints else None
        self.history = source.until(start.length if start else 0)
        self.battle = (
            start.battle.fork()
            if start
            else Battle(source.scenario, source.seed, source.number, observer=observer)
        )
        self.thread = threading.current_thread()
        """A greenlet can be resumed only by the thread that made it."""
        self._follower: Follower | None = Follower(
            source.journal[len(self.history.journal) :], rehearse
        )
        self._last_turn, self._seed = last_turn, source.fresh_seed
        self._turns: greenlet | None = greenlet(self._play)
        self.battle._commanders.history = self.history
        self.battle._commanders.answerer = self._answer

    def run(self, observer: Observer | None = None, answer: Answer | None = None) -> None:
        """Play on to the next decision that needs an answer, or to the end.

        The first call follows the history. Each later one gives the decision in hand this
        `answer`, or else the usual one of its script or captain.
        """
        battle = self.battle
        battle._bus.observer = observer
        battle._bus.watch(observer is not None)
        try:
            if not battle.over:
                battle._guarded(lambda _: self._resume(answer))
        finally:
            battle._bus.observer = None
            battle._bus.heard.clear()

    def close(self) -> None:
        """Unwind the turn, by dropping its greenlet, and release the battle's entities."""
        self._turns = self.battle._commanders.answerer = None
        self.battle.close()

    def _resume(self, answer: Answer | None) -> None:
        assert self._turns is not None
        self._turns.parent, self._turns.gr_context = getcurrent(), contextvars.copy_context()
        self._turns.switch(answer)

    def _play(self, _: None) -> None:
        while not self.battle.over:
            turns.play_turn(self.battle)

    def _answer(self, battle: Battle, question: Question) -> Answer:
        if follower := self._follower:
            if answer := follower.answer(battle, question):
                return answer
            if battle.turn < self._last_turn or follower.has_more(battle.turn):
                return question.answer((), HAND)
            self._follower = None
            if self._seed is not None:
                _reseed(battle, self._seed)
        given: Answer | None = getcurrent().parent.switch()  # type: ignore[union-attr]
        return given or battle._commanders.usual_answer(battle, question)


def played(source: History, observer: Observer | None = None) -> Playback:
    """A battle that waits at the end of a history."""
    playback = Playback(source, observer)
    playback.run(observer)
    return playback


def _reseed(battle: Battle, seed: int) -> None:
    battle._state.reseed(seed)
    if history := battle._commanders.history:
        history.fresh_seed = seed
