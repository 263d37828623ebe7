"""Stops code that is stuck, as in a plugin's endless loop."""

import _thread
import signal
import sys
import threading
from collections.abc import Callable
from math import inf
from time import monotonic
from types import FrameType
from typing import TypeVar

T = TypeVar("T")
LOOK_SECONDS = 0.1
_SIGNAL = signal.SIGABRT if sys.platform == "win32" else signal.SIGURG
"""One that programs leave unused."""


class Overdue(BaseException):
    """Raised inside the stuck code. No `except Exception` there can swallow it."""


def can_watch() -> bool:
    """Whether this thread can be stopped: Python handles signals only in the main one."""
    return threading.current_thread() is threading.main_thread()


class Watchdog:
    """Raises `Overdue` when one call of `step` takes `seconds`, while a `subject` is followed.

    The innermost call is the one that counts, so a captain may play turns ahead for as long as it
    likes. Time outside any call counts against the subject. A suspended process is not charged.
    """

    def __init__(
        self,
        step: Callable[..., object],
        seconds: float = inf,
        clock: Callable[[], float] = monotonic,
    ) -> None:
        self.subject: object = None
        self._step, self.seconds, self._clock = step.__code__, seconds, clock
        self._seen: object = None
        self._spent = self._looked = 0.0
        self._closed = threading.Event()
        self._thread = threading.Thread(target=self._prompt, daemon=True)
        if can_watch():
            self._handler = signal.signal(_SIGNAL, self._look)
            self._thread.start()

    def follow(self, subject: T) -> T:
        """Watch work on this from now on. With None, watch nothing."""
        self.subject = subject
        return subject

    def close(self) -> None:
        self._closed.set()
        if self._thread.ident and can_watch():
            self._thread.join()
            signal.signal(_SIGNAL, self._handler)

    def _prompt(self) -> None:
        while not self._closed.wait(LOOK_SECONDS):
            if self.subject is None:
                continue
            if sys.platform == "win32":
                _thread.interrupt_main(_SIGNAL)
            else:  # A real signal also wakes code that sleeps or waits.
                signal.pthread_kill(threading.main_thread().ident or 0, _SIGNAL)

    def _look(self, _: int, frame: FrameType | None) -> None:
        while frame and frame.f_code is not self._step:
            frame = frame.f_back
        seen, now = (self.subject, frame), self._clock()
        waited = min(now - self._looked, 2 * LOOK_SECONDS)
        self._spent = self._spent + waited if seen == self._seen else 0.0
        self._seen, self._looked = seen, now
        if self.subject is not None and self._spent >= self.seconds:
            self._spent = 0.0
            raise Overdue
