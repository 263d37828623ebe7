"""A plain close-and-fire captain for boats: the yardstick for the tactician.

It heads for the nearest enemy, shoots everything that is in range, mends a broken gun and keeps
off the edges. It does not pick targets, weigh threats, board or repair its hull.

Load it with `--plugin benchmarks/plain_h2o.py`, and name `plain_h2o` as a side's captain.
"""

from math import dist

import tidewar as tw
from tidewar_h2o import H2O, ChooseActions, Elements, Guns, Ship, orders

CLOSE_ENOUGH = 8.0
"""Inches from the enemy at which it stops hurrying."""


def close_and_fire(view: tw.View, me: tw.Contact, offer: ChooseActions) -> list[tw.Order]:
    foe = view.nearest_enemy(me.at)
    if foe is None:
        return []
    if not offer.moved:
        runs = [run for run in range(1, int(offer.lengths) + 1) if has_room(view, me, 0, run)]
        ends = {run: dist(tw.ahead(me.at, me.heading, run * me.length), foe.at) for run in runs}
        run = min(runs, key=lambda run: max(CLOSE_ENOUGH, ends[run]), default=1)
        return [orders.Move(run), orders.Look()]

    options, gap = view.rules.options(H2O), dist(me.at, foe.at)
    seen = gap <= view.state(Elements).sight
    guns = sum(seen and gap <= gun.range and foe.layer in gun.layers for gun in offer.guns)
    turn, hands = course(view, me, foe), offer.hands
    mounts = view.read(me, Guns)
    answer: list[tw.Order] = []
    if guns and has_room(view, me, 0):
        answer.append(orders.Fire(foe.name))
        if gunners := min(hands, guns - 1):
            answer.append(orders.CrewGun(foe.name, gunners))
            hands -= gunners
    elif mounts and mounts.broken and has_room(view, me, 0):
        answer.append(orders.Repair(max(0, hands - 1), gun=True))
        hands = min(hands, 1)
    else:
        step = max(-options.turn_angle, min(options.turn_angle, turn))
        answer.append(orders.Turn(step))
        turn -= step

    spears = seen and gap * options.feet_per_inch <= options.speargun_range
    spears = spears and (isinstance(foe.type, Ship) or foe.kind != "vessel")
    if hands and abs(turn) > 45:
        if hands > 1 and not spears:
            answer.append(orders.Sail(min(3, hands - 1)))
        answer.append(orders.HardTurn(turn))
    if offer.boarders:
        answer.append(orders.Attack(me.name, None))
    return [*answer, orders.Attack(foe.name, None) if spears else orders.Shred(None)]


def course(view: tw.View, me: tw.Contact, foe: tw.Contact) -> float:
    """The turn towards the foe, or towards the middle if the edge is near."""
    turn = tw.turn_towards(me.at, me.heading, foe.at)
    if has_room(view, me, 0) and has_room(view, me, turn):
        return turn
    return tw.turn_towards(me.at, me.heading, (view.sea.width / 2, view.sea.height / 2))


def has_room(view: tw.View, me: tw.Contact, turn: float, run: float = 0) -> bool:
    """Whether there would still be water enough ahead to come about in."""
    bow = tw.ahead(me.at, me.heading + turn, (run + 2.5) * me.length)
    return view.sea.edges == "open" or not view.sea.edge_crossed(bow)


@tw.hookimpl
def tidewar_about() -> tw.About:
    return tw.About(requires=["h2o"])


@tw.hookimpl
def tidewar_captains() -> list[tw.Captain]:
    return [tw.Captain("plain_h2o", {ChooseActions: close_and_fire}, "Closes and fires")]
