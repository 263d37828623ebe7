"""Chooses an attack: the most harm to the foes that matter most, and none wasted on the doomed."""

from collections.abc import Sequence
from math import dist, inf

from tidewar.captains.default.notes import Notes
from tidewar.captains.kit import is_foe
from tidewar.captains.perception import foes_near, points_left, rating, weapons_against
from tidewar.captains.ties import least
from tidewar.engine.decisions.orders import Order
from tidewar.engine.decisions.previews import Odds
from tidewar.engine.decisions.views import Contact, View
from tidewar.engine.space.geometry import Point, passes_within

SURE = 1.5
"""So many times the points that a foe has left are taken to finish it."""

OVERKILL = 0.05
"""What further points count for."""

TOKEN = 1e-3
"""The points put on an attack that seems to do no harm, but costs nothing."""

Attack = tuple[Order, Sequence[Odds]]


class Targets(dict[str, tuple[float, float]]):
    """By name, what a point of damage to a unit is worth, and how many more would be of use."""

    def __init__(self, view: View) -> None:
        self._view, self._notes = view, Notes.of(view)

    def __missing__(self, name: str) -> tuple[float, float]:
        self[name] = 0.0, 0.0
        if target := self._view.find(name):
            worth, needed = rating(self._view, target), SURE * points_left(target)
            self[name] = worth, needed - self._promised(target) if worth > 0 else inf
        return self[name]

    def worth_of(self, odds: Sequence[Odds]) -> float:
        """What an attack is worth. Harm to friends and protected units counts against it."""
        total = 0.0
        for name, _, points in odds:
            worth, needed = self[name]
            total += worth * min(points, max(needed, OVERKILL * points))
        return total

    def promise(self, odds: Sequence[Odds]) -> None:
        for name, _, points in odds:
            if target := self._view.find(name):
                self._notes.promised[name] = target.strength, self._promised(target) + points

    def _promised(self, target: Contact) -> float:
        """The points that this turn's attacks have yet to land on a foe."""
        notes = self._notes
        strength, points = notes.promised.get(target.name, (target.strength, 0.0))
        notes.harm_is_instant |= strength != target.strength
        return 0.0 if notes.harm_is_instant else points


def best_attack(view: View, attacks: Sequence[Attack]) -> Order | None:
    """The attack that is worth most, if any does more good than harm."""
    targets = Targets(view)
    useful = [(worth, it) for it in attacks if (worth := targets.worth_of(it[1])) > 0]
    if not useful:
        return None
    top = max(worth for worth, _ in useful)
    _, (order, odds) = least(view, useful, lambda it: -it[0] / top, slack=0.01)
    targets.promise(odds)
    return order


def guess_at_target(view: View, me: Contact, name: str, in_reach: bool) -> list[Odds]:
    """The odds of an order that gives only a target, from the unit's weapons.

    Unless the order is known to be `in_reach`, one of those must bear.
    """
    if not (target := view.find(name)) or not is_foe(view.side, target):
        return []
    at, gap, points = me.at, dist(me.at, target.at), 0.0
    for it in weapons_against(view, me, target):
        if gap <= it.range and it.bears(at, me.heading, target.at):
            points += (it.points or 1.0) * (1 - gap / (2 * it.range or 1))
    if points and view.sea.blocks_fire(at, target.at, me.layer, target.layer):
        points = 0.0
    return [Odds(name, 1.0, points or TOKEN / (1 + gap))] if points or in_reach else []


def guess_along(view: View, me: Contact, path: Sequence[Point]) -> list[Odds]:
    """The odds of launching ordnance along a path: it should pass where a foe is going."""
    reach = dist(me.at, path[-1])
    others = foes_near(view, me) + view.near(me.at, reach, most=6)
    return [
        Odds(it.name, 1.0, 1.0)
        for it in dict.fromkeys(others)
        if it is not me and passes_within(path, it.expected_at(), it.length)
    ]
