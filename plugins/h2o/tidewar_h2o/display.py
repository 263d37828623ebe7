"""Shapes for the table, and the record sheet."""

from collections.abc import Mapping

import tidewar as tw
from tidewar_h2o.components import THRUST_PER_MOVEMENT, Deck, Flag, Gun, Guns, Hull, Punk, Rig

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
    parts.append(tw.Checklist("Punks", tuple(map(_face, deck.roster)), faces=True))
    for punk in deck.roster:
        if punk.character:
            parts.append(tw.Gauge(f"{punk.name} hp", punk.hp, punk.character.full_hp))
    if deck.boarders:
        parts.append(tw.Note("Boarders", ", ".join(punk.title for punk in deck.boarders)))
    if flag.design:
        parts.append(tw.Note("Flag", f"{flag.design} with {flag.extra}, on {flag.colour}"))
    return parts


def _mount(gun: Gun) -> str:
    return gun.name if gun.ammo is None else f"{gun.name} ({gun.ammo} left)"


def _face(punk: Punk) -> tuple[str, bool]:
    where = "" if punk.aboard == punk.home else f", aboard {punk.aboard}"
    if (own := punk.character) is None:
        return f"{punk.name}: {punk.hp} hp{where}", punk.hp > 0
    state = f"{punk.hp} of {own.full_hp} hp" if own.fate == "standing" else own.fate
    if own.fate == "down" and own.bleeds_until is not None:
        state = f"down, bleeds out after round {own.bleeds_until}"
    return f"{punk.name}: {state}{where}", own.fate == "standing"
