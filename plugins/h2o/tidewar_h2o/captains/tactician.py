"""The `tactician`: choose the run, then the best use of each action, then jobs for the crew."""

from math import ceil, dist

import tidewar as tw
from tidewar.captains import peril
from tidewar_h2o import orders
from tidewar_h2o.captains.crew import boarding_chance, share_out_crew
from tidewar_h2o.captains.pilotage import end_of, is_safe, open_water, safe_turn, sea_room
from tidewar_h2o.captains.plan import Plan
from tidewar_h2o.captains.steering import choose_goal, choose_run, wanted_turn
from tidewar_h2o.rules.d20 import chance
from tidewar_h2o.rules.sailing import sail_bonus

ON_COURSE, WORTH_A_SHOT = 12.0, 40.0
"""Degrees off course that are worth an action; and, on the way to a waypoint, worth a shot."""

WORTH_A_TURN = 2.5
"""The points for which a repair is worth more than holding the right course."""

REPAIR_WORTH = 0.6
"""What a Ship Point restored weighs against one dealt: only damage ends a battle."""

BIG_HIT = 0.5
"""The share of a foe's damage in a turn that one of its hits is taken to be."""

PRIZE_SHOT = 3.0
"""What a point of damage to a prize weighs against any other."""

MEND_WORTH = 3.0
"""The shots that a mended gun is expected to fire."""

_MEND_HULL, _MEND_GUN = orders.Repair(), orders.Repair(gun=True)


def act_to_win(view: tw.View, me: tw.Contact, offer: orders.ChooseActions) -> list[tw.Order]:
    """Order as much as can be foreseen, and look again only after what cannot."""
    plan: Plan | None = view.scratch.get((Plan, me))
    if plan is None:
        plan = view.scratch[Plan, me] = Plan(view, me)
    plan.begin(offer)
    plan.goal = choose_goal(plan)
    foreseen, wanted = offer.moved or _run(plan), None
    while foreseen and plan.actions:
        plan.actions -= 1
        heading, wanted = plan.heading, wanted_turn(plan)
        foreseen = _take_action(plan, wanted)
        wanted = (wanted - plan.heading + heading + 180) % 360 - 180
    if foreseen:
        share_out_crew(plan, wanted)
    else:
        plan.orders.append(orders.Look())
    return plan.orders


def _run(plan: Plan) -> bool:
    """Make the first move. Returns False if it may reach a waypoint, and so bring on the next."""
    start, mark = plan.at, plan.waypoint
    lengths, plan.at = choose_run(plan)
    plan.orders.append(orders.Move(lengths))
    plan.actions -= 1
    if plan.sea.edges != "open" and plan.sea.edge_crossed(plan.at):
        plan.actions = plan.hands = 0  # It has left the battle.
        return True
    plan.speed = run = dist(start, plan.at)
    slowed = plan.slow_ground and plan.sea.effort((start, plan.at), plan.layer) > run + 0.1
    plan.stopped = (
        run < 0.9 * plan.length and not slowed and not any(foe.sparing for foe in plan.foes)
    )
    return mark is None or dist(start, mark.at) > run + mark.radius


def _take_action(plan: Plan, wanted: float) -> bool:
    """Spend one ship action. Returns whether the crew's orders can be given blind."""
    if not is_safe(plan):
        return _turn(plan, wanted)
    foe, racing = plan.gun_target(), plan.waypoint is not None
    if not foe and boarding_chance(plan):
        return _dodge(plan)  # A turn could open the gap, and a repair would take the hands.
    guns = plan.guns_on(foe, plan.at) if foe else []
    shots = plan.firepower(guns) * (PRIZE_SHOT if foe and foe.prize else 1)
    worth, repair = _best_repair(plan)
    if plan.hazards and _surge_escapes(plan, max(worth, shots, 1)) and plan.give(orders.Surge()):
        return False
    off_course = abs(wanted) > (WORTH_A_SHOT if foe else ON_COURSE)
    if off_course and (racing or (not foe and worth < WORTH_A_TURN)):
        return _turn(plan, wanted)
    if repair and worth > shots and not racing:
        plan.orders.append(repair)
        plan.hands -= repair.helpers
        return not plan.actions
    if foe:
        plan.orders.append(orders.Fire(foe.name, plan.aim(foe)))
        plan.fired = True
        for gun in guns if plan.options.extra_guns == "free" else guns[:1]:
            plan.guns.remove(gun)
        # The shot may finish a foe that later orders would be aimed at.
        return not (foe.fragile and (plan.guns or foe in plan.spear_targets()))
    return _use_spare_action(plan)


