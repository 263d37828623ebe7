"""Sorts the orders on offer into hinted ones, attacks and moves, and gives the best of them."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass, field

from tidewar.captains.default import gunnery
from tidewar.captains.default.gunnery import Attack
from tidewar.captains.default.handling import Move
from tidewar.captains.default.helm import Helm
from tidewar.captains.default.notes import Notes
from tidewar.captains.perception import quarry, rating
from tidewar.captains.ties import least
from tidewar.engine.decisions.fields import order_fields, target_of, unit_fields
from tidewar.engine.decisions.orders import AskAgain, Decision, Order
from tidewar.engine.decisions.previews import Odds, Preview
from tidewar.engine.decisions.views import Contact, View

MOST_REPEATS = 8
"""How often one weapon is fired in a decision, if its rule sets no limit."""


@dataclass(slots=True)
class _Options:
    hinted: list[tuple[float, Order]] = field(default_factory=list)
    attacks: list[Attack] = field(default_factory=list)
    moves: list[Move] = field(default_factory=list)
    rams: dict[int, Sequence[Odds]] = field(default_factory=dict)
    """The odds of each move that is an attack too, by its place in `moves`."""


def by_default(view: View, me: Contact, decision: Decision) -> list[Order]:
    """Give the best order on offer, and ask again if there may be another worth giving."""
    given, choices = view.given(me), view.choices(me)
    options, kinds = _sort(view, me, choices, given), view.rules.orders.answering(decision)
    if options.attacks or (not given and any(unit_fields(it.kind) for it in kinds)):
        Notes.of(view).note_who_moved(view, me)
    order = _first(view, options.hinted)
    if not order and options.moves and view.waypoint(me):
        order = _steer(view, me, options, given)
    if not order and options.attacks:
        order = gunnery.best_attack(view, options.attacks)
    if not order and options.moves:
        order = _steer(view, me, options, given)
    if not order:
        return []
    return [order] if len(kinds) == 1 and kinds[0].once else [order, AskAgain()]


def hinted(view: View, me: Contact, kinds: Collection[type]) -> Order | None:
    """The order of these kinds that its own hint rates highest, if any is worth giving."""
    choices = [it for it in view.choices(me) if type(it) in kinds]
    return _first(view, _sort(view, me, choices, view.given(me), True).hinted)


def _first(view: View, rated: Sequence[tuple[float, Order]]) -> Order | None:
    return least(view, rated, lambda it: -it[0])[1] if rated else None


def _sort(
    view: View, me: Contact, choices: list[Order], given: Sequence[Order], by_hint: bool = False
) -> _Options:
    options, rules = _Options(), view.rules.orders
    for order, preview in view.previews(me, choices):
        rule = rules[type(order)]
        if given and _is_spent(order, preview, given, rule.stated):
            continue
        hint = rule.worth_giving(order, view, me) if rule.worth_giving else None
        if rule.worth_giving and not (hint and hint > 0):
            continue
        if hint and (by_hint or not (preview and (preview.odds or preview.is_move))):
            options.hinted.append((hint, order))
        elif preview and preview.is_move:
            if preview.odds:
                options.rams[len(options.moves)] = preview.odds
            options.moves.append(Move.of(view.sea, me, order, preview))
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


def _steer(view: View, me: Contact, options: _Options, given: Sequence[Order]) -> Order | None:
    """The best move. A second move, or the only one on offer, must be better than none."""
    moves, notes, rules = options.moves, Notes.of(view), view.rules.orders
    helm = Helm(view, me, moves)
    second = any(rules[type(it)].preview and not unit_fields(type(it)) for it in given)
    if second or len(moves) == 1:
        moves = [Move(None, (me.at,), me.heading, me.speed, 0.0), *moves]
    bonuses = [0.0] * len(moves)
    if options.rams:
        prey = quarry(view, me)
        a_turn = (sum(it.points for it in me.weapons) or 1) * (rating(view, prey) if prey else 1)
        for number, odds in options.rams.items():
            bonuses[number - len(options.moves)] = gunnery.worth_of(view, odds) / a_turn
    move, score = helm.best(moves, bonuses)
    turn, earlier = notes.scores.get(me.name, (0, 0.0))
    if second and turn == view.turn and score <= earlier:
        return None
    notes.scores[me.name] = view.turn, score
    return move.order
