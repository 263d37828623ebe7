"""The options under `[aquazone]`. P is printed, FT Full Thrust, R our reading, H our house rule."""

from typing import Literal

import tidewar as tw
from tidewar.house import Reading


class AquaZone(tw.Settings):
    """Every number and reading that a scenario can change."""

    top_speed: int = tw.setting(12, "AZ-1 (P): top speed of DSVs and animals", ge=0, le=100)
    top_missile_speed: int = tw.setting(16, "AZ-1 (P): top speed of missiles", ge=1, le=100)
    turn_rounding: Literal["up", "down"] = tw.setting(
        "up", "AZ-2 (FT): how half of an odd thrust is rounded for turning"
    )
    free_pivot: bool = tw.setting(True, "AZ-4 (FT): a unit that stays at speed 0 pivots freely")
    ram_range: float = tw.setting(4.0, "AZ-8 (P): inches within which a rammer must end", ge=0)
    ram_damage: Literal["mutual", "rammer_rows", "target_rows"] = tw.setting(
        "mutual", "AZ-10 (R): both suffer, or only the target, by the rammer's rows or its own"
    )
    damage_table: Literal["printed", "corrected"] = tw.setting(
        "corrected", "AZ-11 (R; printed is P): the damage rows for armour 2 and 3"
    )
    missile_dice: int = tw.setting(4, "AZ-16, AZ-18 (P): damage dice of a missile", ge=0, le=100)
    missile_life: int = tw.setting(3, "AZ-14 (P): turns active after launch", ge=1, le=100)
    guided_turn: float = tw.setting(60.0, "AZ-15 (P): a guided missile's turn", ge=0, le=180)
    guided_blast: Literal["at_once", "after_moves"] = tw.setting(
        "at_once", "AZ-16 (R): whether a guided missile explodes before or after vessels move"
    )
    blast_radius: float = tw.setting(6.0, "AZ-16 (P): inches reached by a guided missile", ge=0)
    seeker_arc: float = tw.setting(45.0, "AZ-17 (P): degrees searched either side", ge=0, le=180)
    seeker_targets: Literal["any", "enemies"] = tw.setting(
        "any", "AZ-17 (R): what draws a heat-seeker"
    )
    detonate_on: int = tw.setting(3, "AZ-18 (P): D6 score that detonates a heat-seeker", ge=1, le=7)
    repair_on: int = tw.setting(6, "AZ-19 (P): D6 score that repairs a system", ge=1, le=7)
    herding_range: float = tw.setting(6.0, "AZ-21 (P): inches at which a stingray flees", ge=0)
    flee_roll: tw.DiceText = tw.setting("2d6", "AZ-21 (P): inches that a stingray flees")
    roam_roll: tw.DiceText = tw.setting("2d6", "AZ-21 (R): inches that a stingray moves if left")
    points_per_box: float = tw.setting(
        1.3, "Mixing (H): what a hull box is worth in other rulesets' points", ge=0.01, le=1000
    )
    missile_layers: tuple[tw.Layer, ...] = tw.setting(
        ("surface", "shallow"), "Mixing (H): the layers that missiles reach"
    )
    ram_layers: tuple[tw.Layer, ...] = tw.setting(
        ("surface", "shallow"), "Mixing (H): the layers that rams reach"
    )


FORMER_DEFAULTS: dict[str, dict[str, object]] = {
    "3d502b8": {"points_per_box": 1.2},
    "c4c86ea": {"damage_table": "printed", "points_per_box": 1.3},
}
"""What those releases' records were played under. Add an option here when its default changes."""

READINGS = [
    Reading("damage_table"),
    Reading("guided_blast"),
    Reading("seeker_targets"),
    Reading("ram_damage"),
    Reading("turn_rounding"),
    Reading("free_pivot"),
    Reading("roam_roll", ["d6"]),
    Reading("points_per_box", [1.0, 1.6], house=True),
    Reading("ram_layers", [("shallow",)], house=True),
]
"""What `tidewar audit` switches, to see whether a result rests on it."""
