"""The part of the conformance check that runs in a fresh process."""

import pickle
import random
import sys
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from pathlib import Path
from time import process_time

from tidewar.base.errors import BattleError, ForkError, InputError
from tidewar.base.watchdog import Overdue, Watchdog
from tidewar.engine import control
from tidewar.engine.battle import Battle
from tidewar.engine.ecs.units import Unit
from tidewar.engine.turns import play_turn
from tidewar.rulebook import discovery
from tidewar.scenario.scenario import Scenario
from tidewar.testing.transcripts import (
    Fault,
    TranscribedBattle,
    Transcript,
    first_difference,
    whereabouts,
)
from tidewar.testing.variables import imports_of_random, snapshot

QUIET_TURNS = 200
"""A battle that goes on this long with no harm done is one that cannot end."""

LONGEST = 1_000


@dataclass(frozen=True, slots=True)
class Job:
    """What a fresh process is to play. `bouts` stay pickled until `plugins` are imported.

    A plugin with no path is an installed one. Unless it is `thorough`, each battle is played once.
    """

    plugins: tuple[tuple[str, Path | None], ...]
    bouts: bytes
    seed: int
    battles: int
    turn_seconds: float
    thorough: bool = True


@dataclass(frozen=True, slots=True)
class Findings:
    transcripts: dict[tuple[str, int], Transcript]
    faults: list[Fault]
    given: set[tuple[str, str]] = field(default_factory=set)
    """The plugin and class of each kind of order that was given."""


def main() -> None:
    """Do the job in the file named on the command line, and leave the findings in its place."""
    file = Path(sys.argv[1])
    job: Job = pickle.loads(file.read_bytes())
    for name, path in job.plugins:
        discovery.load_given(path) if path else discovery.load_installed(name)
    findings, bouts = Findings({}, []), pickle.loads(job.bouts)
    watchdog = Watchdog(play_turn, job.turn_seconds, process_time)  # So a busy machine is no fault.
    for bout, scenario in bouts.items():
        if fault := BoutChecks(job, bout, scenario, findings, watchdog).fault():
            findings.faults.append(fault)
            break  # Later bouts would only find the same again, or trip over what it left.
    watchdog.close()
    file.write_bytes(pickle.dumps(findings))


