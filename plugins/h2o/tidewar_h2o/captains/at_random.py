"""The `random` captain: any legal action, and any legal job for the crew."""

from math import dist

import tidewar as tw
from tidewar import captains
from tidewar.space import alongside
from tidewar_h2o import orders
from tidewar_h2o.components import Elements, Guns, Hull
from tidewar_h2o.options import H2O
from tidewar_h2o.types import Ship


def act_at_random(view: tw.View, me: tw.Contact, offer: orders.ChooseActions) -> list[tw.Order]:
    """Give one order at a time, so that each is legal when it is given."""
    dice = view.dice
    if not offer.moved:
        return [orders.Move(dice.d(int(offer.lengths))), orders.Look()]
    options, sight = view.rules.options(H2O), view.state(Elements).sight
    spears = options.speargun_range / options.feet_per_inch
    reach = min(sight, max([spears, *(gun.range for gun in offer.guns)]))
    foes = captains.foes(view, view.near(me.at, reach))
    in_range = [
        foe.name
        for foe in foes
        if any(foe.layer in gun.layers and dist(me.at, foe.at) <= gun.range for gun in offer.guns)
    ]
    if offer.actions:
        return [dice.pick(_ship_actions(view, me, offer, in_range)), orders.Look()]
    jobs: list[tw.Order] = [orders.Attack(host) for host in offer.away if _defended(view, host)]
    if offer.hands:
        punks = dice.d(offer.hands)
        jobs += [orders.Sail(punks), orders.Shred(punks)]
        if not offer.hard_turned:
            jobs.append(orders.HardTurn(round(dice.between(-180, 180))))
        if offer.fired and in_range and options.extra_guns == "crewed":
            jobs.append(orders.CrewGun(dice.pick(in_range)))
        if offer.boarders:
            jobs.append(orders.Attack(me.name, punks))
        jobs += _raids(me, foes, punks, options)
    return [dice.pick(jobs), orders.Look()] if jobs else []


def _ship_actions(
    view: tw.View, me: tw.Contact, offer: orders.ChooseActions, in_range: list[str]
) -> list[tw.Order]:
    dice, options = view.dice, view.rules.options(H2O)
    swing = round(dice.between(-1, 1), 2)
    tricks = orders.TrickTurn(swing * options.trick_angle), orders.Surge(), orders.Dodge()
    actions: list[tw.Order] = [orders.Turn(swing * options.turn_angle), dice.pick(tricks)]
    if offer.lengths >= 1:
        actions.append(orders.Move(dice.d(int(offer.lengths))))
    if in_range:
        actions.append(orders.Fire(dice.pick(in_range)))
    hull, guns = view.read(me, Hull), view.read(me, Guns)
    helpers = dice.d(max(1, offer.hands)) - 1
    if hull and hull.sp < hull.max_sp:
        actions.append(orders.Repair(helpers))
    if guns and guns.broken:
        actions.append(orders.Repair(helpers, gun=True))
    return actions


def _raids(me: tw.Contact, foes: list[tw.Contact], punks: int, options: H2O) -> list[tw.Order]:
    jobs: list[tw.Order] = []
    for foe in foes:
        boat, feet = isinstance(foe.type, Ship), dist(me.at, foe.at) * options.feet_per_inch
        reached = feet <= options.speargun_range and foe.layer in options.speargun_layers
        if reached and (boat or foe.kind != "vessel"):
            jobs.append(orders.Attack(foe.name, punks))
        gap = options.boarding_gap / options.feet_per_inch
        if boat and punks < me.crew and foe.layer == me.layer and alongside(me, foe, gap):
            jobs.append(orders.Board(foe.name, punks))
    return jobs


def _defended(view: tw.View, name: str) -> bool:
    host = view.find(name)
    return bool(host and host.active)
