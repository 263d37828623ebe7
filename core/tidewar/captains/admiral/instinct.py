"""What the admiral falls back on where no tactic exists: aim at the nearest foe, and close in."""

from math import dist

from tidewar.captains.kit import is_foe
from tidewar.engine.decisions.fields import target_of, unit_fields
from tidewar.engine.decisions.orders import Decision, Order
from tidewar.engine.decisions.views import Contact, View
from tidewar.engine.space.geometry import turn_towards

CLOSE = 0.5
"""The share of its longest range to which a unit closes."""

FACING = 3.0
"""The inches that facing its goal is worth, against facing away."""


def aim_at_nearest(view: View, me: Contact, decision: Decision) -> list[Order]:
    """The first order on offer whose target is the nearest foe, if there is one."""
    kinds = [rule.kind for rule in view.rules.orders.answering(decision)]
    aimed = any(map(unit_fields, kinds))
    if not (aimed and (foe := _quarry(view, me))):
        return []
    return [it for it in view.choices(me) if target_of(it) == foe.name][:1]


def way_to_go(view: View, me: Contact) -> float:
    """The inches between a unit and its waypoint, or else good range of its nearest foe."""
    if waypoint := view.waypoint(me):
        goal, near_enough = waypoint.at, waypoint.radius
    elif foe := _quarry(view, me):
        goal, near_enough = foe.at, CLOSE * max((it.range for it in me.weapons), default=0)
    else:
        return 0
    off_the_bow = abs(turn_towards(me.at, me.heading, goal)) / 180
    return max(0, dist(me.at, goal) - near_enough) + FACING * off_the_bow


def _quarry(view: View, me: Contact) -> Contact | None:
    def will_do(it: Contact) -> bool:
        hurts = not me.weapons or any(each.can_hurt(it.kind, it.layer) for each in me.weapons)
        return it.active and hurts and is_foe(me.side, it)

    return view.nearest(me.at, will_do)
