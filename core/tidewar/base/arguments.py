"""Checks on the numbers that callers pass in."""

import secrets

from tidewar.base.errors import InputError
from tidewar.base.spelling import quoted


def choose_seed(seed: int | None) -> int:
    """The seed given, checked; or a fresh one, short enough to type."""
    if seed is None:
        return secrets.randbelow(1_000_000_000)
    return whole_number("seed", seed)


def seed_after(seed: int, steps: int) -> int:
    """A later seed, which is still one that `choose_seed` takes."""
    return (seed + steps) % 2**63


def whole_number(name: str, value: object, least: int = 0, most: int = 2**63 - 1) -> int:
    """A checked argument. By default it must fit a stored study's 64-bit integers."""
    index = getattr(value, "__index__", None)
    if index is None or isinstance(value, bool) or not least <= index() <= most:
        wanted = f"a whole number from {least} to {most:,}"
        raise InputError(f"{name} should be {wanted}, not {quoted(value)}")
    return int(index())
