"""What a scenario sets under `[h2o]`, and as `h2o.KEY` on a side. Lengths are in feet."""

from typing import Literal

import tidewar as tw
from tidewar.house import Reading

Compass = Literal["N", "NE", "E", "SE", "S", "SW", "W", "NW"]

FARTHEST = 100_000
"""Feet. No range or length needs more, and sums of them stay finite."""


class H2O(tw.Settings):
    """The options. Each description gives the rule and its origin: P, DCC, R or H."""

    feet_per_inch: float = tw.setting(5.0, "Feet to a table inch (H)", ge=0.1, le=1000)

    cannon_damage: tw.DiceText = tw.setting("d12", "H2O-1: a Hydro Cannon's Ship Damage (P)")
    cannon_range: float = tw.setting(120.0, "H2O-1: its range in feet (P)", ge=0, le=FARTHEST)
    cannon_layers: tuple[tw.Layer, ...] = tw.setting(
        ("air", "surface", "shallow"), "H2O-1: the layers that it reaches (H)"
    )
    movement: Literal["per_round", "per_action"] = tw.setting(
        "per_round", "H2O-3: whether Movement is for the whole round or for each move (R)"
    )
    turn_angle: float = tw.setting(45.0, "H2O-4: most degrees in a turn action (P)", ge=1, le=180)

    trick_dc: int = tw.setting(15, "H2O-5: the DC of a trick (H)")
    trick_angle: float = tw.setting(90.0, "H2O-5: most degrees in a trick turn (H)", gt=0, le=180)
    trick_lengths: float = tw.setting(1.0, "H2O-5: lengths gained by a surge (H)", ge=0, le=100)
    trick_dodge: int = tw.setting(2, "H2O-5: taken off attacks on a dodging ship (H)", ge=0)

    hit_on: int = tw.setting(10, "H2O-6: the total with which a ship weapon hits (P)")
    extra_guns: Literal["crewed", "one", "free"] = tw.setting(
        "crewed", "H2O-6: further mounts fire for a crew action each, never, or for nothing (R)"
    )
    cover: int = tw.setting(8, "H2O-15: taken off a shot that is aimed at a punk (H)", ge=0)
    break_on: int = tw.setting(1, "H2O-7: a natural roll this low breaks the weapon (P)", ge=0)
    crit_on: int = tw.setting(20, "H2O-7: a natural roll this high is a crit (DCC)", ge=1)
    broken_weapons: Literal["repairable", "lost"] = tw.setting(
        "repairable", "H2O-7: whether a repair can mend a broken weapon in place of SP (H)"
    )

    repair_dc: int = tw.setting(15, "H2O-8: the DC of a repair (P)")
    repair_help: int = tw.setting(2, "H2O-8: taken off that DC for each helper (P)", ge=0)
    repair_sp: tw.DiceText = tw.setting("d10", "H2O-8: SP restored by a repair (P)")

    hard_turn_dc: int = tw.setting(15, "H2O-10: the base DC of a hard turn (P)")
    hard_turn_angle: float = tw.setting(90.0, "H2O-10: degrees at the base DC (H)", gt=0, le=180)
    hard_turn_step: float = tw.setting(45.0, "H2O-10: degrees in each further step (H)", ge=1)
    hard_turn_step_dc: int = tw.setting(2, "H2O-10: added to the DC for each step (H)", ge=0)
    sail_bonus: int = tw.setting(2, "H2O-11: off handling DCs for each punk on the sail (H)", ge=1)
    sail_most: int = tw.setting(6, "H2O-11: the most that the sail takes off (H)", ge=0)
    shred_bonus: int = tw.setting(1, "H2O-12: added to the next d20 by each Shred (H)", ge=1)
    shred_most: int = tw.setting(3, "H2O-12: the most that Shredding adds (H)", ge=0)

    melee_damage: tw.DiceText = tw.setting("d6", "H2O-13: a punk's damage hand to hand (H)")
    speargun_damage: tw.DiceText = tw.setting("d4", "H2O-13: a speargun's damage (H)")
    speargun_range: float = tw.setting(30.0, "H2O-13: its range in feet (H)", ge=0, le=FARTHEST)
    speargun_layers: tuple[tw.Layer, ...] = tw.setting(
        ("air", "surface", "shallow"), "H2O-13: the layers that it reaches (H)"
    )
    victim: Literal["random", "weakest"] = tw.setting(
        "random", "H2O-13: which punk an attack on a crew falls on (H)"
    )
    boarding_gap: float = tw.setting(
        5.0, "H2O-13: most feet between hulls for boarding or melee (H)", ge=0, le=FARTHEST
    )
    foreign_ac: int = tw.setting(
        11, "H2O-13: the AC of another ruleset's person or creature, before its armour (H)"
    )

    crit_again_die: tw.DiceText = tw.setting("d12", "H2O-15: the die for further crit rolls (R)")
    crit_most_rolls: int = tw.setting(
        100, "H2O-15: rolls after which a chain on Table G is cut off (H)", ge=1, le=10_000
    )

    fubar_limit: int = tw.setting(3, "H2O-17: the FUBAR that destroys a ship (R)", ge=1, le=40)
    fubar_worth: float = tw.setting(
        6.5, "H2O-17: SP that each FUBAR still to come adds to a ship's strength (H)", gt=0, le=1e6
    )
    fubar_sp: int = tw.setting(10, "FUBAR 1: SP lost for good (P)", ge=0)
    fubar_movement: int = tw.setting(1, "FUBAR 3: Movement lost with the sail (H)", ge=0)
    fubar_nav_dc: int = tw.setting(2, "FUBAR 4: added to handling DCs (H)", ge=0)
    megdapus_distance: float = tw.setting(
        60.0, "FUBAR 5: feet from the ship at which a Megdapus surfaces (H)", ge=0, le=FARTHEST
    )
    megdapus_most: int = tw.setting(1, "FUBAR 5: how many may be up at a time (H)", ge=0)

    level_0: Literal["dead", "rolled_over"] = tw.setting(
        "dead", "H2O-22: whether a fallen punk of level 0 is dead, or its body is rolled over (R)"
    )
    overboard: Literal["swim", "luck", "drown"] = tw.setting(
        "swim", "H2O-23: punks standing on a sinking ship swim, make a Luck check, or drown (H)"
    )

    weather: str = tw.setting(
        "roll", "H2O-18: roll, fair, or a kind: huge_swells, dense_fog, crazy_winds, acid_rain (P)"
    )
    swell_dc: int = tw.setting(2, "H2O-18: added to handling DCs in huge swells (H)", ge=0)
    swell_to_hit: int = tw.setting(2, "H2O-18: taken off attacks in huge swells (H)", ge=0)
    fog_range: float = tw.setting(60.0, "H2O-18: feet of sight in dense fog (H)", ge=0)
    acid_damage: int = tw.setting(1, "H2O-18: acid rain's damage to one punk a ship (H)", ge=0)
    wind: Literal["roll", "calm", Compass] = tw.setting(
        "roll", "H2O-19: roll, calm, or the point that the wind comes from (P, R)"
    )
    wind_arc: float = tw.setting(
        22.5, "H2O-20: degrees off dead astern that count as wind at the back (R)", ge=0, le=180
    )
    wind_bonus: int = tw.setting(2, "H2O-20: off handling DCs with the wind at the back (P)", ge=0)


READINGS = (
    Reading("movement"),
    Reading("extra_guns"),
    Reading("crit_again_die", ["d30"]),
    Reading("fubar_limit", [4]),
    Reading("level_0"),
    Reading("wind_arc", [45.0]),
    Reading("speargun_range", [60.0], house=True),
    Reading("victim", house=True),
    Reading("cover", [4], house=True),
    Reading("broken_weapons", house=True),
    Reading("megdapus_most", [0], house=True),
)
"""What `tidewar audit` switches: every reading, and the house rules most open to argument."""


class Purse(tw.Settings):
    """The keys that H2O adds to a side."""

    budget: int | None = tw.setting(None, "Gizmos that the side may spend on ships (H)", ge=0)
