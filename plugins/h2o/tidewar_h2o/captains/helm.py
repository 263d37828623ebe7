"""Where the tactician wants a boat to be: how far to run, and which way to point."""

from math import copysign, dist, hypot, inf

import tidewar as tw
from tidewar_h2o.captains.lookout import Foe
from tidewar_h2o.captains.pilotage import open_water, sea_room
from tidewar_h2o.captains.plan import Plan

CAUTION = 0.8
"""What damage risked weighs against damage dealt."""

STRANGER = 0.25
"""The share of a foreign weapon's rating that it is expected to land."""

ODDS_TO_CLOSE = 1.0
"""The ratio of punks at which closing to speargun range pays."""

STAND_OFF = 0.8
"""The share of cannon range at which to circle a stronger crew."""

STERN_CHASE = 10.0
"""Inches to keep behind a foe that fires forward only."""

ELBOW_ROOM = 9.0
"""Inches between friends, so that one blast does not catch two."""

BUNCHING = 3.0
"""The cost, in points, of ending nearer to a friend than that."""

PULL = 0.1
"""The cost, in points, of each inch still to go to its station."""

FINE_STEPS = 4
"""How finely to divide its Movement when it has a mark to round or a missile to dodge."""


def choose_goal(plan: Plan) -> tw.Point:
    """The point to make for: an objective's, or else the best station for the fight."""
    return plan.waypoint.at if plan.waypoint else _station(plan)


def choose_run(plan: Plan) -> tuple[float, tw.Point]:
    """The number of lengths that ends on the best water, and where that is."""
    most, length, mark, (x, y) = plan.offer.lengths, plan.length, plan.waypoint, plan.at
    if mark and mark.speed is not None and dist(plan.at, mark.at) <= most * length:
        most = max(1.0, min(most, mark.speed / length))
    clear = open_water(plan, most * length)
    east, north = tw.ahead((0, 0), plan.heading, 1)
    if most <= 1 or clear <= length:
        run = min(length, clear)
        return 1.0, (x + east * run, y + north * run)
    goal, friends = _next_mark(plan), _friends_at_risk(plan)
    steps = FINE_STEPS if mark or plan.hazards else 2
    best, best_score = (1.0, plan.at), -inf
    for step in range(steps + 1):
        lengths = 1 + (most - 1) * step / steps
        run = min(lengths * length, clear)
        end = x + east * run, y + north * run
        shot, score = _exchange(plan, end)
        score += _progress(plan, end, goal)
        if score + shot <= best_score:  # What follows can only lower it.
            continue
        score -= plan.peril(end) if plan.hazards else 0
        for friend in friends:
            if dist(end, friend) < ELBOW_ROOM:
                score -= BUNCHING
        if score + shot > best_score:
            score += _footing(plan, end, shot)
        if score > best_score:
            best, best_score = (lengths, end), score
        if run == clear:
            break
    return best


def wanted_turn(plan: Plan) -> float:
    """The turn that would point the boat at its goal, or clear of a hull that it is up against."""
    wanted = tw.turn_towards(plan.at, plan.heading, _next_mark(plan))
    return copysign(60, wanted) if plan.stopped and abs(wanted) < 60 else wanted


def _next_mark(plan: Plan) -> tw.Point:
    return plan.sea.way_round(plan.at, plan.goal, plan.me.layer) if plan.sea.scenery else plan.goal


def _station(plan: Plan) -> tw.Point:
    """Alongside a weaker crew, at cannon range from a stronger, and astern of a stranger."""
    at, sea = plan.at, plan.sea
    if not plan.foes:
        return sea.width / 2, sea.height / 2
    foe = max(plan.foes, key=lambda foe: foe.worth / (12.0 + dist(at, foe.at)) ** 2)
    gap = dist(at, foe.next_at)
    if foe.sparing or gap > plan.horizon or (foe.boat and _has_the_numbers(plan, foe)):
        return foe.next_at
    if foe.arc < 180 and not foe.boat:
        return sea.clamp(tw.ahead(foe.next_at, foe.heading, -STERN_CHASE), plan.length)
    # A point further round the circle on which its cannon reach and the foe's spearguns do not.
    radius = STAND_OFF * max(plan.gun_range, plan.spear_range)
    around = 45 if tw.turn_towards(at, plan.heading, foe.next_at) > 0 else -45
    return sea.clamp(tw.ahead(foe.next_at, tw.bearing(foe.next_at, at) + around, radius), 4)


def _has_the_numbers(plan: Plan, foe: Foe) -> bool:
    if plan.gun_range <= plan.spear_range:
        return True
    side = plan.me.side
    ours = sum([each.crew for each in plan.near if each.side == side and each.active])
    return ours >= ODDS_TO_CLOSE * sum([each.crew for each in plan.foes])


def _exchange(plan: Plan, end: tw.Point) -> tuple[float, float]:
    """What its cannon could do from a point; and its spearguns, less what it would suffer."""
    shot = spears = threat = 0.0
    for foe in plan.foes:
        gap = dist(end, foe.at)
        if gap <= plan.gun_range:
            shot = plan.shot * len(plan.guns)
        if gap <= plan.spear_range and (foe.crew or foe.soft):
            spears = max(spears, plan.spear * min(plan.hands, 3 * foe.crew or 2))
        if foe.sparing:
            threat += 2 * gap
        threat += _threat(plan, foe, end)
    return shot, spears - CAUTION * threat


def _threat(plan: Plan, foe: Foe, end: tw.Point) -> float:
    """The damage that a foe could do at a point after its next move."""
    if foe.boat:
        # It must go straight ahead before it can shoot.
        dx, dy, east, north = end[0] - foe.at[0], end[1] - foe.at[1], foe.east, foe.north
        run = min(max(dx * east + dy * north, foe.shortest_run), foe.longest_run)
        gap = hypot(dx - east * run, dy - north * run)
        spears = plan.spear * foe.crew if gap <= plan.spear_range + 0.1 else 0.0
        return spears + (foe.points if gap <= foe.range and gap <= plan.sight else 0.0)
    if foe.arc >= 180:
        return STRANGER * foe.points if dist(end, foe.at) <= foe.range + 10 else 0.0
    if dist(end, foe.next_at) > foe.range:
        return 0.0
    off = abs(tw.turn_towards(foe.next_at, foe.heading, end))
    share = 2.0 - off / (foe.arc + 15)
    return STRANGER * foe.points * min(max(share, 0.0), 1.0)


def _friends_at_risk(plan: Plan) -> list[tw.Point]:
    """Friends to keep clear of, if there is a foe whose weapons may have a blast."""
    if all(foe.boat or foe.soft for foe in plan.foes):
        return []
    me, side = plan.me, plan.me.side
    return [it.at for it in plan.near if it is not me and it.side == side and it.active]


def _progress(plan: Plan, end: tw.Point, goal: tw.Point) -> float:
    """Nearness to the goal. An objective's counts for more than any fight."""
    if plan.waypoint is None:
        return -PULL * dist(end, goal)
    return -5 * max(dist(end, goal), plan.waypoint.radius - 0.1) + dist(plan.at, end) / 100


def _footing(plan: Plan, end: tw.Point, shot: float) -> float:
    """The worth of its shot, if it will have the action to spare from staying on the table."""
    if sea_room(plan, end, plan.heading) >= 0:
        return shot
    turn = plan.options.turn_angle
    room = max(sea_room(plan, end, plan.heading + turn), sea_room(plan, end, plan.heading - turn))
    return -0.5 if room >= 0 else 100 * room - 1000
