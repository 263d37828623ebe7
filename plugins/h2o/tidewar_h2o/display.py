"""Shapes for the table, and the record sheet."""

from bisect import bisect
from collections.abc import Mapping
from functools import lru_cache
from itertools import starmap
from operator import attrgetter
from typing import Any

import tidewar as tw
from tidewar_h2o.components import THRUST_PER_MOVEMENT, Deck, Fate, Flag, Gun, Guns, Hull, Rig

# fmt: off
BOAT = tw.Shape.mirrored(
    (0, 0.5), (0.12, 0.32), (0.2, 0.05), (0.2, -0.25), (0.16, -0.5),
    details=(
        ((0, 0.42), (0, -0.4)),
        ((-0.3, -0.04), (-0.16, 0.08), (0, 0.12), (0.16, 0.08), (0.3, -0.04), (-0.3, -0.04)),
    ),
)
MEGDAPUS = tw.Shape.mirrored(
    (0, 0.5), (0.13, 0.4), (0.18, 0.24), (0.36, 0.14), (0.17, 0.1), (0.16, 0.02), (0.4, -0.04),
    (0.5, -0.22), (0.35, -0.12), (0.15, -0.08), (0.3, -0.24), (0.33, -0.44), (0.22, -0.27),
    (0.08, -0.15), (0.12, -0.33), (0.08, -0.5), (0.04, -0.33), (0, -0.2),
    details=(((-0.09, 0.34), (-0.05, 0.39), (0, 0.34), (0.05, 0.39), (0.09, 0.34)),),
)
BUOY = tw.Shape.mirrored((0, 0.5), (0.4, 0), (0, -0.5))
# fmt: on

_SHOWN = ("name", "hp", "home", "aboard")
_PUNK = attrgetter(*_SHOWN)
_CHARACTER = attrgetter(*_SHOWN, "character.full_hp", "character.fate", "character.bleeds_until")


def sheet(unit: tw.Unit, magazines: Mapping[str, int]) -> list[tw.SheetPart]:
    """A ship's SP, FUBARs, mounts, punks and flag. `magazines` is its first shots, by weapon."""
    hull, guns, deck, flag = unit[Hull], unit[Guns], unit[Deck], unit[Flag]
    mounts = (
        *((_mount(gun), gun.ammo != 0) for gun in guns.working),
        *((f"{gun.name} (broken)", False) for gun in guns.broken),
        *((f"{gun.name} (busted)", False) for gun in guns.busted),
    )
    parts: list[tw.SheetPart] = [
        tw.Gauge("SP", hull.sp, hull.max_sp),
        tw.Boxes("FUBARs", (hull.fubar_limit,), len(hull.fubars)),
    ]
    if hull.fubars:
        parts.append(tw.Note("FUBAR results", ", ".join(hull.fubars)))
    parts.append(
        tw.Gauge("Movement", unit[Rig].movement, unit[tw.Thrust].full // THRUST_PER_MOVEMENT)
    )
    parts.append(tw.Checklist("Guns", mounts))
    for name, full in magazines.items():
        shots = sum(gun.ammo or 0 for gun in (*guns.working, *guns.broken) if gun.name == name)
        parts.append(tw.Gauge(f"{name} shots", shots, full))
    # The named punks take the first places in the roster.
    named = bisect(deck.roster, False, key=lambda punk: punk.character is None)
    parts += _crew((*map(_CHARACTER, deck.roster[:named]), *map(_PUNK, deck.roster[named:])))
    if deck.boarders:
        parts.append(tw.Note("Boarders", ", ".join(punk.title for punk in deck.boarders)))
    if flag.design:
        parts.append(tw.Note("Flag", f"{flag.design} with {flag.extra}, on {flag.colour}"))
    return parts


def _mount(gun: Gun) -> str:
    return gun.name if gun.ammo is None else f"{gun.name} ({gun.ammo} left)"


@lru_cache(maxsize=64)
def _crew(punks: tuple[tuple[Any, ...], ...]) -> tuple[tw.SheetPart, ...]:
    """The crew's part of a sheet. It is asked for at every event, and seldom differs."""
    faces, gauges = zip(*starmap(_lines, punks), strict=True)
    return tw.Checklist("Punks", faces, faces=True), *filter(None, gauges)


@lru_cache(maxsize=8192)
def _lines(
    name: str,
    hp: int,
    home: str,
    aboard: str,
    full_hp: int | None = None,
    fate: Fate = "standing",
    bleeds_until: int | None = None,
) -> tuple[tuple[str, bool], tw.Gauge | None]:
    """A punk's face, and its gauge if it is a character."""
    where = "" if aboard == home else f", aboard {aboard}"
    if full_hp is None:
        return (f"{name}: {hp} hp{where}", hp > 0), None
    state = f"{hp} of {full_hp} hp" if fate == "standing" else fate
    if fate == "down" and bleeds_until is not None:
        state = f"down, bleeds out after round {bleeds_until}"
    return (f"{name}: {state}{where}", fate == "standing"), tw.Gauge(f"{name} hp", hp, full_hp)
