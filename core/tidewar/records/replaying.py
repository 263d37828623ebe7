"""Plays a record's decisions again under today's rules, and finds how far it still holds."""

import os
import warnings
from collections import defaultdict, deque
from collections.abc import Iterable, Sequence
from contextlib import closing, suppress
from dataclasses import replace
from pathlib import Path

from tidewar.base.arguments import whole_number
from tidewar.base.errors import BattleError, InputError, Problem, ScenarioError
from tidewar.base.outputs import FilePath
from tidewar.engine import control
from tidewar.engine.battle import Battle
from tidewar.engine.decisions import answers
from tidewar.engine.decisions.answers import HAND, SCRIPT, Answer, Question, Reseed
from tidewar.engine.decisions.notation import parse_orders
from tidewar.engine.decisions.orders import AskAgain
from tidewar.engine.events.standard import Decided, TurnBegan
from tidewar.records.answers import AnswerReader, reseeds, written
from tidewar.records.files import read_lines
from tidewar.records.format import Entry, Foot, Head, Leg
from tidewar.records.matching import first_mismatch
from tidewar.records.positions import Resumed
from tidewar.records.recorder import Recorder
from tidewar.rulebook.discovery import PluginSource
from tidewar.scenario.loading import load_scenario
from tidewar.scenario.scenario import Scenario


class ResumeWarning(UserWarning):
    """Today's rules do not follow a record to its end, so play goes on from an earlier turn."""


class Replay:
    """`again` is the record as it plays today, and `obstacle` an order that could not be read."""

    def __init__(
        self,
        source: str,
        head: Head,
        entries: Sequence[Entry],
        foot: Foot,
        plugins: Iterable[PluginSource] = (),
    ) -> None:
        self.source, self.head, self.entries, self.foot = source, head, entries, foot
        self.scenario = _scenario(source, head, plugins)
        self.again = Recorder(self.scenario, head.seed, head.battle)
        self.obstacle = ""
        self._reader = AnswerReader(self.scenario)
        self._starts: dict[int, int] = {}
        """How long the journal was at each turn's first decision."""
        with closing(self.again), suppress(BattleError):  # It is in the recorder's foot.
            try:
                self._follow()
            except InputError as error:
                self.obstacle = str(error)

    @classmethod
    def of_file(cls, path: FilePath, plugins: Iterable[PluginSource] = ()) -> "Replay":
        return cls(os.fspath(path), *read_lines(path), plugins)

    @property
    def turns(self) -> list[int]:
        """The turns that the record begins."""
        return [entry.turn for entry in self.entries if entry.event == TurnBegan.__name__]

    def mismatch(self) -> tuple[int, str] | None:
        """The last turn whose start is as recorded, and what differs after it, if anything does."""
        today = self.again.so_far()
        found = first_mismatch(self.entries, today, self.head.exact, self.foot.result is not None)
        return found and (found[0], self.obstacle or found[1])

    def resume_from(self, turn: int | None) -> int | None:
        """The turn at whose start play can go on, given the one asked for. None is the end."""
        turns, mismatch = self.turns, self.mismatch()
        if turn is not None and whole_number("turn", turn) not in turns:
            held = f"turns {turns[0]} to {turns[-1]}" if turns else "no turns"
            raise InputError(f"{self.source} has no turn {turn}. It holds {held}.")
        if mismatch is None or (turn is not None and turn <= mismatch[0]):
            return turn
        last, why = mismatch
        differs = f"{self.source} no longer plays as recorded: {why}."
        if turn is not None and turn > turns[0]:
            raise InputError(f"{differs} Choose turn {max(last, turns[0])} or an earlier one.")
        start = f"turn {last}" if last else "the start"
        warnings.warn(f"{differs} Play goes on from {start}.", ResumeWarning, stacklevel=3)
        return last

    def journal(self, turn: int | None) -> list[answers.JournalItem]:
        """All that was decided before a turn, or at all."""
        later = [at for begun, at in self._starts.items() if turn is not None and begun >= turn]
        return self.again.journal[: min(later, default=None)]

    def _follow(self) -> None:
        """Give each decision its recorded answer. Rules that have changed may ask in another way.

        Captains answer for themselves during set-up, which is turn 0.
        """
        decided = [
            entry for entry in self.entries if entry.event == Decided.__name__ and entry.turn
        ]
        waiting: dict[str, deque[Entry]] = defaultdict(deque)
        for entry in decided:
            waiting[f"{entry.turn} {entry.data.get('decision')} {entry.data.get('unit')}"].append(
                entry
            )
        given, last_turn = 0, max(self.turns, default=0)
        while question := self.again.follow():
            battle = self.again.battle
            self._starts.setdefault(battle.turn, len(self.again.journal))
            self.again.journal += [Reseed(seed) for at, seed in self.head.reseeds if at == given]
            queue = waiting[
                f"{battle.turn} {type(question.decision).__name__} {question.unit.name}"
            ]
            if queue:
                answer = self._answer(battle, question, queue.popleft())
            elif battle.turn < last_turn + (self.foot.result is not None or given < len(decided)):
                answer = question.answer((), HAND)
            else:
                self.again.follow()
                return
            self.again.journal.append(answer)
            given += 1

    def _answer(self, battle: Battle, question: Question, entry: Entry) -> Answer:
        if entry.answer is not None:
            exact = self._reader.read(entry.answer)
            return question.answer(exact.orders, exact.by, exact.more)
        # An early record has only notation, which rounds. Its captain may still know the figures.
        said, by = entry.data.get("orders"), str(entry.data.get("by"))
        kinds = [rule.kind for rule in battle.rules.orders.open_to(question.unit.type)]
        texts = [str(each) for each in said] if isinstance(said, list) else []
        read = [order for each in texts for order in parse_orders(each, kinds)]
        orders = tuple(order for order in read if not isinstance(order, AskAgain))
        more = len(orders) < len(read) and by != SCRIPT
        if by != SCRIPT:
            usual = control.usual_answer(battle)
            if [*map(str, usual.orders)] == [*map(str, orders)]:
                orders = usual.orders
        return question.answer(orders, by, more)


