"""The check of fog of war: change only what a side may not know, and all that it is sent stays."""

import random
from contextlib import suppress
from dataclasses import fields, is_dataclass

import tidewar as tw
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


def differences(one, other):
    return [name for name in one if one[name] != other[name]]


def leaks(scenario, seed, turns=3, searching=True):
    """Play a game, and yield `(decision changed, request, what differed)` for each comparison.

    Each side's first answer that another side could follow, for each kind of decision, is changed
    in a second game. Wherever the other side has then seen no difference, it must be sent the same.
    """
    dice, done = random.Random(seed), set()
    with tw.Game(scenario, seed) as game:
        while (request := game.request) and game.turn <= turns:
            if (request.side, request.decision) not in done:
                for found in _compare(game, dice, searching):
                    done.add((request.side, request.decision))
                    yield request.decision, *found
            game.delegate()


def _compare(game, dice, searching):
    """Follow two games that part at this request, until another side sees that they have."""
    side, turn, compared = game.request.side, game.turn, set()
    with game.fork() as one, game.fork() as other:
        one.delegate()
        _answer_otherwise(other, one, dice)
        while one.turn <= turn + 1:
            for each in (one, other):
                while each.request and each.request.side == side:
                    each.delegate()
            if not (one.request and other.request) or in_sight(one) != in_sight(other):
                return
            if (asked := (one.turn, one.request.decision)) not in compared:
                compared.add(asked)
                yield one.request, differences(sent(one, searching), sent(other, searching))
            one.delegate()
            other.delegate()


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
