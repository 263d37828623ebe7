"""Battles that are only imagined: nothing observes or counts them, and nobody searches in them."""

from collections.abc import Callable
from contextlib import suppress

from tidewar.engine import turns
from tidewar.engine.battle import Battle
from tidewar.engine.decisions.captains import ADMIRAL
from tidewar.engine.decisions.commanders import Answerer
from tidewar.engine.decisions.views import View
from tidewar.engine.events.bus import EventBus
from tidewar.engine.history.hidden_state import forget_plans
from tidewar.engine.state import BattleState


class StopPlay(BaseException):
    """Raised by an answerer that has seen enough. No rule's `except Exception` can swallow it."""


def imagine(
    start: Battle, side: str | None, captain: str, answerer: Answerer | None = None
) -> Battle:
    """A copy of a battle in which a side has this captain's tactics."""
    battle = start.fork()
    _seclude(battle)
    battle._commanders.appoint(battle, side, captain)
    battle._commanders.answerer = answerer
    return battle


def play(battle: Battle, enough: Callable[[Battle], bool]) -> None:
    """Play a turn, and more until the battle ends or has had `enough`. Then close it."""

    def work(_: Battle) -> None:
        turns.play_turn(battle)
        battle._commanders.answerer = None
        while not (battle.over or enough(battle)):
            turns.play_turn(battle)

    with battle, suppress(StopPlay):
        battle._guarded(work)


def understudy(view: View, start: Battle, number: int) -> Battle:
    """The scenario played on other dice, up to the same turn. It has secrets of its own."""
    key = understudy, number
    battle: Battle = view.scratch.get(key) or _set_up(start, view.side, number)
    if battle.turn < start.turn and not battle.over:
        battle = imagine(battle, view.side, ADMIRAL)
        play(battle, lambda it: it.turn >= start.turn)
    view.scratch[key] = battle
    return battle


def _set_up(start: Battle, side: str | None, number: int) -> Battle:
    battle = object.__new__(Battle)
    battle._equip(start.scenario, start.seed, start.number, None)
    battle._state = BattleState(f"imagined/understudy {number}")
    _seclude(battle)
    with battle:
        battle._guarded(turns.set_up)
        forget_plans(battle, side)
    return battle


def _seclude(battle: Battle) -> None:
    """Who really commands the other sides is not known, so they are taken to play well."""
    battle._bus = EventBus(battle.rules.listeners.uncounted, None)
    battle._bus.watch(False)
    battle._commanders.searched = False
    for side in battle.scenario.sides:
        battle._commanders.appoint(battle, side, ADMIRAL)
