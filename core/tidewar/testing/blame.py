"""Finds the line or the variable that is to blame for a fault."""

import _thread
import random
import sys
import threading
import time
from collections import deque
from collections.abc import Iterable, Iterator
from pathlib import Path
from types import FrameType

from tidewar.engine.battle import Battle
from tidewar.scenario.scenario import Scenario
from tidewar.testing.traces import TracedBattle, whereabouts

_DATA = (int, float, str, tuple, list, dict, set, deque, type(None))


class Watchdog:
    """Interrupts the main thread when one turn takes too long. `stuck` then says where.

    It counts processor time, so that a busy machine cannot set it off.
    """

    def __init__(self, seconds: float) -> None:
        self.stuck = ""
        self._seconds = seconds
        self._done = threading.Event()

    def __enter__(self) -> None:
        threading.Thread(target=self._watch, daemon=True).start()

    def __exit__(self, *_: object) -> None:
        self._done.set()

    def _watch(self) -> None:
        last, since = None, time.process_time()
        while not self._done.wait(0.1):
            battle = _battle_in_progress()
            if battle is None or (battle, battle.turn) != last:
                last, since = battle and (battle, battle.turn), time.process_time()
            elif time.process_time() - since > self._seconds:
                self.stuck = whereabouts(battle)
                _thread.interrupt_main()
                return


def caller_of_random(scenario: Scenario, seed: int, numbers: Iterable[int]) -> str:
    """Play battles again under a profiler, to see whose code draws on the global generator."""
    generator, callers = getattr(random.random, "__self__", None), []

    def look(frame: FrameType, event: str, called: object) -> None:
        if event == "c_call" and getattr(called, "__self__", None) is generator:
            for each in _stack(frame):
                file = Path(each.f_code.co_filename)
                if owner := _owner(scenario, file):
                    callers.append(f"plugin {owner} ({file.name}, line {each.f_lineno})")
                    sys.setprofile(None)
                    return

    sys.setprofile(look)
    try:
        for number in numbers:
            TracedBattle(scenario, seed, number).finish()
    finally:
        sys.setprofile(None)
    return callers[0] if callers else "a plugin"


def plugin_variables(scenario: Scenario) -> dict[str, str]:
    """What the plugins' module and class variables hold, by a name that an author would know."""
    found = {}
    for module in list(sys.modules.values()):
        file = Path(getattr(module, "__dict__", {}).get("__file__") or "")
        if not (owner := _owner(scenario, file)):
            continue
        variables = dict(vars(module))
        for name, value in vars(module).items():
            if isinstance(value, type) and value.__module__ == module.__name__:
                variables |= {f"{name}.{key}": each for key, each in vars(value).items()}
        for name, value in variables.items():
            if isinstance(value, _DATA) and "__" not in name:
                found[f"{name} in plugin {owner} ({file.name})"] = repr(value)
    return found


def _owner(scenario: Scenario, file: Path) -> str | None:
    for name, plugin in scenario.plugins.items():
        if plugin.path and file.parts[: len(plugin.path.parts)] == plugin.path.parts:
            return name
    return None


def _stack(frame: FrameType | None) -> Iterator[FrameType]:
    while frame is not None:
        yield frame
        frame = frame.f_back


def _battle_in_progress() -> Battle | None:
    for frame in _stack(sys._current_frames().get(threading.main_thread().ident or 0)):
        if frame.f_code is Battle._guarded.__code__:
            battle: Battle | None = frame.f_locals.get("self")
            return battle
    return None
