"""Where the tactician wants a boat to be: how far to run, and which way to point."""

from math import asin, ceil, copysign, degrees, dist, hypot, inf, radians, sin
from operator import itemgetter

import tidewar as tw
from tidewar.captains import least, peril
from tidewar_h2o.captains.lookout import Foe
from tidewar_h2o.captains.pilotage import end_of, open_water, sea_room
from tidewar_h2o.captains.plan import Plan
from tidewar_h2o.components import Gun
from tidewar_h2o.orders import Move

CAUTION = 0.8
"""What damage risked weighs against damage dealt."""

STRANGER = 0.25
"""The share of a foreign weapon's rating that it is expected to land."""

DARING = 0.2
"""`CAUTION` for a boat that is after a prize."""

ODDS_TO_CLOSE = 1.0
"""The enemy's punks, for each of its side's, up to which closing to speargun range pays."""

STAND_OFF = 0.8
"""The share of a gun's range at which to circle."""

STERN_CHASE = 10.0
"""Inches to keep behind a foe that fires forward only."""

ELBOW_ROOM = 9.0
"""Inches between friends, so that one blast does not catch two."""

BUNCHING = 3.0
"""The cost, in points, of ending nearer to a friend than that."""

PULL = 0.1
"""The cost, in points, of each inch still to go to its station."""

OFF_ARC = 0.05
"""The cost, in points, of each degree that it must turn to bring its best gun to bear."""

FINE_STEPS = 4
"""How finely to divide its Movement for a mark. In a fight, whole lengths do as well."""

_DEAD_AHEAD = 0.5
"""Degrees within which port and starboard are as good, so that dice must choose."""


def choose_goal(plan: Plan) -> tw.Point:
    """The point to make for: an objective's, or else the best station for the fight."""
    return plan.waypoint.at if plan.waypoint else _station(plan)


def choose_run(plan: Plan) -> tuple[float, tw.Point]:
    """The number of lengths that ends on the best water, and where that is."""
    most, length, mark = plan.offer.lengths, plan.length, plan.waypoint
    if mark and mark.speed is not None and dist(plan.at, mark.at) <= most * length:
        most = max(1.0, min(most, mark.speed / length))
    clear = open_water(plan, most * length)
    if most <= 1 or clear <= length:
        return 1.0, end_of(plan, min(length, clear))
    goal, friends = _next_mark(plan), _friends_at_risk(plan)
    steps = FINE_STEPS if mark else min(FINE_STEPS, ceil(most - 1))
    runs = []
    for step in range(steps + 1):
        lengths = 1 + (most - 1) * step / steps
        blocked = lengths * length >= clear
        end = end_of(plan, clear if blocked else lengths * length)
        shot, score = _exchange(plan, end)
        runs.append((score + shot + _progress(plan, end, goal), lengths, shot, end))
        if blocked:
            break
    # Risks are slow to weigh and can only lower a score, so the most promising runs come first.
    best, best_score = None, -inf
    for score, lengths, shot, end in sorted(runs, key=itemgetter(0), reverse=True):
        if score <= best_score:
            break
        score -= peril(plan.hazards, end) if plan.hazards else 0
        for friend in friends:
            if dist(end, friend) < ELBOW_ROOM:
                score -= BUNCHING
        if score > best_score:
            score += _shot_or_turn(plan, end, shot) - shot
        if score > best_score and (not plan.view.restricted or plan.may(Move(lengths))):
            best, best_score = (lengths, end), score
    return best or (1.0, end_of(plan, length))


def wanted_turn(plan: Plan) -> float:
    """The turn that would point the boat at its goal, or clear of a hull that it is up against."""
    wanted = _turn_to_bear(plan, plan.at) if plan.has_arcs else None
    if wanted is None:
        wanted = tw.turn_towards(plan.at, plan.heading, _next_mark(plan))
    if not _DEAD_AHEAD < abs(wanted) < 180 - _DEAD_AHEAD:
        wanted = copysign(max(abs(wanted), 0.01), plan.view.dice.pick((-1, 1)))
    return copysign(60, wanted) if plan.stopped and abs(wanted) < 60 else wanted


def _turn_to_bear(plan: Plan, at: tw.Point) -> float | None:
    """With its foe in range of a best gun that does not fire all round, the turn that lays it."""
    foe, guns = plan.quarry, plan.offer.guns
    if not (
        foe
        and guns
        and guns[0].arc < 180
        and dist(at, foe.at) <= guns[0].range
        and plan.sees(at, foe)
    ):
        return None
    # With no action left it must go a length before it fires, which draws the foe aft.
    stride = 0 if plan.actions else plan.length / max(plan.length, dist(at, foe.next_at))
    leads = [off - degrees(asin(stride * sin(radians(off)))) for off in guns[0].bearings]
    turns = [tw.turn_towards(at, plan.heading + lead, foe.next_at) for lead in leads]
    return least(plan.view, turns, abs, _DEAD_AHEAD)


def _next_mark(plan: Plan) -> tw.Point:
    return plan.sea.way_round(plan.at, plan.goal, plan.layer) if plan.sea.scenery else plan.goal


