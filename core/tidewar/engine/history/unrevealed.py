"""Which of this turn's answers a side cannot know yet.

However a rule asked for an answer, it is unrevealed until its effects show: until something in the
side's sight comes, goes, moves or is hurt, or the public components of the answering unit change.
"""

from collections import Counter
from collections.abc import Callable
from typing import NamedTuple

from tidewar.engine.battle import Battle
from tidewar.engine.decisions.answers import Question
from tidewar.engine.ecs.units import Unit, secret_kinds
from tidewar.engine.schedule import Step


class Asking(NamedTuple):
    """A question, known again in another run of its turn. It was put so many times `before`."""

    step: Step | None
    unit: str
    decision: str
    before: int


def askings() -> Callable[[Battle, Question], Asking]:
    """A function that identifies each question of one run of a turn."""
    known: dict[Question, Asking] = {}
    counts: Counter[object] = Counter()

    def identify(battle: Battle, question: Question) -> Asking:
        if question not in known:
            what = battle._step, question.unit.name, type(question.decision).__name__
            known[question] = Asking(*what, counts[what])
            counts[what] += 1
        return known[question]

    return identify


class Lookout:
    """Notes how things look to a side as each question is first put to another."""

    def __init__(self, side: str) -> None:
        self._side = side
        self._noted: dict[Asking, tuple[Unit, object, str]] = {}

    def note(self, battle: Battle, asking: Asking, unit: Unit) -> None:
        if unit.side != self._side and asking not in self._noted:
            self._noted[asking] = unit, self._table(battle), self._parts(battle, unit)

    def unrevealed(self, battle: Battle) -> set[Asking]:
        """The questions since which nothing has shown."""
        now = self._table(battle)
        return {
            asking
            for asking, (unit, table, parts) in self._noted.items()
            if table == now and parts == self._parts(battle, unit)
        }

    def _table(self, battle: Battle) -> object:
        view = battle.view(self._side)
        seen = (*view.units, *view.objects)
        return [(it.name, it.motion(), it.layer, it.status, it.strength) for it in seen]

    def _parts(self, battle: Battle, unit: Unit) -> str:
        parts = unit._components() if battle.view(self._side)._sees(unit) else {}
        secret = secret_kinds(*parts)
        return repr([it for kind, it in parts.items() if kind not in secret])
