"""What the missiles in flight are worth, for a captain that has to judge an unfinished battle."""

from collections import defaultdict
from math import ceil, dist
from typing import cast

import tidewar as tw
from tidewar.captains import Outlook
from tidewar_aquazone.captains.blips import full_boxes
from tidewar_aquazone.components import Missile
from tidewar_aquazone.options import AquaZone
from tidewar_aquazone.rules.damage import mean_boxes
from tidewar_aquazone.types import Dsv

_CHANCE = {"guided": 0.9, "heat": 0.4}
"""Roughly how often a missile hits a foe that its next move can reach."""


def count_missiles(battle: tw.Battle, outlook: Outlook) -> None:
    """Add the change that the damage to be expected would make to the side's lead."""
    harm: dict[tw.Unit, float] = defaultdict(float)
    for missile, state in battle.query(Missile):
        if aim := _likely_hit(battle, missile, state):
            harm[aim[0]] += aim[1]
    if harm:
        outlook.worth += _lead(battle, outlook.side, harm) - _lead(battle, outlook.side, {})


def _likely_hit(
    battle: tw.Battle, missile: tw.Unit, state: Missile
) -> tuple[tw.Unit, float] | None:
    """The nearest foe ahead and in reach, and the share of its hull that it can expect to lose."""
    options, guided = battle.options(AquaZone), state.warhead == "guided"
    blast, arc = (options.blast_radius, options.guided_turn) if guided else (0, options.seeker_arc)
    near = battle.units_within(missile, state.life * missile.speed + blast, options.missile_layers)
    ahead = [
        it
        for it in near
        if it.active
        and it.side not in (None, missile.side)
        and tw.in_arc(missile.at, missile.heading, arc, it.at)
    ]
    if not ahead:
        return None
    foe = min(ahead, key=lambda it: dist(missile.at, it.at))
    moves = max(1, ceil((dist(missile.at, foe.at) - blast) / missile.speed))
    dice = cast("Dsv", battle[state.launcher].type).damage_dice(options)
    boxes = dice * mean_boxes(battle.rules, "missile", foe.armour)
    return foe, _CHANCE[state.warhead] / moves * boxes / full_boxes(foe)


def _lead(battle: tw.Battle, side: str, harm: dict[tw.Unit, float]) -> float:
    """The side's strength less its rivals' mean, as a share of the two together."""
    ours = theirs = 0.0
    for unit in battle.units:
        left = unit.type.value * max(0, unit.strength - harm.get(unit, 0))
        if unit.side == side:
            ours += left
        elif unit.side is not None:
            theirs += left / (len(battle.scenario.sides) - 1)
    return (ours - theirs) / (ours + theirs or 1)
