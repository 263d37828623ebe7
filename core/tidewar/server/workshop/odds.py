"""The live odds. A worker process plays them, so that editing never waits for a battle."""

from collections import Counter
from dataclasses import asdict
from functools import cached_property
from threading import Event, Thread
from time import monotonic

from tidewar.base.errors import TidewarError
from tidewar.scenario.scenario import Scenario
from tidewar.server.messages import Json
from tidewar.server.table.odds import shown
from tidewar.studies.jobs import Job, Row
from tidewar.studies.stats.intervals import Pairs, wilson
from tidewar.studies.workers.packing import PackedJob
from tidewar.studies.workers.process import Worker
from tidewar.studies.workers.stuck import StuckError

BATTLES = 400
SEED = 1
"""Every version of a scenario plays the same dice, so two can be compared battle by battle."""
MOST_SECONDS = 120
_BATCH_SECONDS = 0.1
_PATIENCE = 1.0
"""Seconds that an outdated batch may take, before its worker is replaced."""


class Run:
    """The battles played so far of one version of a scenario."""

    def __init__(self, scenario: Scenario) -> None:
        self.job = Job((scenario,), SEED)
        self.rows: list[Row] = []
        self.seconds, self.failure = 0.0, ""

    @cached_property
    def packed(self) -> PackedJob:
        return PackedJob.of(self.job)

    @property
    def more(self) -> bool:
        return len(self.rows) < BATTLES and self.seconds < MOST_SECONDS and not self.failure

    def odds(self, before: "Run | None") -> Json:
        """Each side's chance, how far it has moved since `before`, and each named person's risk."""
        more = _next_of(self, before) is not None  # First, or it could end on too few rows.
        played = self.rows[:]
        rows = [row for row in played if row.error is None]
        wins = Counter(row.winner for row in rows)
        both = zip(before.rows if before else (), played, strict=False)
        pairs = Pairs((a.winner, b.winner) for a, b in both if a.error is None and b.error is None)
        shares = []
        for side in [*self.job.scenarios[0].sides, *[None] * (None in wins)]:
            known = before and side and side in before.job.scenarios[0].sides and pairs
            moved = asdict(pairs.difference(str(side))) if known else None
            shares.append({"side": side, "moved": moved} | shown(wilson(wins[side], len(rows))))
        deaths: Counter[tuple[str, str]] = Counter()
        for row in rows:
            for unit, fates in row.members.items():
                deaths.update({(unit, name): int(it == "dead") for name, it in fates.items()})
        people = [
            {"name": name, "aboard": unit} | shown(wilson(dead, len(rows)))
            for (unit, name), dead in deaths.items()
        ]
        failure = self.failure or next((it.error for it in played if it.error), "")
        counts = {"battles": len(rows), "pairs": pairs.total(), "more": more}
        return counts | {"shares": shares, "people": people, "failure": failure}


class OddsMaker:
    """Plays the last runs that it was asked for, on one core."""

    def __init__(self) -> None:
        self._wanted: tuple[Run | None, Run | None] = (None, None)
        self._asked, self._closed = Event(), False
        self._worker = Worker()
        self._thread = Thread(target=self._play, name="tidewar-odds", daemon=True)
        self._thread.start()

    def want(self, run: Run | None, before: Run | None) -> None:
        self._wanted = run, before
        self._asked.set()

    def close(self) -> None:
        self._closed = True
        self._asked.set()
        self._thread.join()

    def _play(self) -> None:
        while self._asked.wait() and not self._closed:
            self._asked.clear()
            while not self._closed and (run := _next_of(*self._wanted)):
                try:
                    self._play_batch(run)
                except TidewarError as error:
                    stuck = isinstance(error, StuckError) and error.explained(run.job)
                    run.failure = stuck.reason if stuck else str(error)
        self._worker.stop()

    def _play_batch(self, run: Run) -> None:
        worker = self._worker = self._worker if self._worker.alive else Worker()
        done, began = len(run.rows), monotonic()
        size = max(1, int(_BATCH_SECONDS * done / (run.seconds or 1)))
        worker.send(run.packed, range(done, min(BATTLES, done + size)))
        while not worker.pipe.poll(0.05):
            outdated = run not in self._wanted and monotonic() > began + _PATIENCE
            if overdue := run.seconds + monotonic() - began > MOST_SECONDS + _PATIENCE:
                run.seconds = MOST_SECONDS
            if self._closed or outdated or overdue:
                return worker.stop()
        played = worker.receive()
        if played.rows is None:
            raise TidewarError("the process that plays the battles has died")
        run.seconds += played.seconds
        run.rows += played.rows
        return None


def _next_of(run: Run | None, before: Run | None) -> Run | None:
    """The run to add to. The one before is played only as far as there are battles to pair."""
    if run and before and before.more and len(before.rows) < len(run.rows):
        return before
    return run if run and run.more else None
