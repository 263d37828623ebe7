"""The gyrocopters' part of the standard captains. They judge strangers by shared traits."""

from math import dist
from typing import cast

import tidewar as tw

from .craft import Airframe, Gyrocopters
from .flying import ChooseCourse, ChooseTarget, Fly, Shoot

STAND_OFF = 10
"""Inches that a pilot keeps from its quarry."""


def is_quarry(me: tw.Contact, other: tw.Contact) -> bool:
    hostile = "hostile" in other.tags if other.side is None else other.side != me.side
    return hostile and other.active and me.weapons[0].can_hurt(other.kind, other.layer)


def in_reach(view: tw.View, me: tw.Contact) -> list[tw.Contact]:
    return [
        it
        for it in view.near(me.at, me.weapons[0].range)
        if is_quarry(me, it) and view.allows(me, Shoot(it.name))
    ]


def course_for(view: tw.View, me: tw.Contact, goal: tw.Point, gap: float) -> Fly:
    """Head for a point on the table and stop `gap` inches short. Hover to make a wide turn."""
    options, airframe = view.rules.options(Gyrocopters), cast("Airframe", view.read(me, Airframe))
    goal = view.sea.clamp(goal, 2)
    turn = round(tw.turn_towards(me.at, me.heading, goal))
    if abs(turn) > options.bank:
        return Fly(0, int(options.bank if turn > 0 else -options.bank))
    metres = (dist(me.at, goal) - gap) * options.metres_per_inch
    return Fly(int(max(0, min(airframe.speed, metres))), turn)


def close_in(view: tw.View, me: tw.Contact, _: ChooseCourse) -> list[tw.Order]:
    if waypoint := view.waypoint(me):
        return [course_for(view, me, waypoint.at, 0)]
    foe = view.nearest(me.at, lambda it: is_quarry(me, it))
    goal = foe.expected_at() if foe else (view.sea.width / 2, view.sea.height / 2)
    return [course_for(view, me, goal, STAND_OFF)]


def shoot_weakest(view: tw.View, me: tw.Contact, _: ChooseTarget) -> list[tw.Order]:
    foes = in_reach(view, me)
    return [Shoot(min(foes, key=lambda it: it.strength * it.bulk).name)] if foes else []


def wander(view: tw.View, me: tw.Contact, _: ChooseCourse) -> list[tw.Order]:
    goal = view.dice.between(0, view.sea.width), view.dice.between(0, view.sea.height)
    return [course_for(view, me, goal, 0)]


def shoot_any(view: tw.View, me: tw.Contact, _: ChooseTarget) -> list[tw.Order]:
    foes = in_reach(view, me)
    return [Shoot(view.dice.pick(foes).name)] if foes else []


TACTICIAN = tw.Captain("tactician", {ChooseCourse: close_in, ChooseTarget: shoot_weakest})
RANDOM = tw.Captain("random", {ChooseCourse: wander, ChooseTarget: shoot_any})