def names_a_record(source: FilePath) -> bool:
    """Whether what was given for a scenario is a record, by its suffix or its first byte."""
    path = Path(source)
    if path.suffix.lower() in (".jsonl", ".toml") or not os.path.isfile(path):
        return path.suffix.lower() == ".jsonl"
    with path.open("rb") as file:
        return file.read(1) == b"{"


def scenario_at(
    path: FilePath, turn: int | None = None, plugins: Iterable[PluginSource] = ()
) -> Scenario:
    """A scenario whose battles go on, on fresh dice, from the start of a turn of a record.

    By default that is the record's last turn.
    """
    replay = Replay.of_file(path, plugins)
    head, turns = replay.head, replay.turns or [0]
    turn = replay.resume_from(turn)
    turn = turns[-1] if turn is None else max(turn, turns[0])
    journal = replay.journal(turn)
    leg = Leg(
        scenario=head.scenario,
        seed=head.seed,
        battle=head.battle,
        shared_dice=head.shared_dice,
        answers=tuple(written(it, replay.scenario) for it in journal if isinstance(it, Answer)),
        reseeds=reseeds(journal),
        played=turns.index(turn),
        until=turn,
    )
    fresh = replace(replay.scenario, shared_dice=False, name=f"{head.title}, from turn {turn}")
    resumed = Resumed.after(fresh, (*head.legs, leg))
    assert resumed.position is not None  # State that cannot be copied is reported here, once.
    return resumed


def _scenario(source: str, head: Head, plugins: Iterable[PluginSource]) -> Scenario:
    if "include" in head.scenario:
        raise ScenarioError(source, [Problem("include", "a record cannot name other files")])
    try:
        scenario = load_scenario(head.scenario, plugins=plugins)
    except ScenarioError as error:
        raise ScenarioError(source, error.problems) from None
    origin = replace(scenario.origin, source=source, files=(Path(source),))
    scenario = replace(scenario, name=head.title, shared_dice=head.shared_dice, origin=origin)
    return Resumed.after(scenario, head.legs)
