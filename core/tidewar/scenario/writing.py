"""Values as TOML, laid out as they are in the bundled scenarios."""

from typing import Any

import tomlkit


def toml_item(value: Any, in_line: bool = False) -> Any:
    """A list of tables has one on each line, unless it must stay `in_line`."""
    if isinstance(value, list) and any(isinstance(it, dict) for it in value) and not in_line:
        return tomlkit.value("[\n" + "".join(f"  {_written(it)},\n" for it in value) + "]")
    return tomlkit.value(_written(value))


def _written(value: Any) -> str:
    if isinstance(value, dict):
        given = ((key, it) for key, it in value.items() if it is not None)  # TOML has no None.
        pairs = ", ".join(f"{toml_key(key)} = {_written(it)}" for key, it in given)
        return f"{{ {pairs} }}" if pairs else "{}"
    if isinstance(value, list):
        return f"[{', '.join(map(_written, value))}]"
    return str(tomlkit.item(value).as_string())


def toml_key(name: str) -> str:
    """A key, in quotes if it needs them."""
    return tomlkit.key(name).as_string()
