"""Stops a battle that is stuck in one turn, as in a plugin's endless loop."""

import ctypes
import sys
import threading
from types import FrameType

from tidewar.base.errors import BattleError, TidewarError
from tidewar.base.terminal import printable
from tidewar.engine.turns import play_turn
from tidewar.studies.jobs import TURN_SECONDS_VARIABLE, Job, Row

LOOK_SECONDS = 0.5


class StuckError(TidewarError):
    """A battle is stuck. The arguments are its place in its job, and the reason."""


class _Stop(BaseException):
    """Raised inside the stuck code. No `except Exception` there can swallow it."""


class Watchdog:
    """Looks at the playing thread's stack now and then, which costs the battles nothing.

    It counts looks, not the clock, so a suspended study is not taken for a stuck one. The
    innermost turn is the one that counts, so a captain may search ahead for as long as it likes.
    """

    def __init__(self) -> None:
        self._closed = threading.Event()
        self._thread = threading.Thread(target=self._watch, daemon=True)
        self._playing: tuple[int, Job, int] | None = None
        self._thread.start()

    def play(self, job: Job, place: int) -> Row:
        try:
            self._playing = threading.get_ident(), job, place
            return job.play(place)
        except _Stop as stop:
            where = job.locate(place)[0].culprit(stop)
            raise StuckError(place, _reason(job, place, where)) from None
        finally:
            self._playing = None

    def close(self) -> None:
        self._closed.set()
        self._thread.join()

    def _watch(self) -> None:
        last, waited = None, 0.0
        while not self._closed.wait(LOOK_SECONDS):
            playing = self._playing
            turn = _innermost_turn(sys._current_frames().get(playing[0])) if playing else None
            last, waited = turn, waited + LOOK_SECONDS if turn and turn is last else 0.0
            if playing and waited >= playing[1].turn_seconds:
                thread, job, place = playing
                if waited == job.turn_seconds + 4 * LOOK_SECONDS:
                    # Code that waits outside Python cannot be stopped, but it can be named.
                    print(printable(f"warning: {_reason(job, place)}"), file=sys.stderr)
                stop = ctypes.py_object(_Stop)
                ctypes.pythonapi.PyThreadState_SetAsyncExc(ctypes.c_ulong(thread), stop)


def explained(error: StuckError, job: Job) -> BattleError:
    """The error for the user, with the command that replays the battle."""
    place, reason = error.args
    scenario, battle = job.locate(place)
    return BattleError(reason, scenario.replay_command(job.seed_at(place), battle))


def _innermost_turn(frame: FrameType | None) -> FrameType | None:
    """The call of the turn in play, or of the whole battle while it is being set up."""
    while frame and frame.f_code not in (play_turn.__code__, Watchdog.play.__code__):
        frame = frame.f_back
    return frame


def _reason(job: Job, place: int, where: str = "") -> str:
    return (
        f"battle {job.locate(place)[1]} of seed {job.seed_at(place)} spent over "
        f"{job.turn_seconds} s in one turn{where}. Look for an endless loop. "
        f"If it is only slow, set {TURN_SECONDS_VARIABLE}."
    )
