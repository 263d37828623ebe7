"""Systems, and the order in which they run."""

from __future__ import annotations

import heapq
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from graphlib import CycleError, TopologicalSorter
from typing import TYPE_CHECKING, Literal, get_args

import esper

from tidewar.base.errors import PluginError

if TYPE_CHECKING:
    from tidewar.engine.battle import Battle

Phase = Literal[
    "setup", "start", "orders", "pre_move", "move", "post_move", "contact", "action", "end"
]
PHASES: tuple[Phase, ...] = get_args(Phase)
"""`setup` runs once, before turn 1. The rest run every turn."""

ANCHORS: Mapping[str, tuple[Phase, str]] = {
    "tidewar.launches_done": ("action", "Ordnance is launched before this; activations follow."),
    "tidewar.harm_done": ("end", "Lingering harm comes before this; repairs follow."),
}
"""Fixed points by which rulesets that have never met order their systems."""


@dataclass(frozen=True, slots=True)
class System:
    """Declares one rule step: `run(battle)`, once in `phase` of every turn.

    It is known as `PLUGIN.FUNCTION` unless `name` is given. `before` and `after` name systems or
    anchors; the plugin's own need no prefix. `replaces` takes another system's name and place.
    """

    run: Callable[[Battle], object]
    phase: Phase
    before: str | Sequence[str] = ()
    after: str | Sequence[str] = ()
    name: str = ""
    replaces: str | None = None


class Step(esper.Processor):
    """A system in its place in the schedule. An anchor is a step with nothing to run."""

    def __init__(
        self,
        name: str,
        owner: str,
        phase: Phase,
        run: Callable[[Battle], object] | None,
        description: str = "",
    ) -> None:
        self.name = name
        self.owner = owner
        self.phase = phase
        self.run = run
        self.description = description

    def process(self, battle: Battle) -> None:
        battle._step = self
        self.run(battle)  # type: ignore[misc]


def put_in_order(steps: Mapping[str, Step], constraints: Sequence[tuple[str, str]]) -> list[Step]:
    """Sort by phase, then by each (earlier, later) constraint, then by name."""
    rank = {name: (PHASES.index(step.phase), name) for name, step in steps.items()}
    sorter = TopologicalSorter[str](dict.fromkeys(sorted(steps), ()))
    for earlier, later in sorted(constraints):
        first, second = steps[earlier], steps[later]
        if rank[earlier][0] > rank[later][0]:
            raise PluginError(
                f"{earlier} (phase {first.phase}) cannot run before {later} (phase "
                f"{second.phase}). Change the phase of one, or drop the before or after."
            )
        sorter.add(later, earlier)
    try:
        sorter.prepare()
    except CycleError as error:
        cycle = error.args[1]
        owners = ", ".join(sorted({steps[name].owner for name in cycle}))
        raise PluginError(
            f"systems are ordered in a cycle: {' -> '.join(cycle)}. "
            f"Drop one before or after in {owners}."
        ) from None
    ready: list[tuple[int, str]] = []
    ordered = []
    while sorter.is_active():
        for name in sorter.get_ready():
            heapq.heappush(ready, rank[name])
        _, name = heapq.heappop(ready)
        ordered.append(steps[name])
        sorter.done(name)
    return ordered
