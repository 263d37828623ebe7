"""Validated, described, frozen values that a scenario can change."""

import inspect
import re
from collections.abc import Mapping
from dataclasses import is_dataclass
from functools import cache
from typing import Any, TypeVar, get_origin

from pydantic import (
    BaseModel,
    ConfigDict,
    Field,
    TypeAdapter,
    ValidationError,
    ValidationInfo,
    field_validator,
)

from tidewar.base.annotations import leaves
from tidewar.base.errors import Problem
from tidewar.base.spelling import match, quoted, suggest, unknown

T = TypeVar("T")

_KEYWORDS = [name for name in inspect.signature(Field).parameters if name != "extra"]


def setting(default: Any = ..., description: str = "", **bounds: Any) -> Any:
    """Declare a field of a `Settings` class. `bounds` are pydantic's: `ge`, `gt`, `le`..."""
    for keyword in bounds:
        if keyword not in _KEYWORDS:
            hint = suggest(keyword, _KEYWORDS) if keyword not in ("min", "max") else ""
            hint = hint if hint.endswith("?") else "Write ge= for the least, and le= for the most"
            raise TypeError(f"setting() has no keyword {keyword!r}. {hint}")
    return Field(default, description=description, **bounds)


class Settings(BaseModel):
    """The base of options, unit types, equipment, table rows and objectives."""

    model_config = ConfigDict(extra="forbid", frozen=True, allow_inf_nan=False, defer_build=True)

    @field_validator("*", mode="before")
    @classmethod
    def _as_meant(cls, value: object, info: ValidationInfo) -> object:
        return _tidy(value, _field_leaves(cls, info.field_name or ""))


@cache
def _field_leaves(model: type[BaseModel], name: str) -> tuple[object, ...]:
    return tuple(leaves(model.model_fields[name].annotation))


def _tidy(value: object, allowed: tuple[object, ...]) -> object:
    """Forgive the spelling of a choice, and stop `true` from passing for the number 1."""
    if isinstance(value, list):
        return [_tidy(each, allowed) for each in value]
    if type(value) is tuple:
        return tuple(_tidy(each, allowed) for each in value)
    if isinstance(value, Mapping) and not any(map(_has_own_rules, allowed)):
        return {key: _tidy(each, allowed) for key, each in value.items()}
    if isinstance(value, str):
        return match(value, (leaf for leaf in allowed if isinstance(leaf, str))) or value.strip()
    if isinstance(value, bool) and bool not in allowed and (int in allowed or float in allowed):
        raise ValueError(f"should be a number, not {str(value).lower()}")
    return value


def _has_own_rules(leaf: object) -> bool:
    """Whether a table of keys could be this type whole, so that its values are not ours to tidy."""
    return leaf in (Any, object) or _is_model(leaf) or is_dataclass(leaf)


def choices(model: type[BaseModel], name: str) -> list[str]:
    """The words that a field accepts, if it is a choice among words."""
    return [leaf for leaf in _field_leaves(model, name) if isinstance(leaf, str)]


def validate(kind: type[T], value: object, place: str, problems: list[Problem]) -> T | None:
    """Return `value` as a `kind`, or add what is wrong with it to `problems`."""
    try:
        if _is_model(kind):
            return kind.model_validate(value)  # type: ignore[attr-defined, no-any-return]
        return adapter(kind).validate_python(_tidy(value, tuple(leaves(kind))))  # type: ignore[no-any-return, arg-type]
    except ValidationError as error:
        problems.extend(_explain(kind, place, detail) for detail in error.errors())
    except ValueError as error:
        problems.append(Problem(place, str(error)))
    return None


@cache
def adapter(kind: Any) -> TypeAdapter[Any]:
    """pydantic's reader and writer for a type. Making one is slow, so each is kept."""
    return TypeAdapter(kind)


def _is_model(kind: object) -> bool:
    return isinstance(kind, type) and get_origin(kind) is None and issubclass(kind, BaseModel)


def _explain(kind: Any, place: str, detail: Mapping[str, Any]) -> Problem:
    steps, model, field = [place] if place else [], kind, ""
    for step in detail["loc"]:
        if isinstance(step, int):
            steps.append(str(step + 1))
            continue
        if field:
            model, field = next(filter(_is_model, _field_leaves(model, field)), None), ""
        if _is_model(model) and step in model.model_fields:
            field = step
        if field or detail["type"] == "extra_forbidden":
            steps.append(step)
    return Problem(".".join(steps), _message(model, field, detail))


def _message(model: Any, field: str, detail: Mapping[str, Any]) -> str:
    given = detail["input"]
    match detail["type"]:
        case "extra_forbidden":
            return unknown("key", str(detail["loc"][-1]), model.model_fields)
        case "missing":
            return "is required"
        case "value_error":
            return str(detail["ctx"]["error"])
        case "model_type" | "dict_type":
            return f"should be a table of keys, not {quoted(given)}"
        case "tuple_type" | "list_type":
            return f"should be a list in square brackets, not {quoted(given)}"
        case "too_short":
            return f"should list at least {detail['ctx']['min_length']}, not {quoted(given)}"
        case "too_long":
            return f"should list at most {detail['ctx']['max_length']:,}, not {quoted(given)}"
        case "int_parsing" | "float_parsing" if re.fullmatch(r"-?\d+,\d+", str(given)):
            return f"{quoted(given)} has a comma. Write decimals with a point, thousands with none"
    message = f"{detail['msg'].removeprefix('Input ')}, not {quoted(given)}"
    if detail["type"] == "literal_error" and field:
        hint = suggest(str(given), choices(model, field))
        return f"{message}. {hint}" if hint.endswith("?") else message
    return message
