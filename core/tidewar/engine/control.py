"""What the layers above the engine may do to a battle, and rules may not.

Nothing outside `engine/` reads a battle's private members. It asks here.
"""

from collections.abc import Mapping
from contextlib import suppress

from tidewar.base.errors import ForkError
from tidewar.engine.battle import Battle
from tidewar.engine.decisions.answers import Answer, Question
from tidewar.engine.decisions.orders import Order
from tidewar.engine.decisions.views import Sighting, View
from tidewar.engine.ecs.units import Unit
from tidewar.engine.events.bus import Observer
from tidewar.engine.events.display import SheetPart
from tidewar.engine.schedule import Step


def every_unit(battle: Battle) -> Mapping[str, Unit]:
    """All that have been in the battle, on the table or not, by name."""
    return battle._state.table.named


def current_step(battle: Battle) -> Step | None:
    """The system that is running, if one is."""
    return battle._step


def lowest_strength(battle: Battle, unit: Unit) -> float | None:
    """The least strength that the referee has seen a unit have, once it has been hurt."""
    return battle._state.referee._lows.get(unit)


def awaited_ordnance(battle: Battle) -> list[Unit]:
    """Once one side is left: the missiles that must be played out before it wins."""
    return [unit for unit in battle._state.referee.in_flight or () if unit.on_table]


def is_hidden(battle: Battle, side: str | None, unit: Unit) -> bool:
    """Whether a plugin keeps a unit out of a side's sight."""
    return not battle.view(side)._sees(unit)


def battle_of(view: View) -> Battle:
    """The whole battle behind a view, secrets and all. Read it within `fog.known_to`."""
    return view._battle


def hides_units(battle: Battle) -> bool:
    """Whether any plugin in play can hide a unit."""
    return bool(battle.rules.modifiers[Sighting])


def sheet_for(side: str | None, unit: Unit) -> list[SheetPart]:
    """A unit's record sheet as a side may know it. What needs another's secret is left out."""
    if unit.side == side:
        return unit.sheet()
    public, held, parts = unit._bare_copy(), unit._components().items(), list[SheetPart]()
    public._carry({kind: it for kind, it in held if not getattr(kind, "secret", False)})
    for sheet in (unit.type.sheet, *(each.sheet for each in unit.blueprint.equipment)):
        with suppress(Exception):
            parts += sheet(public)
    return parts


def choices(battle: Battle, question: Question) -> list[Order]:
    """The legal orders on offer in the decision in hand, as its side knows the battle."""
    return battle.view(question.unit.side).choices(battle._commanders.contacts[question.unit])


def observe(battle: Battle, observer: Observer | None) -> None:
    """Give a battle another observer, or none."""
    battle._bus.observer = observer


def advice(battle: Battle, captain: str) -> Answer:
    """Hand the side that is being asked to a captain, and return that captain's best answer."""
    commanders, question = battle._commanders, battle.question
    assert question is not None
    with battle.entered():
        post = commanders.appoint(battle, question.unit.side, captain)
        answer = commanders.consult(post, question)
        if search := battle.rules.searches.get(captain):
            with suppress(ForkError):  # Where a battle cannot be copied, it has only its tactics.
                answer = search(battle, answer, True)
    return answer


def can_search(battle: Battle) -> bool:
    """Whether the battle keeps the history that a search needs."""
    return battle._commanders.history is not None


def release(battle: Battle) -> None:
    """Cut a finished battle's reference cycles, so that it needs no garbage collection."""
    battle._commanders.dismiss()
