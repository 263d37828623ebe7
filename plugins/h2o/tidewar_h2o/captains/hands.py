"""How the tactician shares out a crew among guns, helm, boarding, spearguns and sail."""

from math import dist

import tidewar as tw
from tidewar_h2o import orders
from tidewar_h2o.captains.helm import wanted_turn
from tidewar_h2o.captains.lookout import Foe
from tidewar_h2o.captains.pilotage import is_safe, open_water, safe_turn, sea_room
from tidewar_h2o.captains.plan import Plan
from tidewar_h2o.hulls import alongside
from tidewar_h2o.sailing import wind_at_back

WORTH_A_HARD_TURN = 20.0
WORTH_A_SPEAR = 60.0
"""Degrees off course at which a punk is better at the helm than idle, or than shooting."""

_NO_ROLL = frozenset({orders.Move, orders.Turn, orders.Sail})


def share_out_crew(plan: Plan, wanted: float | None) -> None:
    """Give every punk a job. `wanted` is the turn still wanted, if that is already known."""
    if plan.offer.away:
        _lead_boarders(plan)
    if not plan.hands:
        return
    wanted = wanted_turn(plan) if wanted is None else wanted
    targets = plan.spear_targets()
    busy = bool(targets or plan.offer.boarders)
    if not busy and _should_dash(plan, wanted):
        plan.orders.append(orders.Dash())
        return
    adrift = not is_safe(plan)
    if adrift:
        _put_helm_over(plan, wanted, with_sail=True)
    _man_guns(plan, busy)
    boarded = _board(plan)
    if not (adrift or boarded) and abs(wanted) > (WORTH_A_SPEAR if busy else WORTH_A_HARD_TURN):
        _put_helm_over(plan, wanted, with_sail=not busy)
    if busy:
        _fight(plan, targets)
    else:
        _prepare(plan)


def _lead_boarders(plan: Plan) -> None:
    """Boarders fight on while there are defenders, and then come home if they can."""
    gap, homeward = plan.options.boarding_gap / plan.options.feet_per_inch, False
    for name in dict.fromkeys(plan.offer.away):
        host = plan.view.find(name)
        if host and host.active:
            plan.orders.append(orders.Attack(name, plan.offer.away.count(name)))
        elif host and alongside(plan, host, gap):
            homeward = True
    if homeward:
        plan.orders.append(orders.Return(None))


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


def _put_helm_over(plan: Plan, wanted: float, *, with_sail: bool) -> None:
    if plan.offer.hard_turned or not plan.hands:
        return
    degrees = safe_turn(plan, wanted, 180)
    if abs(degrees) < 5:
        return
    if with_sail and plan.rig.on_sail < _full_sail(plan):
        _assign(plan, orders.Sail, min(plan.hands - 1, _full_sail(plan)))
    plan.orders.append(orders.HardTurn(degrees))
    plan.hands -= 1


def _man_guns(plan: Plan, busy: bool) -> None:
    if not (plan.fired and plan.guns and plan.options.extra_guns == "crewed"):
        return
    if foe := plan.gun_target():
        gunners = min(plan.hands, plan.guns_on(foe))
        spare = 0 if busy else plan.hands - gunners - _full_sail(plan) - 1
        _assign(plan, orders.Shred, min(spare, plan.full_shred))
        if gunners:
            plan.orders.append(orders.CrewGun(foe.name, gunners))
            plan.hands -= gunners


def _board(plan: Plan) -> bool:
    """Board a ship alongside with the numbers to take it. Boarders cannot be outrun."""
    gap = plan.options.boarding_gap / plan.options.feet_per_inch
    for foe in plan.foes:
        party = foe.crew + 1
        enough = plan.hands > (party if foe.sparing else 2 * foe.crew)
        if not (foe.boat and enough) or foe.name in plan.offer.away:
            continue
        if foe.layer == plan.me.layer and alongside(plan, foe.contact, gap):
            if dist(plan.at, foe.at) > plan.sight:
                continue
            plan.orders.append(orders.Board(foe.name, party))
            plan.hands -= party
            return True
    return False


def _fight(plan: Plan, targets: list[Foe]) -> None:
    """All hands attack, and go on to the next foe if they are likely to have any to spare."""
    hands = plan.hands
    if plan.offer.boarders and hands:
        plan.orders.append(orders.Attack(plan.me.name, None))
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
    sail_first = plan.waypoint is not None
    if not sail_first:
        _assign(plan, orders.Shred, min(plan.hands, shredding))
    if not sailing:
        _assign(plan, orders.Sail, min(plan.hands, _full_sail(plan)))
    if sail_first:
        _assign(plan, orders.Shred, min(plan.hands, shredding))


def _assign(plan: Plan, job: type[orders.Sail | orders.Shred], punks: int) -> None:
    if punks > 0:
        plan.orders.append(job(punks))
        plan.hands -= punks


def _full_sail(plan: Plan) -> int:
    return 0 if plan.rig.sail_damaged else plan.full_sail