@dataclass(slots=True)
class BoutChecks:
    """The checks on one bout."""

    job: Job
    bout: str
    scenario: Scenario
    findings: Findings
    watchdog: Watchdog

    def fault(self) -> Fault | None:
        """The first fault, if there is any."""
        try:
            found = next(self._faults(), None)
        except BattleError as error:
            found = "crash", str(error)
        except Overdue as error:
            spent = f"{self.job.turn_seconds:g} s of processor time"
            battle = self.watchdog.subject
            when = (
                whereabouts(battle)
                if isinstance(battle, Battle) and not battle.over
                else "during set-up"
            )
            where = f"{when}{self.scenario.culprit(error)}"
            found = "endless", f"a turn was still going after {spent}, {where}. Bound that loop."
        return Fault(found[0], self.bout, found[1]) if found else None

    def _faults(self) -> Iterator[tuple[str, str]]:
        scenario, seed, numbers = self.scenario, self.job.seed, range(self.job.battles)
        variables, state = snapshot(scenario), random.getstate()
        transcripts = []
        for number in numbers:
            played = self._transcribed(number)
            transcripts.append(played.finish())
            self.findings.transcripts[self.bout, number] = transcripts[-1]
            for kind, owner in scenario.rulebook.orders.items():
                if any(issubclass(each, kind) for each in played.given):
                    self.findings.given.add((owner, kind.__name__))
        if not self.job.thorough:
            return
        if random.getstate() != state:
            suspects = ", ".join(imports_of_random(scenario)) or "a function that imports it"
            fix = 'Roll with battle.dice("PLUGIN.RULE"), or in a captain with view.dice.'
            yield "global random", f"Python's global generator was used: see {suspects}. {fix}"
        for number, how, again in self._replays():
            if where := first_difference(transcripts[number], again):
                now = snapshot(scenario)
                changed = sorted(name for name in now if now[name] != variables.get(name))
                suspects = f" These changed during play: {', '.join(changed)}." if changed else ""
                lead = f"battle {number} went differently when {how}: {where}{suspects}"
                yield "leaked state", f"{lead} {_KEEP_STATE}"
        for number in numbers:
            unwatched = self.watchdog.follow(Battle(scenario, seed, number))
            if unwatched.play().digest not in transcripts[number][-1].told:
                yield "observers", f"battle {number} went differently when watched. {_WATCHING}"
        yield from self._forks(transcripts)
        yield from self._endless()

    def _transcribed(self, number: int) -> TranscribedBattle:
        return TranscribedBattle(self.scenario, self.job.seed, number, self.watchdog)

    def _replays(self) -> Iterator[tuple[int, str, Transcript]]:
        yield 0, "it was played again", self._transcribed(0).finish()
        numbers = [*reversed(range(self.job.battles)), 0][: max(2, self.job.battles)]
        battles = [self._transcribed(number) for number in numbers]
        while going := [each for each in battles if not each.battle.over]:
            for each in going:
                each.play_turn()
        for each in battles:
            yield each.battle.number, "it was played turn about with another", each.finish()

    def _forks(self, transcripts: list[Transcript]) -> Iterator[tuple[str, str]]:
        for number, transcript in enumerate(transcripts):
            forked = self._transcribed(number)
            try:
                while not forked.battle.over:
                    forked.change_to_fork()
                    forked.play_turn()
            except ForkError as error:
                yield "fork", str(error)
            except BattleError as error:
                yield "fork", f"battle {number} failed when forked: {error.reason}. {_FORKING}"
            else:
                if where := first_difference(transcript, forked.finish()):
                    lead = f"battle {number} went differently when forked: {where}"
                    yield "fork", f"{lead} {_FORKING}"

    def _endless(self) -> Iterator[tuple[str, str]]:
        """Without the turn limit, a battle must still end in a victory or a stalemate.

        Objectives are left out, as one may rightly keep score until the limit. Idle
        captains play too, since a battle that is soon won cannot show this fault.
        """
        limits = {"turns": LONGEST, "stalemate_turns": 12}
        try:
            fought = self.scenario.with_overrides(limits)
            idle = fought.with_overrides({"sides.*.captain": "idle"})
        except InputError:
            return
        for scenario, number in [*((fought, n) for n in range(self.job.battles)), (idle, 0)]:
            with Battle(replace(scenario, objectives=()), self.job.seed, number) as battle:
                if why := _why_stalled(self.watchdog.follow(battle), self.scenario.turns):
                    lead = f"battle {number} cannot end without the turn limit"
                    yield "endless", f"{lead}: {QUIET_TURNS} turns went by, and {why}"


_KEEP_STATE = (
    "Keep what changes in a component or in battle.state, roll only with battle.dice, "
    "and never loop over a set of units."
)
_FORKING = (
    "Keep what changes in a component, battle.state or view.memory: not in an order, a setting, "
    "a function's closure, or anything keyed by a battle or by id()."
)
_WATCHING = "Change nothing in an event's tell(), or under battle.observes()."


def _why_stalled(battle: Battle, settled_by: int) -> str:
    """Why a battle is going nowhere, if it is. Harm to latecomers does not count as progress."""
    quiet = 0
    counted: list[Unit] = []
    lows: list[float | None] = []
    while not battle.over and quiet < QUIET_TURNS:
        battle.play_turn()
        if battle.turn <= min(settled_by, QUIET_TURNS):
            counted = list(control.every_unit(battle).values())
        now = [control.lowest_strength(battle, unit) for unit in counted]
        quiet, lows = quiet + 1 if now == lows else 0, now
    if battle.over:
        return ""
    if flying := control.awaited_ordnance(battle):
        return (
            f"the victor is still waiting for {flying[0].name} ({flying[0].blueprint.name}). "
            "Retire moving ordnance when it is spent."
        )
    return (
        "there was still no stalemate. Call battle.progress() only for a real advance, "
        "and put a limit on reinforcements."
    )
