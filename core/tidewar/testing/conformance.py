"""Checks that a scenario's plugins play repeatably, can be forked, end, and mix with others."""

import os
import pickle
import subprocess
import sys
from collections.abc import Iterator, Mapping
from dataclasses import asdict, dataclass, replace
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from tidewar.base.arguments import whole_number
from tidewar.base.errors import InputError
from tidewar.engine.decisions.orders import AskAgain
from tidewar.scenario.scenario import Scenario
from tidewar.testing.checks import Findings, Job
from tidewar.testing.transcripts import Fault, first_difference
from tidewar.testing.variants import arrange


@dataclass(frozen=True, slots=True)
class Conformance:
    """What the check found. It stops at the first fault. `notes` say what was left out."""

    seed: int
    bouts: tuple[str, ...]
    faults: tuple[Fault, ...]
    notes: tuple[str, ...]

    @property
    def passed(self) -> bool:
        return not self.faults

    def to_json(self) -> dict[str, Any]:
        """The report as `tidewar check --conformance --json` prints it."""
        return {"passed": self.passed, **asdict(self)}

    def __str__(self) -> str:
        verdict = "passed" if self.passed else "FAILED"
        lines = [f"Conformance {verdict}, with seed {self.seed}. Bouts: {'; '.join(self.bouts)}."]
        return "\n".join([*lines, *map(str, self.faults), *(f"note: {it}" for it in self.notes)])


def check_conformance(
    scenario: Scenario, seed: int = 0, *, battles: int = 3, turn_seconds: float = 20
) -> Conformance:
    """Play a scenario as it is, with random captains, and against every installed ruleset.

    Each of those bouts is `battles` battles, played several ways in fresh processes. A turn that
    takes more than `turn_seconds` of processor time counts as one that never ends.
    """
    if not isinstance(scenario, Scenario):
        raise InputError(f"expected a scenario from load_scenario, not {scenario!r}")
    if not whole_number("battles", battles) or not turn_seconds > 0:
        raise InputError("`battles` and `turn_seconds` should be more than 0")
    for plugin in scenario.plugins.values():
        if not (plugin.path or plugin.installed):
            raise InputError(
                f"the conformance check starts fresh processes, which cannot load the plugin "
                f"{plugin.name}. Put it in a file, and give that file's path."
            )
    job = Job((), b"", whole_number("seed", seed), battles, turn_seconds)
    bouts, controls, notes = arrange(scenario)
    found = _examine(bouts, job)
    # A guest that is faulty all by itself is not this scenario's fault.
    while (
        found.faults
        and (bout := found.faults[0].bout) in controls
        and _examine({bout: controls[bout]}, job).faults
    ):
        notes.append(f"{bout} is left out: that ruleset fails the check alone")
        del bouts[bout]
        found = _examine(bouts, job)
    if not found.faults:
        notes += _never_given(scenario, found.given)
    return Conformance(job.seed, tuple(bouts), tuple(found.faults), tuple(notes))


def _never_given(scenario: Scenario, given: set[tuple[str, str]]) -> Iterator[str]:
    for plugin in scenario.plugins:
        unused = [
            repr(kind.example)
            for kind, owner in scenario.rulebook.orders.items()
            if owner == plugin
            and (owner, kind.__name__) not in given
            and not issubclass(kind, AskAgain)
        ]
        if unused:
            yield f"orders of {plugin} that were never given, so not checked: {', '.join(unused)}"


def _examine(bouts: Mapping[str, Scenario], job: Job) -> Findings:
    plugins = {
        name: None if plugin.installed else plugin.path
        for bout in bouts.values()
        for name, plugin in bout.plugins.items()
    }
    job = replace(job, plugins=tuple(sorted(plugins.items())), bouts=pickle.dumps(bouts))
    first = _in_fresh_process(job, hash_seed=1)
    return first if first.faults else replace(first, faults=_between_processes(first, job))


def _between_processes(first: Findings, job: Job) -> list[Fault]:
    forwards = replace(job, thorough=False)
    backwards = replace(forwards, plugins=job.plugins[::-1])
    both = _disagreement(first, _in_fresh_process(backwards, hash_seed=2))
    if both is None:
        return []
    # That run changed three things at once. Change them one at a time to name the cause.
    if found := _disagreement(first, _in_fresh_process(forwards, hash_seed=1)):
        return [Fault("repeatability", found.bout, f"{_FRESH} {found.message}")]
    if found := _disagreement(first, _in_fresh_process(backwards, hash_seed=1)):
        cause = _ORDER.format(", ".join(name for name, _ in job.plugins))
        return [Fault("load order", found.bout, f"{cause} {found.message}")]
    return [Fault("hash order", both.bout, f"{_HASH} {both.message}")]


_FRESH = (
    "the same battle went differently in a second process. Roll nothing at import or in a hook, "
    "and read no clock, file or address."
)
_ORDER = (
    "the same battle went differently when the plugins ({}) were imported in the reverse order. "
    "Change nothing outside the plugin at import: declare it in a hook."
)
_HASH = (
    "the same battle went differently under another PYTHONHASHSEED. "
    "Sort a set before you loop over it, and do not use hash()."
)


def _disagreement(one: Findings, other: Findings) -> Fault | None:
    if other.faults:
        return other.faults[0]
    for (bout, number), transcript in one.transcripts.items():
        if where := first_difference(transcript, other.transcripts[bout, number]):
            return Fault("", bout, f"In battle {number}, {where}")
    return None


def _in_fresh_process(job: Job, hash_seed: int) -> Findings:
    """What plugins print is theirs, so the job and its findings travel in a private file."""
    environment = {
        "PYTHONHASHSEED": str(hash_seed),
        "PYTHONPATH": os.pathsep.join(sys.path),
        "OPENBLAS_NUM_THREADS": "1",  # numpy's idle threads would spend processor time.
    }
    with TemporaryDirectory(prefix="tidewar-") as folder:
        file = Path(folder, "job")
        file.write_bytes(pickle.dumps(job))
        ran = subprocess.run(
            [sys.executable, "-P", "-c", "from tidewar.testing.checks import main; main()", file],
            env=os.environ | environment,
            stdin=subprocess.DEVNULL,
            stdout=subprocess.DEVNULL,
            stderr=subprocess.PIPE,
        )
        findings = pickle.loads(file.read_bytes())
    if isinstance(findings, Findings):
        return findings
    last_line = ran.stderr.decode(errors="replace").strip().rpartition("\n")[2]
    died = f"the process stopped with status {ran.returncode}. {last_line}".strip()
    return Findings({}, [Fault("crash", "in a fresh process", died)])
