import os
import shlex
import signal
import subprocess
import sys
import time
from contextlib import contextmanager
from pathlib import Path

import tidewar as tw
from tidewar.present.reports.report import report_of

HERE = Path(__file__).parent
COIN = [HERE / "coin.toml", "--plugin", HERE / "coin.py"]
SCALES = [HERE / "scales.toml", "--plugin", HERE / "scales.py"]
RAFTS = [HERE.parent / "support/rafts.toml", "--plugin", HERE.parent / "support/rafts.py"]


def coin(overrides=None, **options):
    overrides = {**(overrides or {}), **{f"coin.{key}": value for key, value in options.items()}}
    return tw.load_scenario(COIN[0], overrides, [COIN[2]])


def scales(types=None, **options):
    """`types` are new ones, each with the fields in which it differs from a pound."""
    overrides = (
        {"types": {name: {"base": "pound", **it} for name, it in types.items()}} if types else {}
    )
    overrides |= {f"scales.{key}": value for key, value in options.items()}
    return tw.load_scenario(SCALES[0], overrides, [SCALES[2]])


def rafts(overrides=None):
    return tw.load_scenario(RAFTS[0], overrides, [RAFTS[2]])


def arguments(command):
    """The arguments of a command that Tidewar printed."""
    program, *rest = shlex.split(command)
    assert program == "tidewar"
    return rest


@contextmanager
def started(*words, **options):
    """Python in a process of its own, which does not outlive the test."""
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, **options}
    command = [sys.executable, *map(str, words)]
    # A shell's background job ignores Ctrl-C, and would pass that on. A handler is not inherited.
    before = signal.signal(signal.SIGINT, signal.default_int_handler)
    process = subprocess.Popen(command, text=True, start_new_session=True, **pipes)
    signal.signal(signal.SIGINT, before)
    with process:
        try:
            yield process
        finally:
            process.kill()


def python(*words, env=None, **options):
    with started(*words, env={**os.environ, **(env or {})}, **options) as process:
        out, err = process.communicate(timeout=120)
        return process.returncode, out, err


def wait_for(condition, seconds=60):
    deadline = time.monotonic() + seconds
    while not (found := condition()):
        assert time.monotonic() < deadline, "it never happened"
        time.sleep(0.02)
    return found


def answer(result):
    """The sentence that a result's report opens with."""
    return report_of(result, "summary").headline.answer


def notes(result):
    """What the report says straight after its answer."""
    return report_of(result, "summary").headline.notes
