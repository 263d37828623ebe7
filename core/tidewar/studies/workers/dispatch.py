"""Who plays a study's battles, and how the work is dealt out and put back in order."""

import os
from abc import ABC, abstractmethod
from collections import deque
from collections.abc import Iterator
from time import perf_counter
from typing import NamedTuple, Self

from tidewar.studies.rows import Job, Row

MOST_IN_A_PIECE = 200
PIECES_AHEAD = 8
"""For each worker: how far play may run ahead of a slow piece. This keeps memory flat."""
DEATHS_TO_FAIL = 3


class Played(NamedTuple):
    """A piece of a job, back from a worker. It has no rows if the worker died."""

    piece: range
    rows: list[Row] | None
    seconds: float = 0.0


def play_piece(job: Job, piece: range) -> Played:
    began = perf_counter()
    return Played(piece, [job.play(place) for place in piece], perf_counter() - began)


def cores() -> int:
    """How many cores this process may use."""
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


class Crew:
    """Plays battles in this process. Use any crew as a context manager."""

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.dismiss()

    def brief(self, job: Job) -> None:
        """Get ready for a job. Start-up happens here, so that it is not timed as play."""
        self._job = job

    def play(self, start: int, stop: int) -> Iterator[Row]:
        """The rows at these places of the job, in order. Only the last call may be left unread."""
        return map(self._job.play, range(start, stop))

    def dismiss(self) -> None:
        """Stop all work, at once."""


class Workers(Crew, ABC):
    """Plays battles in other processes, a piece at a time."""

    piece_seconds = 0.1
    """Long enough that sending a piece costs little, and short enough to end a job together."""

    @property
    @abstractmethod
    def room(self) -> int:
        """How many pieces can be out at once."""

    @abstractmethod
    def send(self, piece: range) -> None: ...

    @abstractmethod
    def receive(self) -> Played:
        """Wait for any piece that is out."""

    def play(self, start: int, stop: int) -> Iterator[Row]:
        early: dict[int, list[Row]] = {}
        again: deque[range] = deque()
        deaths: dict[int, int] = {}
        due, out, size = start, 0, 1
        while due < stop:
            ready: list[Row] = []
            while due in early:
                ready += (rows := early.pop(due))
                due += len(rows)
            # Workers get their next pieces before the caller spends time on these rows.
            while out < self.room:
                if not again and start < stop and len(early) < PIECES_AHEAD * self.room:
                    share = min(size, (stop - start) // (2 * self.room) + 1)
                    again.append(range(start, start := start + share))
                if not again:
                    break
                self.send(again.popleft())
                out += 1
            yield from ready
            if out:
                piece, played, seconds = self.receive()
                out -= 1
                if played is None:
                    played = _after_death(piece, again, deaths)
                else:
                    fits = int(self.piece_seconds * len(piece) / max(seconds, 1e-9))
                    size = max(1, min(fits, 4 * size, MOST_IN_A_PIECE))
                if played:
                    early[piece.start] = played


def _after_death(piece: range, again: deque[range], deaths: dict[int, int]) -> list[Row]:
    """Play a lost piece again in halves, until a battle that kills every worker stands alone."""
    if len(piece) > 1:
        again.extendleft((piece[len(piece) // 2 :], piece[: len(piece) // 2]))
        return []
    deaths[piece.start] = deaths.get(piece.start, 0) + 1
    if deaths[piece.start] < DEATHS_TO_FAIL:
        again.appendleft(piece)
        return []
    return [Row(error=f"the worker process died each of the {DEATHS_TO_FAIL} times it was played")]
