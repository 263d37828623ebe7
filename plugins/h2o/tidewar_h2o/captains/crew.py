"""How the tactician shares out a crew among guns, hard turns, boarding, spearguns and sail."""

from collections.abc import Callable
from math import copysign, dist

import tidewar as tw
from tidewar.space import alongside
from tidewar_h2o import orders
from tidewar_h2o.captains.lookout import Foe
from tidewar_h2o.captains.pilotage import is_roomy, is_safe, open_water, safe_turn, sea_room
from tidewar_h2o.captains.plan import Plan
from tidewar_h2o.captains.steering import wanted_turn
from tidewar_h2o.rules.sailing import wind_at_back

WORTH_A_HARD_TURN = 27.0
"""Degrees off course at which a punk tries a hard turn."""

_NO_ROLL = frozenset({orders.Move, orders.Turn, orders.Sail})


def share_out_crew(plan: Plan, wanted: float | None) -> None:
    """Give every punk a job. `wanted` is the turn still wanted, if that is already known."""
    if plan.offer.away and _lead_boarders(plan) and plan.hands:
        plan.orders.append(orders.Look())
        return
    if not plan.hands:
        return
    wanted = wanted_turn(plan) if wanted is None else wanted
    targets = plan.spear_targets()
    busy = bool(targets or plan.offer.boarders)
    if not busy and _should_dash(plan, wanted) and plan.give(orders.Dash()):
        return
    in_danger = not is_safe(plan)
    if in_danger:
        _try_hard_turn(plan, wanted)
    shot_at = _man_guns(plan, busy)
    if shot_at and shot_at.fragile and shot_at in targets and plan.hands:
        plan.orders.append(orders.Look())
        return
    if not in_danger:
        if prize := boarding_chance(plan):
            _board(plan, prize)
        elif _worth_a_hard_turn(plan, wanted, busy):
            _try_hard_turn(plan, wanted)
    if busy:
        _fight(plan, targets)
    else:
        _prepare(plan)


def boarding_chance(plan: Plan) -> Foe | None:
    """A ship alongside that there are the numbers to take. Boarders cannot be outrun."""
    for foe in plan.foes:
        if not foe.boat or plan.hands < 2:
            continue
        if foe.sparing:  # It must be boarded, so every boat's punks count.
            enough = plan.punks_about() > foe.crew
        else:
            enough = plan.hands > 2 * foe.crew and foe.name not in plan.boarded
        if (
            enough
            and foe.layer == plan.layer
            and dist(plan.at, foe.at) < plan.sight
            and plan.sees(plan.at, foe)
            and alongside(plan, foe.contact, plan.boarding_gap)
            and plan.may(orders.Board(foe.name, _party(plan, foe)))
        ):
            return foe
    return None


def _lead_boarders(plan: Plan) -> bool:
    """Boarders fight while there are defenders, then come home. Returns whether any fight."""
    fighting = homeward = False
    for name in dict.fromkeys(plan.offer.away):
        host = plan.view.find(name)
        if host and host.active:
            fighting |= plan.give(orders.Attack(name, plan.offer.away.count(name)))
        elif host and alongside(plan, host, plan.boarding_gap):
            homeward = True
    if homeward:
        plan.give(orders.Return(None))
    return fighting


def _should_dash(plan: Plan, wanted: float) -> bool:
    """The extra move is spent on a long, straight run: to a waypoint, or to a far-off foe."""
    rig = plan.rig
    if abs(wanted) > 25 or not wind_at_back(plan.options, plan.elements, rig, plan.heading):
        return False
    if rig.dashed or plan.hands < plan.me.crew:
        return False
    run = rig.movement * plan.length
    end = tw.ahead(plan.at, plan.heading, run)
    if plan.waypoint:
        far = dist(plan.at, plan.waypoint.at) > run
    else:
        far = bool(plan.foes) and all(dist(end, foe.at) > 1.5 * plan.horizon for foe in plan.foes)
    return far and sea_room(plan, end, plan.heading) >= 0 and open_water(plan, run) > run - 1


