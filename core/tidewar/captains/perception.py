"""How any captain sizes up the other units: which to mind, what they can do, and their worth."""

from collections import deque
from collections.abc import Callable
from math import dist, inf

from tidewar.captains.kit import foes, is_foe
from tidewar.captains.ordnance import hazards, peril
from tidewar.captains.ties import TIE
from tidewar.engine.decisions.views import Contact, View
from tidewar.engine.ecs.components import PRIZE, PROTECTED
from tidewar.engine.ecs.hits import Weapon
from tidewar.engine.space.geometry import Point

CROWD = 12
"""How many of the nearest units a captain minds."""

PRIZE_WORTH = 10.0
"""How many times more a foe counts if an objective is about it."""

TOUGHNESS = 30.0
"""A guess at the damage that finishes a unit, for each point of its bulk or 100 of its value."""

_SIGHTINGS = 32


def foes_near(view: View, me: Contact, radius: float = inf, most: int = CROWD) -> list[Contact]:
    """Up to `most` active foes within `radius`, nearest first. It stays quick in a crowd."""
    at = me.at
    found = foes(view, view.near(at, radius, most=max(most, CROWD), friends=False))
    return sorted(found, key=lambda it: dist(at, it.at))[:most]


def far_foe(view: View, at: Point, wanted: Callable[[Contact], bool]) -> Contact | None:
    """A foe to make for when none is near: the nearest, or one that a friend close by has found.

    Searching a crowd for a far one is slow, so a side shares its sightings for a turn.
    """
    if view.scratch.get(far_foe, [None])[0] != view.turn:
        view.scratch[far_foe] = view.turn, deque(maxlen=_SIGHTINGS)
    sightings: deque[tuple[Point, Contact]] = view.scratch[far_foe][1]
    for seen_from, foe in sightings:
        if 2 * dist(at, seen_from) < dist(at, foe.at) and wanted(foe) and view.find(foe.name):
            return foe
    if found := view.nearest(at, wanted, TIE, friends=False):
        sightings.appendleft((at, found))
    return found


def prizes(view: View) -> list[Contact]:
    """The foes that objectives are about, as the turn's first unit saw them, if still in sight."""
    if not view.has_objectives:
        return []
    turn, names = view.memory.get(PRIZE, (None, ()))
    if turn != view.turn:
        names = tuple(it.name for it in foes(view) if PRIZE in it.tags)
        view.memory[PRIZE] = view.turn, names
    return list(filter(None, map(view.find, names)))


def quarry(view: View, me: Contact) -> Contact | None:
    """The nearest prize that a unit can hurt, or else the nearest such foe."""

    def will_do(it: Contact) -> bool:
        hurts = not me.weapons or any(each.can_hurt(it.kind, it.layer) for each in me.weapons)
        return hurts and it.active and is_foe(me.side, it)

    if wanted := [it for it in prizes(view) if will_do(it)]:
        return view.nearest(me.at, wanted.__contains__, TIE, friends=False)
    return view.nearest(me.at, will_do, TIE, friends=False)


def weapons_against(view: View, attacker: Contact, target: Contact) -> list[Weapon]:
    """Those of a unit's weapons, as they stand, that can hurt another."""
    kind, layer = target.kind, target.layer
    return [it for it in view.weapons(attacker) if it.can_hurt(kind, layer)]


def points_left(contact: Contact) -> float:
    """A guess at the damage that would finish a unit. It is better once the unit has been hurt."""
    strength, taken = contact.strength, contact.damage_taken
    whole = taken / (1 - strength) if taken and strength < 1 else _toughness(contact)
    return max(1.0, whole * strength)


def stake(side: str | None, contact: Contact) -> float:
    """What harm to a unit of any sort counts for: 1 for an enemy, and below 0 for no foe."""
    owner, tags = contact.side, contact.tags
    if is_foe(side, contact):
        return PRIZE_WORTH if PRIZE in tags else 1.0 if owner else 0.4
    return -100.0 if PROTECTED in tags else -2.0 if owner == side else -0.5


def rating(view: View, contact: Contact) -> float:
    """What a point of damage to a unit is worth to this side. It is below 0 for all but foes.

    A foe rates by the harm that it does and what it counts for, against what it has left.
    """
    if not contact.active:
        return 0.0
    menace = 2 + sum(it.points for it in contact.weapons)
    # Not `points_left`, which may rise at the first hit, and would then scatter a side's fire.
    left = _toughness(contact) * (0.1 + contact.strength)
    worth: float = menace * (contact.type.value / 100) ** 0.25 / left
    return worth * stake(view.side, contact)


def danger(view: View, me: Contact) -> float:
    """The mean points that foes and ordnance could send at a unit after one more move each."""
    total = peril(hazards(view, me.at, me.speed, me.layer), me.expected_at())
    for foe in foes_near(view, me):
        gap = dist(me.at, foe.at) - me.speed - foe.speed
        total += sum(it.points for it in weapons_against(view, foe, me) if it.range >= gap)
    return total


def _toughness(contact: Contact) -> float:
    return TOUGHNESS * max(contact.bulk, contact.type.value / 100)
