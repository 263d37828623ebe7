"""What happened in a battle, step by step, so that two playings can be compared."""

from dataclasses import dataclass
from typing import NamedTuple

from tidewar.base.watchdog import Watchdog
from tidewar.engine import control
from tidewar.engine.battle import Battle
from tidewar.engine.events.standard import Decided, Event
from tidewar.engine.setup import Setup
from tidewar.records.json_data import without_addresses


@dataclass(frozen=True, slots=True)
class Fault:
    """A conformance failure: which `check` found it, in which `bout`, and what to do about it."""

    check: str
    bout: str
    message: str

    def __str__(self) -> str:
        return f"{self.check} ({self.bout}): {self.message}"


class Line(NamedTuple):
    where: str
    told: str


Transcript = list[Line]


def whereabouts(battle: Battle) -> str:
    """The turn and the system that a battle has reached."""
    step = control.current_step(battle)
    system = f", in system {step.name} of plugin {step.owner}" if step else ""
    return f"on turn {battle.turn}{system}"


class TranscribedBattle:
    """A battle with a transcript of its events, and the kinds of order that were `given` in it."""

    def __init__(self, scenario: Setup, seed: int, number: int, watchdog: Watchdog) -> None:
        self.given: set[type] = set()
        self._entries: Transcript = []
        self._watchdog = watchdog
        self.battle = Battle(scenario, seed, number, observer=self._note)

    def play_turn(self) -> None:
        self._watchdog.follow(self.battle).play_turn()

    def change_to_fork(self) -> None:
        """Go on with a fork. The original first plays ahead, to spoil anything that they share."""
        with self.battle as original:
            self.battle = original.fork(observer=self._note)
            control.observe(original, None)
            self._watchdog.follow(original).play_turn()

    def finish(self) -> Transcript:
        result = self._watchdog.follow(self.battle).play()
        return [*self._entries, Line("at the end", f"digest {result.digest}")]

    def _note(self, battle: Battle, event: Event) -> None:
        told = without_addresses(event.tell()) or type(event).__name__
        self._entries.append(Line(whereabouts(battle), told))
        if isinstance(event, Decided) and event.answer:
            self.given.update(map(type, event.answer.orders))


def first_difference(one: Transcript, other: Transcript) -> str:
    """Where two transcripts part, or nothing if they agree. Both end with a digest."""
    for mine, theirs in zip(one, other, strict=False):
        if mine != theirs:
            return f"they part {mine.where}: {mine.told!r} against {theirs.told!r}."
    return ""
