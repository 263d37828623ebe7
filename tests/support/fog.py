"""The check of fog of war: change only what a side may not know, and all that it is sent stays."""

import random
from contextlib import suppress
from dataclasses import fields, is_dataclass

import tidewar as tw
from tidewar.engine import control
from tidewar.engine.events.about import units_about
from tidewar.env.actions import Actions
from tidewar.env.observations import Observer
from tidewar.server.table.menu import Menu


def sent(game, searching=True):
    """All that is worked out for the side that a game is asking, by name."""
    request = game.request
    view, menu = request.view, Menu(request)
    typed = [order for rule in request.rules for order in _examples(request, rule)]
    entries = game.log(game.sides).known[request.side].so_far()
    found = {
        "request": (repr(request), _values(request.question.decision), request.given),
        "choices": [repr(it) for it in request.choices],
        "view's choices": [repr(it) for it in view.choices(_me(game))],
        "refusals": [str(request.fault(it)) for it in typed],
        "menu, with its previews and sliders": menu.data,
        "weapons": [(it.name, view.weapons(it)) for it in view.units],
        "narration": [it for it in entries if it.text or it.marks or it.units or it.conditions],
        "observation": Observer(game.scenario).observe(view, request).tolist(),
        "mask": list(Actions(game.scenario).legal(request)),
    }
    if searching:
        found["hint, which is the admiral's orders"] = [repr(it) for it in game.hint()]
        found["odds"] = [(it.winner, it.turns, it.units) for it in game.imagined_endings([0])]
    return found


def differences(one, other, searching):
    first, second = sent(one, searching), sent(other, searching)
    return [name for name in first if first[name] != second[name]]


def leaks(scenario, seed, turns=3, searching=True):
    """Play a game, and yield `(what was changed, request, what differed)` for each comparison.

    The first time that a side faces a kind of decision, the dice to come are changed. So is its
    answer, and each other side must be sent the same for as long as it has seen no difference.
    """
    dice, met, asked, compared = random.Random(seed), set(), set(), set()
    with tw.Game(scenario, seed) as game:
        while (request := game.request) and game.turn < scenario.first_turn + turns:
            if request.decision not in met:
                met.add(request.decision)
                with game.fork() as one, game.fork(seed + 1) as other:
                    # A captain's own dice are no secret from it, and the hint starts from them.
                    alike = one.hint("tactician") == other.hint("tactician")
                    yield "dice", request, differences(one, other, searching and alike)
            if (request.side, request.decision) not in asked:
                for one, other in _parted(game, dice):
                    asked.add((request.side, request.decision))
                    if (
                        pair := (request.side, request.decision, one.request.decision)
                    ) not in compared:
                        compared.add(pair)
                        yield request.decision, one.request, differences(one, other, searching)
            game.delegate()


def _parted(game, dice):
    """Two games that part at this request, at other sides' requests, until a difference is seen."""
    side, turn = game.request.side, game.turn
    with game.fork() as one, game.fork() as other:
        heard = [_witness(one), _witness(other)]
        one.delegate()
        _answer_otherwise(other, one, dice)
        while one.turn <= turn + 1:
            for each in (one, other):
                while each.request and each.request.side == side:
                    each.delegate()
            if not (one.request and other.request) or in_sight(one) != in_sight(other):
                return
            if heard[0][one.request.side] != heard[1][one.request.side]:
                return
            yield one, other
            one.delegate()
            other.delegate()


def _witness(game):
    """By side: the events from now on that are no secret, and name no unit that it cannot see."""
    heard = {side: [] for side in game.sides}

    def note(battle, event):
        if not getattr(event, "secret", False):
            about = units_about(event, control.every_unit(battle))
            for side, events in heard.items():
                if not any(control.is_hidden(battle, side, it) for it in about):
                    events.append(event.tell())

    game.observer = note
    return heard


def in_sight(game):
    """Who is asked, and the public components of all that its side can see."""
    view, battle = game.request.view, game._playback.battle
    parts = {
        it.name: [repr(view.read(it, kind)) for kind in battle[it.name]._components()]
        for it in (*view.units, *view.objects)
    }
    lost = [it.name for it in battle.scenario.units if not battle[it.name].on_table]
    return repr(game.request), parts, lost


def _answer_otherwise(twin, game, dice):
    """Give one order that the captain did not, or else none at all."""
    request = twin.request
    journal = game.history.journal[len(twin.history.journal) :]
    usual = [order for it in journal for order in it.answer.orders]
    others = [it for it in request.choices if it not in usual]
    if others:
        twin.give(dice.choice(others))
    if twin.request and twin.request.question is request.question:
        twin.done()


def _examples(request, rule):
    """A rule's example as it stands, and aimed at each unit that the scenario deployed."""
    with suppress(tw.InputError):
        for order in request.read(rule.kind.example):
            yield order
            if "target" in _values(order):
                for each in request.view._battle.scenario.units:
                    yield type(order)(**_values(order) | {"target": each.name})


def _values(order):
    return {it.name: getattr(order, it.name) for it in fields(order)} if is_dataclass(order) else {}


def _me(game):
    """The asked unit's contact, though it has left the table."""
    return game._playback.battle._commanders.contacts[game.request.question.unit]
