"""What happened in a battle, step by step, so that two playings can be compared."""

from dataclasses import dataclass
from typing import NamedTuple

from tidewar.engine.battle import Battle
from tidewar.engine.events.standard import Event
from tidewar.engine.setup import Setup
from tidewar.records.json_data import without_addresses


@dataclass(frozen=True, slots=True)
class Fault:
    """A broken promise: which `check` found it, in which `bout`, and what to do about it."""

    check: str
    bout: str
    message: str

    def __str__(self) -> str:
        return f"{self.check} ({self.bout}): {self.message}"


class Entry(NamedTuple):
    where: str
    told: str


Transcript = list[Entry]


def whereabouts(battle: Battle) -> str:
    """The turn and the system that a battle has reached."""
    step = battle._step
    system = f", in system {step.name} of plugin {step.owner}" if step else ""
    return f"on turn {battle.turn}{system}"


class TranscribedBattle(Battle):
    """A battle that keeps a transcript of its events, and of its digest when it ends."""

    def __init__(self, scenario: Setup, seed: int, number: int) -> None:
        self._entries: Transcript = []
        super().__init__(scenario, seed, number, observer=self._note)

    def _note(self, battle: Battle, event: Event) -> None:
        told = without_addresses(event.tell()) or type(event).__name__
        self._entries.append(Entry(whereabouts(battle), told))

    def finish(self) -> Transcript:
        result = self.play()
        return [*self._entries, Entry("at the end", f"digest {result.digest}")]


def first_difference(one: Transcript, other: Transcript) -> str:
    """Where two transcripts part, or nothing if they agree. Both end with a digest."""
    for mine, theirs in zip(one, other, strict=False):
        if mine != theirs:
            return f"they part {mine.where}: {mine.told!r} against {theirs.told!r}."
    return ""
