"""Checks the fields of a declaration, so that a mistake shows at load and not in mid-battle."""

from collections.abc import Callable, Mapping
from dataclasses import fields
from functools import cache
from typing import Annotated, Any

from pydantic import Discriminator, TypeAdapter, ValidationError

from tidewar.base.errors import PluginError
from tidewar.base.settings import Settings, adapter
from tidewar.base.spelling import quoted
from tidewar.engine.decisions.captains import Advice, Captain
from tidewar.engine.decisions.orderbook import OrderRule
from tidewar.engine.decisions.orders import Decision, Order
from tidewar.engine.events.reactions import Listener, Modifier, Statistic
from tidewar.engine.events.standard import Event
from tidewar.engine.schedule import System
from tidewar.engine.tables import Effect, Table
from tidewar.rulebook.hookspecs import About, Release
from tidewar.rulebook.readings import Reading

_ORDER_FUNCTIONS = ("carry_out", "check", "offer", "bounds", "preview", "area", "describe")
_NEEDS: Mapping[type, Mapping[str, Any]] = {
    About: {"api": int, "former_defaults": Mapping[Release, Mapping[str, Any]]},
    Advice: {"decision": type[Decision], "amend": Callable},
    Captain: {"name": str, "tactics": Mapping[type[Decision], Callable[..., Any]]},
    Effect: {"table": str, "name": str, "apply": Callable},
    Listener: {"event": type[Event], "react": Callable},
    Modifier: {"subject": type, "change": Callable},
    OrderRule: {"kind": type[Order], **dict.fromkeys(_ORDER_FUNCTIONS, Callable | None)},
    Reading: {"option": str, "alternatives": list | tuple, "house": bool},
    Statistic: {"name": str, "event": type[Event], "count": Callable},
    System: {"run": Callable},
    Table: {"name": str, "data": Mapping},
}


def check_fields(owner: str, declaration: Any) -> None:
    """Refuse a declaration with, say, its arguments the wrong way round."""
    kind = declaration if isinstance(declaration, type) else type(declaration)
    if issubclass(kind, Settings) and (mistake := _bad_default(kind)):
        raise PluginError(f"plugin {owner}: {mistake}.")
    for name, need in _NEEDS.get(type(declaration), {}).items():
        try:
            adapter(need).validate_python(getattr(declaration, name), strict=True)
        except ValidationError as error:
            first, order = error.errors()[0], ", ".join(it.name for it in fields(declaration))
            part = ("", "each value of ", "each key of ")[len(first["loc"])]
            raise PluginError(
                f"plugin {owner}: in {type(declaration).__name__}({order}), {part}`{name}` "
                f"{first['msg'].removeprefix('Input ')}, not {quoted(first['input'])}."
            ) from None


@cache
def _bad_default(kind: type[Settings]) -> str:
    """pydantic trusts defaults, so one outside its own bounds would pass until it was written."""
    for name, field in kind.model_fields.items():
        bounds = [it for it in field.metadata if not isinstance(it, Discriminator)]
        if bounds and isinstance(field.default, int | float):
            try:
                TypeAdapter(Annotated[float, *bounds]).validate_python(field.default)
            except ValidationError as error:
                wanted = error.errors()[0]["msg"].removeprefix("Input ")
                return f"the default of {kind.__name__}.{name} {wanted}, not {field.default}"
    return ""