def _worth_a_hard_turn(plan: Plan, wanted: float, busy: bool) -> bool:
    """Off course for a waypoint, yes. In a fight, only if no punk has anyone to attack."""
    off_course = abs(wanted) > WORTH_A_HARD_TURN
    return off_course if plan.waypoint else not busy and (off_course or not is_roomy(plan))


def _try_hard_turn(plan: Plan, wanted: float) -> None:
    if plan.offer.hard_turned or not plan.hands:
        return
    degrees, plain = safe_turn(plan, wanted, 180), plan.options.turn_angle
    if abs(degrees) <= plain:  # Too little for a hard turn, so overshoot if that is nearer.
        if (
            abs(degrees) < 0.6 * plain
            or plain >= 179
            or not is_safe(plan, copysign(plain + 1, degrees))
        ):
            return
        degrees = copysign(plain + 1, degrees)
    if not plan.may(orders.HardTurn(degrees)):
        return
    if plan.rig.on_sail < _full_sail(plan):
        _assign(plan, orders.Sail, min(plan.hands - 1, _full_sail(plan)))
    plan.orders.append(orders.HardTurn(degrees))
    plan.hands -= 1


def _man_guns(plan: Plan, busy: bool) -> Foe | None:
    """Fire the further mounts, and say at whom."""
    if not (plan.fired and plan.guns and plan.hands and plan.options.extra_guns == "crewed"):
        return None
    if foe := plan.gun_target():
        gunners = min(plan.hands, len(plan.guns_on(foe, plan.at)))
        spare = 0 if busy else plan.hands - gunners - _full_sail(plan) - 1
        _assign(plan, orders.Shred, min(spare, plan.full_shred))
        if plan.give(orders.CrewGun(foe.name, gunners, plan.aim(foe))):
            plan.hands -= gunners
    return foe


def _party(plan: Plan, foe: Foe) -> int:
    """How many punks to send aboard, leaving a guard at home."""
    guard = max(1, plan.hands // 4) if foe.crew else 1
    return min(plan.hands - guard, (2 if foe.sparing else 1) * foe.crew + 1)


def _board(plan: Plan, foe: Foe) -> None:
    party = _party(plan, foe)
    plan.orders.append(orders.Board(foe.name, party))
    plan.hands -= party
    plan.boarded.add(foe.name)


def _fight(plan: Plan, targets: list[Foe]) -> None:
    """All hands attack, and go on to the next foe if they are likely to have any to spare."""
    hands = plan.hands
    if plan.offer.boarders and hands and plan.give(orders.Attack(plan.me.name, None)):
        hands -= 2 * plan.offer.boarders
    for foe in targets:
        if hands > 0:
            plan.orders.append(orders.Attack(foe.name, None))
            hands -= foe.crew or hands


def _prepare(plan: Plan) -> None:
    """Idle hands Shred for the next shot, or work the sail for the next turn or trick."""
    sailing = orders.Sail in map(type, plan.orders)
    # A bonus that no roll has used is still waiting.
    rolled = not _NO_ROLL.issuperset(map(type, plan.orders))
    shredding = plan.full_shred if rolled or plan.rig.shred < plan.options.shred_most else 0
    jobs = [(orders.Shred, shredding), (orders.Sail, 0 if sailing else _full_sail(plan))]
    for job, punks in reversed(jobs) if plan.waypoint else jobs:
        _assign(plan, job, punks)


def _assign(plan: Plan, job: Callable[[int], tw.Order], punks: int) -> None:
    """Give a job to so many punks, or to as many as are left."""
    if (punks := punks if punks < plan.hands else plan.hands) > 0 and plan.give(job(punks)):
        plan.hands -= punks


def _full_sail(plan: Plan) -> int:
    return 0 if plan.rig.sail_damaged else plan.full_sail
