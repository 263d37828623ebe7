"""Gathers a scenario's mistakes, so that all of them can be reported at once."""

from collections.abc import Collection, Iterable, Mapping
from typing import Any, TypeVar

from tidewar.base.errors import Problem
from tidewar.base.settings import Settings, validate
from tidewar.base.spelling import fold, quoted, unknown

S = TypeVar("S", bound=Settings)
Kinds = Mapping[str, type[Settings]] | None

_ENOUGH = 200


class TooManyProblemsError(Exception):
    """Reading on would only take time."""


class Reader:
    """Validates parts of a document, and keeps what is wrong with them in `problems`.

    `out_of_play` are the known plugins that `rulesets` leaves out: their keys draw a warning.
    """

    def __init__(self, problems: Iterable[Problem] = (), out_of_play: Collection[str] = ()) -> None:
        self.problems = list(problems)
        self.out_of_play = out_of_play

    @property
    def errors(self) -> list[Problem]:
        return [problem for problem in self.problems if not problem.warning]

    def error(self, place: str, message: str) -> None:
        self.problems.append(Problem(place, message))
        self._stop_if_swamped()

    def warn(self, place: str, message: str) -> None:
        if len(self.problems) < _ENOUGH // 2:
            self.problems.append(Problem(place, message, warning=True))

    def table(self, value: object, place: str) -> Mapping[str, Any]:
        """The value if it is a table, or else an empty one."""
        if isinstance(value, Mapping):
            return value
        self.error(place, f"should be a table of keys, not {quoted(value)}")
        return {}

    def known(
        self, value: object, place: str, keys: Collection[str], elsewhere: Kinds = None
    ) -> dict[str, Any]:
        """The entries of a table whose keys are allowed. The rest are reported.

        `elsewhere` are tables by prefix, whose keys are suggested in case the prefix was left off.
        """
        found = {}
        for key, each in self.table(value, place).items():
            here = f"{place}.{key}" if place else key
            if key in keys:
                found[key] = each
            elif not self.is_out_of_play(key, here):
                kinds = (elsewhere or {}).items()
                dotted = [f"{name}.{it}" for name, kind in kinds for it in kind.model_fields]
                message = unknown("key", key, keys, dotted)
                if elsewhere is not None and isinstance(each, Mapping) and message[-1] != "?":
                    message += " A homebrew's keys need --plugin PATH."
                self.error(here, message)
        return found

    def is_out_of_play(self, plugin: str, place: str) -> bool:
        if plugin in self.out_of_play:
            self.warn(place, f"has no effect, because {plugin!r} is not in `rulesets`")
        return plugin in self.out_of_play

    def strict(self, kind: type[S], value: object, place: str) -> S | None:
        """The value as a `kind`, or None if it has mistakes."""
        result = validate(kind, value, place, self.problems)
        self._stop_if_swamped()
        return result

    def lenient(self, kind: type[S], value: Mapping[str, Any], place: str) -> S:
        """The value as a `kind`, with defaults for its bad fields so that reading can go on."""
        own = {key: each for key, each in value.items() if key in kind.model_fields}
        if (result := self.strict(kind, own, place)) is not None:
            return result
        good = {key: each for key, each in own.items() if validate(kind, {key: each}, "", [])}
        return validate(kind, good, "", []) or kind.model_construct()

    def section(self, kind: type[S], value: object, place: str, elsewhere: Kinds = None) -> S:
        """As `lenient`, for a table that may hold no other keys."""
        return self.lenient(kind, self.known(value, place, kind.model_fields, elsewhere), place)

    def _stop_if_swamped(self) -> None:
        if len(self.problems) > _ENOUGH:
            raise TooManyProblemsError


class Index:
    """Finds `PLUGIN.NAME` names as people write them, with or without the plugin."""

    def __init__(self, what: str, names: Iterable[str]) -> None:
        self._what = what
        self.names = list(names)
        self._full = {fold(name): name for name in self.names}
        self._short: dict[str, list[str]] = {}
        for name in self.names:
            self._short.setdefault(fold(name).rpartition(".")[2], []).append(name)

    def find(self, text: str, place: str, reader: Reader, unless: str = "") -> str | None:
        """The name meant. `unless` is passed over where another will do."""
        wanted = fold(text)
        found = [name for name in self._short.get(wanted, []) if name != unless]
        if wanted in self._full and (self._full[wanted] != unless or not found):
            return self._full[wanted]
        if len(found) == 1:
            return found[0]
        plugin = wanted.rpartition(".")[0]
        if found:
            reader.error(place, f"{quoted(text)} could be {' or '.join(found)}. Write one in full")
        elif plugin in reader.out_of_play:
            reader.error(place, f"{quoted(text)} is from {plugin!r}. Add that to `rulesets`")
        else:
            reader.error(place, unknown(self._what, text, self.names) + self._hint(plugin))
        return None

    def _hint(self, plugin: str) -> str:
        """What to do about a name that may be from a plugin that is not loaded."""
        if plugin == "tidewar" or any(name.startswith(f"{plugin}.") for name in self._full):
            return ""
        if plugin:
            return f" No plugin called {quoted(plugin)} is loaded: give it with --plugin PATH."
        return " A homebrew's type needs --plugin PATH." if self._what == "type" else ""
