"""A ship's condition, as the scenario fields that would make it again."""

from collections.abc import Mapping
from dataclasses import replace
from typing import TYPE_CHECKING

import tidewar as tw
from tidewar_h2o.components import Deck, Flag, Gun, Guns, Hull, Punk

if TYPE_CHECKING:
    from tidewar_h2o.types import NamedPunk, Ship


def of_ship(kind: "Ship", unit: tw.Unit) -> dict[str, object]:
    """Boarders count as back on their own ship, and initiative is left to be rolled afresh."""
    hull, roster, flag = unit[Hull], unit[Deck].roster, unit[Flag]
    wounds = [kind.punk_hp - punk.hp for punk in roster[len(kind.punks) :]]
    return {
        "damage": hull.max_sp - hull.sp,
        "fubars": hull.fubars,
        **_of_mounts(kind, unit[Guns]),
        "punks": list(map(_of_punk, kind.punks, roster)),
        "crew_wounds": wounds if any(wounds) else (),
        "rebel_rita": (flag.design, flag.extra, flag.colour) if flag.design else None,
        "initiative": None,
    }


def _of_punk(named: "NamedPunk", punk: Punk) -> Mapping[str, object]:
    own = punk.character
    assert own is not None
    fate = "bled out" if own.bled_out and own.fate == "down" else own.fate
    until = own.bleeds_until if fate == "down" else None
    return named.model_dump(exclude_unset=True) | {
        "wounds": own.full_hp - punk.hp or None,
        "fate": None if fate == "standing" or until else fate,
        "bleeds_until": until,
    }


def _of_mounts(kind: "Ship", guns: Guns) -> dict[str, object]:
    """A mount goes by its name, or by its number where others of that name differ from it."""
    racks = {"working": guns.working, "broken": guns.broken, "busted": guns.busted}
    in_play = [(rack, gun) for rack in racks for gun in racks[rack]]
    mounts = [mount.model_dump(exclude_unset=True) for mount in kind.mounts]
    free = dict(enumerate(guns.fitted))
    out: dict[str, list[int | str]] = {rack: [] for rack in racks}
    # The fullest go first, since an emptier gun could have come from any mount that they could.
    for rack, gun in sorted(in_play, key=lambda pair: -(pair[1].ammo or 0)):
        place = next((at for at, fitted in free.items() if _became(fitted, gun)), None)
        if place is not None:
            if free.pop(place).ammo:
                mounts[place]["fired"] = mounts[place]["ammo"] - gun.ammo or None
            alike = all(other == gun for _, other in in_play if other.name == gun.name)
            out[rack].append(gun.name if alike else place + 1)
    return {"mounts": mounts, "broken": out["broken"], "busted": out["busted"]}


def _became(fitted: Gun, gun: Gun) -> bool:
    if fitted.ammo is None or gun.ammo is None:
        return fitted == gun
    return fitted.ammo >= gun.ammo and replace(fitted, ammo=gun.ammo) == gun
