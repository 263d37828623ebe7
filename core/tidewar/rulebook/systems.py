"""Turns the plugins' system declarations into one schedule."""

from collections.abc import Collection, Sequence

from tidewar.base.docstrings import summary
from tidewar.base.errors import PluginError
from tidewar.base.spelling import unknown
from tidewar.engine.schedule import ANCHORS, PHASES, Step, System, put_in_order
from tidewar.rulebook.claims import Claims


def schedule(declared: Sequence[tuple[str, System]], plugins: Collection[str]) -> tuple[Step, ...]:
    """Name each system, carry out replacements, and put them all in order."""
    steps = {
        name: Step(name, "tidewar", phase, None, description)
        for name, (phase, description) in ANCHORS.items()
    }
    claims, named = Claims("system"), []
    for owner, system in sorted(declared, key=lambda pair: pair[1].replaces is not None):
        own_name = system.name or getattr(system.run, "__name__", "system")
        name = claims.take(owner, own_name, system.replaces)
        if system.phase not in PHASES:
            problem = unknown("phase", system.phase, PHASES)
            raise PluginError(f"plugin {owner}: system {own_name} has an {problem}")
        steps[name] = Step(name, owner, system.phase, system.run, summary(system.run))
        named.append((owner, name, system))

    def in_play(owner: str, name: str, others: str | Sequence[str]) -> list[str]:
        found = []
        for other in [others] if isinstance(others, str) else others:
            full = other if "." in other else f"{owner}.{other}"
            if full in steps:
                found.append(full)
            elif full.partition(".")[0] in (*plugins, "tidewar"):
                problem = unknown("system", other, steps)
                raise PluginError(f"plugin {owner}: {name} is ordered against an {problem}")
        return found

    constraints = []
    for owner, name, system in named:
        constraints += [(name, later) for later in in_play(owner, name, system.before)]
        constraints += [(earlier, name) for earlier in in_play(owner, name, system.after)]
    return tuple(put_in_order(steps, constraints))
