"""How any captain sizes up the other units: which to mind, what they can do, and their worth."""

from math import dist, inf

from tidewar.captains.kit import foes, is_foe
from tidewar.captains.ordnance import hazards
from tidewar.captains.ties import TIE
from tidewar.engine.decisions.views import Contact, View
from tidewar.engine.ecs.components import PRIZE, PROTECTED
from tidewar.engine.ecs.hits import Weapon

CROWD = 12
"""How many of the nearest units a captain minds."""

PRIZE_WORTH = 10.0
"""How many times more a foe counts if an objective is about it."""

TOUGHNESS = 30.0
"""A guess at the damage that finishes a unit, for each point of its bulk or 100 of its value."""


def foes_near(view: View, me: Contact, radius: float = inf, most: int = CROWD) -> list[Contact]:
    """Up to `most` active foes within `radius`, nearest first. It stays quick in a crowd."""
    at = me.at
    found = foes(view, view.near(at, radius, most=max(most, CROWD), friends=False))
    return sorted(found, key=lambda it: dist(at, it.at))[:most]


def quarry(view: View, me: Contact) -> Contact | None:
    """The nearest prize that a unit can hurt, or else the nearest such foe."""

    def will_do(it: Contact) -> bool:
        hurts = not me.weapons or any(each.can_hurt(it.kind, it.layer) for each in me.weapons)
        return hurts and it.active and is_foe(me.side, it)

    if view.has_objectives and (prizes := [it for it in _prizes(view) if will_do(it)]):
        return view.nearest(me.at, prizes.__contains__, TIE, friends=False)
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
    if is_foe(view.side, contact):
        return worth * (PRIZE_WORTH if PRIZE in contact.tags else 1 if contact.side else 0.4)
    return -worth * (100 if PROTECTED in contact.tags else 2 if contact.side == view.side else 0.5)


def danger(view: View, me: Contact) -> float:
    """The mean points that foes and ordnance could send at a unit after one more move each."""
    total = sum(it.threat(me.expected_at()) for it in hazards(view, me.at, me.speed))
    for foe in foes_near(view, me):
        gap = dist(me.at, foe.at) - me.speed - foe.speed
        total += sum(it.points for it in weapons_against(view, foe, me) if it.range >= gap)
    return total


def _toughness(contact: Contact) -> float:
    return TOUGHNESS * max(contact.bulk, contact.type.value / 100)


def _prizes(view: View) -> list[Contact]:
    """The prizes that are still in sight, of those that were as the turn's first unit looked."""
    turn, names = view.memory.get(PRIZE, (None, ()))
    if turn != view.turn:
        names = tuple(it.name for it in foes(view) if PRIZE in it.tags)
        view.memory[PRIZE] = view.turn, names
    return list(filter(None, map(view.find, names)))