def _turn(plan: Plan, wanted: float) -> bool:
    """Turn; or try a trick, if no plain turn will keep the boat on the table."""
    options = plan.options
    degrees = safe_turn(plan, wanted, options.turn_angle)
    if not is_safe(plan, degrees):
        sharper = safe_turn(plan, wanted, options.trick_angle)
        needed = is_safe(plan, sharper) and not _survives_a_round(plan, degrees)
        if needed and plan.give(orders.TrickTurn(sharper)):
            return False
    if not degrees:
        return True
    for share in (1, 2 / 3, 1 / 3):  # A plugin that forbids the turn may allow a gentler one.
        if plan.give(orders.Turn(degrees * share)):
            plan.heading += degrees * share
            plan.stopped = False
            return True
    return not plan.give(orders.TrickTurn(safe_turn(plan, wanted, options.trick_angle)))


def _survives_a_round(plan: Plan, degrees: float) -> bool:
    return not plan.sea.edge_crossed(tw.ahead(plan.at, plan.heading + degrees, plan.length))


def _surge_escapes(plan: Plan, worth: float) -> bool:
    """Whether a surge is expected to avoid more damage from ordnance than `worth`."""
    here, options, rig = peril(plan.hazards, plan.at), plan.options, plan.rig
    if here <= worth:
        return False
    run = plan.length * options.trick_lengths
    end = end_of(plan, run)
    if (avoided := here - peril(plan.hazards, end)) <= worth:
        return False
    dc = options.trick_dc - sail_bonus(options, rig) + rig.nav_penalty + plan.elements.handling
    return (
        avoided * chance(dc, plan.type.agility + rig.shred) > worth
        and open_water(plan, run) >= run - 0.1
        and sea_room(plan, end, plan.heading) >= 0
    )


def _best_repair(plan: Plan) -> tuple[float, orders.Repair | None]:
    """The repair most worth trying, and its worth in points of damage."""
    hull, options = plan.hull, plan.options
    gain, gun = 0.0, False
    if (lost := hull.max_sp - hull.sp) and plan.may(_MEND_HULL):
        # At 0 SP every hit is a FUBAR, and a single Ship Point absorbs a whole hit.
        shield = 0.0
        if not hull.sp:
            shield = max([options.fubar_worth, *(foe.points * BIG_HIT for foe in plan.foes)])
        gain = REPAIR_WORTH * (min(lost, plan.repair_sp) + shield)
    if len(plan.offer.guns) < plan.type.weapons and plan.mounts.broken and plan.may(_MEND_GUN):
        gain, gun = max((gain, False), (MEND_WORTH * plan.firepower(plan.mounts.broken[:1]), True))
    if not gain:
        return 0.0, None
    needs, help_ = options.repair_dc - plan.rig.shred, options.repair_help
    helpers = 0
    if help_ and (gain * help_ / 20 > plan.spear or not plan.spear_targets()):
        useful = ceil((needs - plan.type.intelligence - 1) / help_)
        helpers = max(0, min(plan.hands - 1, useful))
        while helpers and not plan.may(orders.Repair(helpers, gun)):
            helpers -= 1
    odds = chance(needs - help_ * helpers, plan.type.intelligence)
    return gain * odds, orders.Repair(helpers, gun)


def _use_spare_action(plan: Plan) -> bool:
    """With nothing to shoot at or mend: hurry if the goal is far off, and otherwise dodge."""
    again = plan.options.movement == "per_action"
    run = plan.length * (plan.rig.movement if again else plan.options.trick_lengths)
    end = tw.ahead(plan.at, plan.heading, run)
    if plan.waypoint:
        hurry = dist(end, plan.waypoint.at) < dist(plan.at, plan.waypoint.at)
    else:
        hurry = bool(plan.foes) and all(
            dist(end, foe.at) > foe.range + foe.longest_run or not foe.boat for foe in plan.foes
        )
    hurry = hurry and peril(plan.hazards, end) <= peril(plan.hazards, plan.at)
    hurry = hurry and sea_room(plan, end, plan.heading) >= 0
    if hurry and plan.give(orders.Move() if again else orders.Surge()):
        return False
    return _dodge(plan)


def _dodge(plan: Plan) -> bool:
    """A dodge spoils only H2O's own attack rolls."""
    if any(foe.boat or foe.soft for foe in plan.foes):
        plan.give(orders.Dodge())
    return True
