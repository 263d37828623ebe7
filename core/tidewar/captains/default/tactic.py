"""Sorts the orders on offer into hinted ones, attacks and moves, and gives the best of them."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass, field
from math import inf

from tidewar.captains.default import gunnery
from tidewar.captains.default.agility import Manoeuvre
from tidewar.captains.default.grid import OrderGrid
from tidewar.captains.default.gunnery import Attack
from tidewar.captains.default.helm import Helmsman
from tidewar.captains.default.notes import Notes
from tidewar.captains.ties import least
from tidewar.engine.control import battle_of
from tidewar.engine.decisions.fields import order_fields, target_of, unit_fields
from tidewar.engine.decisions.fog import known_to
from tidewar.engine.decisions.orderbook import OrderRule
from tidewar.engine.decisions.orders import AskAgain, Decision, Order
from tidewar.engine.decisions.previews import Preview
from tidewar.engine.decisions.views import Contact, View

MOST_REPEATS = 8
"""How often one weapon is fired in a decision, if its rule sets no limit."""

MANY, FEW = 12, 4
"""So many moves on offer are searched, if the search has so few to start from at least."""


@dataclass(slots=True)
class _Options:
    hinted: list[tuple[float, Order]] = field(default_factory=list)
    attacks: list[Attack] = field(default_factory=list)
    moves: list[Manoeuvre] = field(default_factory=list)


def by_default(view: View, me: Contact, decision: Decision) -> list[Order]:
    """Give the best order on offer, and ask again if there may be another worth giving."""
    with known_to(battle_of(view), view.side):  # Once, and not for each thing the view is asked.
        return _best_on_offer(view, me, decision)


def _best_on_offer(view: View, me: Contact, decision: Decision) -> list[Order]:
    given, kinds, notes = view.given(me), view.rules.orders.answering(decision), Notes.of(view)
    offers = notes.attacks.pop(me.name, None)
    if not (given and offers):
        offers = view.offers(me)
    if not given:
        notes.scores.pop(me.name, None)
        if any(unit_fields(it.kind) for it in kinds):
            notes.note_who_moved(view, me)
            offers = _not_at_friends(view, offers)
        elif len(kinds) == 1 and (move := _search(view, me, kinds[0], offers)):
            return [move]
    if not offers:
        return []
    options = _sort(view, me, offers, given)
    order = _first(view, options.hinted)
    if not order and options.moves and view.waypoint(me):
        order = _steer(view, me, options.moves)
    if not order and options.attacks:
        order = gunnery.best_attack(view, options.attacks)
        if order and len(kinds) == 1 and not options.moves:
            left = notes.attacks[me.name] = _left_after(view, options.attacks, [*given, order])
            return [order, AskAgain()] if left else [order]
    if not order and options.moves:
        order = _steer(view, me, options.moves)
    if not order:
        return []
    return [order] if len(kinds) == 1 and kinds[0].once else [order, AskAgain()]


def hinted(view: View, me: Contact, kinds: Collection[type]) -> Order | None:
    """The order of these kinds that its own hint rates highest, if any is worth giving."""
    offers = [it for it in view.offers(me) if type(it) in kinds]
    return _first(view, _sort(view, me, offers, view.given(me), by_hint=True).hinted)


def _not_at_friends(view: View, offers: Sequence[Order]) -> list[Order]:
    """Only a hint is a reason to aim an order at a friend, so the rest need no checking."""
    targets, rules = list(map(target_of, offers)), view.rules.orders
    ours = {it for it in set(targets) if it and (unit := view.find(it)) and unit.side == view.side}
    pairs = zip(offers, targets, strict=True)
    return [it for it, target in pairs if target not in ours or rules[type(it)].worth_giving]


def _first(view: View, rated: Sequence[tuple[float, Order]]) -> Order | None:
    return least(view, rated, lambda it: -it[0])[1] if rated else None


def _sort(
    view: View, me: Contact, offers: list[Order], given: Sequence[Order] = (), by_hint: bool = False
) -> _Options:
    options, rules = _Options(), view.rules.orders
    for order, preview in view.previews(me, view.choices(me, offers)):
        rule = rules[type(order)]
        if given and _is_spent(order, preview, given, rule.stated):
            continue
        hint = rule.worth_giving(order, view, me) if rule.worth_giving else None
        if rule.worth_giving and not (hint and hint > 0):
            continue
        if hint and (by_hint or not (preview and (preview.odds or preview.is_move))):
            options.hinted.append((hint, order))
        elif preview and preview.is_move:
            options.moves.append(Manoeuvre.of(view.sea, me, order, preview))
        elif preview and preview.odds:
            options.attacks.append((order, preview.odds))
        elif target := target_of(order):
            sure = rule.check is not None or not _can_steer(view, me)
            options.attacks.append((order, gunnery.guess_at_target(view, me, target, sure)))
        elif preview and preview.path:
            options.attacks.append((order, gunnery.guess_along(view, me, preview.path)))
    return options


def _is_spent(order: Order, preview: Preview | None, given: Sequence[Order], stated: bool) -> bool:
    """Whether enough has been given of an order that its rule would allow again.

    Many a rule leaves "once a turn" to the system that asks. So only an attack that gives its
    odds is repeated, and an order with no rule at all is given once, whatever its fields.
    """
    kind = type(order)
    if not (alike := [it for it in given if type(it) is kind]):
        return False
    if not stated or (preview and preview.is_move):
        return True
    mount = [it.name for it in order_fields(kind) if it.name not in unit_fields(kind)]
    uses = sum(all(getattr(it, name) == getattr(order, name) for name in mount) for it in alike)
    return uses >= (MOST_REPEATS if preview and preview.odds else 1)


def _can_steer(view: View, me: Contact) -> bool:
    """If not, an order with a target may be the unit's only way to close with it."""
    return any(it.preview for it in view.rules.orders.open_to(me.type))


def _left_after(view: View, attacks: Sequence[Attack], given: Sequence[Order]) -> list[Order]:
    """The attacks that may still be made, so that the next answer need not list them all again."""
    if (rule := view.rules.orders[type(given[-1])]).once:
        return []
    aimed = [order for order, odds in attacks if odds]
    if rule.preview:
        return aimed
    return [it for it in aimed if not _is_spent(it, None, given, rule.stated)]


def _steer(view: View, me: Contact, moves: Sequence[Manoeuvre]) -> Order | None:
    """The best move. A second move, or the only one on offer, must be better than none."""
    helm, scores = Helmsman(view, me, moves), Notes.of(view).scores
    if me.name in scores or len(moves) == 1:
        helm.weigh([Manoeuvre(None, (me.at,), me.heading, me.speed, 0.0)])
        helm.score = max(helm.score, scores.get(me.name, -inf))
    if helm.weigh(moves):
        scores[me.name] = helm.score
    return helm.choice


def _search(view: View, me: Contact, rule: OrderRule, offers: Sequence[Order]) -> Order | None:
    """The best of many moves in open water, found from a few by steps that each improve on it."""
    if len(offers) < MANY or not rule.preview or rule.worth_giving or view.sea.scenery:
        return None
    if any(it.base not in (int, float, str, bool) for it in order_fields(rule.kind)):
        return None
    grid = OrderGrid(offers)
    moves = _sort(view, me, grid.outline()).moves
    if len(moves) < FEW or any(it.odds for it in moves):
        return None
    helm = Helmsman(view, me, moves)
    while helm.weigh(moves):
        moves = _sort(view, me, grid.around(helm.choice)).moves
    if helm.risk:
        helm.weigh(_sort(view, me, grid.rest()).moves)
    return helm.choice
