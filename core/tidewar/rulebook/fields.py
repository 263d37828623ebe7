"""Checks what a declaration was given, so that a slip shows at load and not in mid-battle."""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import fields

from tidewar.base.errors import PluginError
from tidewar.base.spelling import quoted
from tidewar.engine.decisions.captains import Advice, Captain
from tidewar.engine.decisions.orders import Decision
from tidewar.engine.events.reactions import Listener, Modifier, Statistic
from tidewar.engine.events.standard import Event
from tidewar.engine.schedule import System
from tidewar.engine.tables import Effect, Table
from tidewar.rulebook.hookspecs import About

Need = tuple[str, Callable[[object], bool]]


def _class_of(base: type) -> Need:
    wanted = "a class" if base is object else f"a subclass of {base.__name__}"
    return wanted, lambda value: isinstance(value, type) and issubclass(value, base)


_FUNCTION: Need = "a function", callable
_TEXT: Need = "text", lambda value: isinstance(value, str)
_DICT: Need = "a dict", lambda value: isinstance(value, Mapping)
_NEEDS: Mapping[type, Mapping[str, Need]] = {
    About: {"api": ("a whole number", lambda value: isinstance(value, int))},
    Advice: {"decision": _class_of(Decision), "amend": _FUNCTION},
    Captain: {"name": _TEXT, "tactics": _DICT},
    Effect: {"table": _TEXT, "name": _TEXT, "apply": _FUNCTION},
    Listener: {"event": _class_of(Event), "react": _FUNCTION},
    Modifier: {"subject": _class_of(object), "change": _FUNCTION},
    Statistic: {"name": _TEXT, "event": _class_of(Event), "count": _FUNCTION},
    System: {"run": _FUNCTION},
    Table: {"name": _TEXT, "data": _DICT},
}


def check_fields(owner: str, declaration: object) -> None:
    """Refuse a declaration with, say, its arguments the wrong way round."""
    for what, value, (wanted, fits) in _parts(declaration):
        if not fits(value):
            order = ", ".join(field.name for field in fields(declaration))  # type: ignore[arg-type]
            raise PluginError(
                f"plugin {owner}: in {type(declaration).__name__}({order}), {what} should be "
                f"{wanted}, not {quoted(value)}."
            )


def _parts(declaration: object) -> Iterator[tuple[str, object, Need]]:
    for name, need in _NEEDS.get(type(declaration), {}).items():
        yield f"`{name}`", getattr(declaration, name), need
    if isinstance(declaration, Captain):
        for decision, tactic in declaration.tactics.items():
            yield "each key of `tactics`", decision, _class_of(Decision)
            yield "each value of `tactics`", tactic, _FUNCTION
