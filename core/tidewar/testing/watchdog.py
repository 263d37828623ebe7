"""Stops a turn that never ends."""

import _thread
import threading
import time
from typing import TypeVar

from tidewar.engine.battle import Battle

B = TypeVar("B", bound=Battle)


class Watchdog:
    """Interrupts the main thread when a turn of `battle` takes too long, and sets `timed_out`.

    It counts processor time, so that a busy machine cannot set it off.
    """

    def __init__(self, seconds: float) -> None:
        self.battle: Battle | None = None
        self.timed_out = False
        threading.Thread(target=self._watch, args=[seconds], daemon=True).start()

    def follow(self, battle: B) -> B:
        """Watch this battle from now on."""
        self.battle = battle
        return battle

    def _watch(self, seconds: float) -> None:
        last, since = None, time.process_time()
        while time.process_time() - since <= seconds:
            time.sleep(0.1)
            if (battle := self.battle) is None or (battle, battle.turn) != last:
                last, since = battle and (battle, battle.turn), time.process_time()
        self.timed_out = True
        _thread.interrupt_main()
