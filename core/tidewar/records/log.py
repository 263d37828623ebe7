"""The event log of one run of a battle: the whole record, and what each side may know of it."""

from collections.abc import Iterable, Iterator
from contextlib import closing, contextmanager
from dataclasses import replace

from tidewar.base.arguments import choose_seed, whole_number
from tidewar.base.errors import BattleError, InputError
from tidewar.engine.battle import Battle
from tidewar.engine.events.standard import Event, TurnBegan
from tidewar.engine.history.history import History
from tidewar.engine.history.playback import played
from tidewar.engine.result import Result
from tidewar.engine.setup import Setup
from tidewar.records.format import Entry, Foot
from tidewar.records.head import foot_of, head_of
from tidewar.records.json_data import text
from tidewar.records.recorder import Recorder, describe
from tidewar.records.side_recorder import SideRecorder
from tidewar.scenario.scenario import Scenario


class EventLog:
    """Feed it with `observe`. `known[side]` is kept for each of `viewers`; None is an onlooker."""

    def __init__(
        self, scenario: Setup, seed: int | None, battle: int, viewers: Iterable[str | None] = ()
    ) -> None:
        if not isinstance(scenario, Scenario):
            raise InputError(f"expected a scenario from load_scenario, not {scenario!r}")
        self.scenario = scenario
        self.head = head_of(scenario, choose_seed(seed), whole_number("battle", battle))
        self.foot = Foot()
        self.result: Result | None = None
        self.known = {side: SideRecorder(side) for side in viewers}
        self._recorders = [Recorder(), *self.known.values()]
        self._marks = {0: [each.mark() for each in self._recorders]}

    @classmethod
    def of(cls, history: History, viewers: Iterable[str | None] = ()) -> "EventLog":
        """The log of a history, played again from its set-up."""
        log = cls(history.scenario, history.seed, history.number, viewers)
        with closing(played(replace(history, checkpoints=[]), log.observe)) as playback:
            log.pause(playback.battle)
        return log

    @property
    def entries(self) -> list[Entry]:
        """All that has happened so far, secrets too."""
        return self._recorders[0].so_far()

    def observe(self, battle: Battle, event: Event) -> None:
        if isinstance(event, TurnBegan):
            self._marks[event.turn] = [each.mark() for each in self._recorders]
        described = describe(event, battle)
        for recorder in self._recorders:
            recorder.observe(battle, event, described)

    def rewind(self, turn: int) -> None:
        """Forget all from the start of a turn, which is about to be played again."""
        self.foot, self.result = Foot(), None
        for recorder, mark in zip(self._recorders, self._marks[turn], strict=True):
            recorder.rewind(mark)

    def play(self) -> None:
        """Let the scripts and captains play the battle to its end."""
        with self.noting_failure():
            battle = Battle(self.scenario, self.head.seed, self.head.battle, observer=self.observe)
            battle.play()
        self.pause(battle)

    def pause(self, battle: Battle) -> None:
        """Bring the log up to date with a battle that is waiting, or over."""
        for recorder in self.known.values():
            recorder.pause(battle)
        if battle.result:
            self.foot, self.result = foot_of(battle.result), battle.result
        elif self.foot.failure is None:
            self.foot = Foot(paused=True)

    @contextmanager
    def noting_failure(self) -> Iterator[None]:
        """If a rule fails, end the record with why."""
        try:
            yield
        except BattleError as error:
            self.foot = Foot(failure=text(error))
            raise
