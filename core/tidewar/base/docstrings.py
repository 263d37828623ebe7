"""A plugin's docstrings, as the words that players are shown."""

from inspect import cleandoc, getdoc


def docstring(thing: object) -> str:
    """What its author wrote. A class has only its own, and not the signature of a dataclass."""
    if not isinstance(thing, type):
        return getdoc(thing) or ""
    text = cleandoc(thing.__doc__ or "")
    return "" if text.startswith(f"{thing.__name__}(") else text


def summary(thing: object) -> str:
    """The first line of a docstring."""
    return docstring(thing).partition("\n")[0]