def _station(plan: Plan) -> tw.Point:
    """At the range where it has the best of the exchange, or astern of a stranger."""
    at, sea = plan.at, plan.sea
    if not plan.foes:
        return sea.width / 2, sea.height / 2
    foe = plan.quarry = plan.best(plan.foes, 12, 2)
    if foe.sparing or dist(at, foe.next_at) > plan.horizon or not plan.sees(at, foe):
        return foe.next_at
    radius = STAND_OFF * _best_range(plan, foe)
    if foe.arc < 180 and not foe.boat and radius <= foe.range:
        station = sea.clamp(tw.ahead(foe.next_at, foe.heading, -STERN_CHASE), plan.length)
    elif radius <= plan.spear_range:
        return foe.next_at
    else:  # A point further round the circle, the way that it is already going.
        off = tw.turn_towards(at, plan.heading, foe.next_at)
        around = copysign(45, off if abs(off) > _DEAD_AHEAD else plan.view.dice.pick((-1, 1)))
        station = sea.clamp(tw.ahead(foe.next_at, tw.bearing(foe.next_at, at) + around, radius), 4)
    return station if plan.sees(station, foe) else foe.next_at


def _best_range(plan: Plan, foe: Foe) -> float:
    """Of its weapons' ranges, the one at which it deals most beyond what it takes."""
    guns = () if ("Fire", foe.name) in plan.barred else plan.guns or plan.mounts.broken
    ranges = {min(gun.range, plan.sight) for gun in guns}
    if not ranges or (foe.boat and ("Attack", foe.name) not in plan.barred):
        ranges.add(plan.spear_range)
    if len(ranges) == 1:
        return ranges.pop()
    ours, theirs = plan.punks_about(), sum([each.crew for each in plan.foes])
    spears = plan.spear * plan.hands * (ODDS_TO_CLOSE - theirs / max(1, ours))

    def balance(reach: float) -> float:
        dealt = plan.firepower([gun for gun in guns if gun.range >= reach])
        taken = sum([it.points for it in plan.foes if it.range >= STAND_OFF * reach])
        return dealt - CAUTION * taken + (spears if reach <= plan.spear_range else 0)

    return max(sorted(ranges), key=balance)


def _exchange(plan: Plan, end: tw.Point) -> tuple[float, float]:
    """What its cannon could do from a point; and its spearguns, less what it would suffer."""
    spears = threat = 0.0
    guns: list[Gun] = []
    hunting = plan.quarry is not None and plan.quarry.prize
    for foe in plan.foes:
        gap = dist(end, foe.at)
        if guns != plan.guns and (foe.prize or not hunting):
            bearing = plan.guns_on(foe, end)
            guns = max(guns, bearing, key=len) if guns else bearing
        if gap <= plan.spear_range and (foe.crew or foe.soft) and plan.sees(end, foe):
            spears = max(spears, plan.spear * min(plan.hands, 3 * foe.crew or 2))
        if foe.sparing:
            threat += 2 * gap
        threat += _threat(plan, foe, end)
    return plan.firepower(guns) if guns else 0.0, spears - (DARING if hunting else CAUTION) * threat


def _threat(plan: Plan, foe: Foe, end: tw.Point) -> float:
    """The damage that a foe could do at a point after its next move."""
    if foe.boat:
        # It must go straight ahead before it can shoot.
        dx, dy, east, north = end[0] - foe.at[0], end[1] - foe.at[1], foe.east, foe.north
        run = dx * east + dy * north
        if not foe.shortest_run < run < foe.longest_run:
            run = foe.shortest_run if run <= foe.shortest_run else foe.longest_run
        gap = hypot(dx - east * run, dy - north * run)
        spears = plan.spear * foe.crew if gap <= plan.spear_range + 0.1 else 0.0
        return spears + (foe.points if gap <= foe.range and gap <= plan.sight else 0.0)
    if foe.arc >= 180:
        return STRANGER * foe.points if dist(end, foe.at) <= foe.range + 10 else 0.0
    if dist(end, foe.next_at) > foe.range:
        return 0.0
    share = 2.0 - abs(tw.turn_towards(foe.next_at, foe.heading, end)) / (foe.arc + 15)
    return STRANGER * foe.points * (share if share < 1 else 1.0) if share > 0 else 0.0


def _friends_at_risk(plan: Plan) -> list[tw.Point]:
    """Friends to keep clear of, if there is a foe whose weapons may have a blast."""
    for foe in plan.foes if plan.friends else ():
        if not (foe.boat or foe.soft):
            return [it.at for it in plan.friends]
    return []


def _progress(plan: Plan, end: tw.Point, goal: tw.Point) -> float:
    """Nearness to the goal. An objective's counts for more than any fight."""
    if plan.waypoint is None:
        off_arc = plan.has_arcs and _turn_to_bear(plan, end)
        return -PULL * dist(end, goal) - (OFF_ARC * abs(off_arc) if off_arc else 0)
    return -5 * max(dist(end, goal), plan.waypoint.radius - 0.1) + dist(plan.at, end) / 100


def _shot_or_turn(plan: Plan, end: tw.Point, shot: float) -> float:
    """The worth of its shot from a point, or a cost if it must turn there to stay on the table."""
    if sea_room(plan, end, plan.heading) >= 0:
        return shot
    turn = plan.options.turn_angle
    room = max(sea_room(plan, end, plan.heading + turn), sea_room(plan, end, plan.heading - turn))
    return -0.5 if room >= 0 else 100 * room - 1000
