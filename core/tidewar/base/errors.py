"""Every error that Tidewar raises on purpose."""

from collections.abc import Iterable
from dataclasses import dataclass

from tidewar.base.spelling import unknown

MOST_PROBLEMS_SHOWN = 40


class TidewarError(Exception):
    """The base of all Tidewar's errors."""


class InputError(TidewarError):
    """A file, argument or plugin cannot be used as given."""


class PluginError(InputError):
    """A plugin cannot be loaded, or does not fit with the others in play."""


class BattleError(TidewarError):
    """A rule or captain failed in the middle of a battle. `replay` is the command that shows it."""

    def __init__(self, reason: str = "", replay: str = "") -> None:
        super().__init__(f"{reason}\nTo replay it: {replay}" if replay else reason)
        self.reason, self.replay = reason, replay


@dataclass(frozen=True, slots=True)
class Problem:
    """A mistake at a dotted `place` in a scenario. A warning does not stop it being played."""

    place: str
    message: str
    warning: bool = False

    @classmethod
    def unknown(cls, place: str, what: str, name: str, known: Iterable[str]) -> "Problem":
        """The problem of a name that matches nothing, with the nearest that would."""
        return cls(place, unknown(what, name, known))

    def __str__(self) -> str:
        return f"{self.place}: {self.message}" if self.place else self.message


class ScenarioError(InputError):
    """A scenario has mistakes. `problems` holds all that were found in `source`."""

    def __init__(self, source: str, problems: Iterable[Problem]) -> None:
        self.source = source
        self.problems = tuple(dict.fromkeys(problems))
        super().__init__(source, self.problems)

    def __str__(self) -> str:
        lines = [f"{self.source}: {problem}" for problem in self.problems[:MOST_PROBLEMS_SHOWN]]
        if more := len(self.problems) - len(lines):
            lines.append(f"... and {more} more")
        return "\n".join(lines)


class ForkError(TidewarError):
    """A battle cannot be copied."""


class IllegalOrderError(InputError):
    """An order given by hand is not allowed. `rule` is the id of the rule that says `why`."""

    def __init__(self, message: str, why: str = "", rule: str = "") -> None:
        super().__init__(message)
        self.why = why
        self.rule = rule


class RubbishError(ValueError):
    """A plugin handed the engine something unusable. The message names the plugin."""
