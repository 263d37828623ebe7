"""Objectives: other ways to win than by being the last side left."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, ClassVar

from tidewar.base.errors import Problem
from tidewar.base.settings import Settings
from tidewar.engine.space.geometry import Point

if TYPE_CHECKING:
    from tidewar.engine.battle import Battle
    from tidewar.engine.decisions.views import Contact, View
    from tidewar.engine.ecs.units import Unit


@dataclass(frozen=True, slots=True)
class Verdict:
    """An objective's ruling. With no winner the battle is a draw.

    `why` is for the narration. `ending` is one of the objective's `endings`.
    """

    winner: str | None
    why: str
    ending: str = ""


@dataclass(frozen=True, slots=True)
class Waypoint:
    """Where a unit should go: to within `radius` of `at`, arriving at no more than `speed`.

    `then` is where it will go next, if that is known, so that it can turn while it waits.
    """

    at: Point
    radius: float = 0.0
    speed: float | None = None
    then: Point | None = None


class Objective(Settings):
    """Subclass this. A scenario puts it in play, with its fields, as `[objectives.PLUGIN.NAME]`."""

    endings: ClassVar[tuple[str, ...]] = ()
    """A short name for each way in which it can end a battle, such as "convoy got through"."""
    two_sided: ClassVar[bool] = False
    """Whether it is only for a battle of two sides."""

    def __init_subclass__(cls, **keywords: Any) -> None:
        super().__init_subclass__(**keywords)
        if isinstance(cls.endings, str):
            raise TypeError(f"{cls.__name__}.endings should be a tuple: write ({cls.endings!r},)")

    def terms(self, scenario: Any, side: str) -> str:
        """What one side must do, as a player would say it. By default, the docstring is used."""
        return ""

    def limit_terms(self, scenario: Any, otherwise: str) -> str:
        """What `at_limit` rules, to follow the words "At that limit,".

        `otherwise` says what happens if it returns None, such as "nobody wins".
        """
        if type(self).at_limit is Objective.at_limit:
            return otherwise
        return f"the objective may decide it. If not, {otherwise}"

    def check(self, scenario: Any) -> Iterable[Problem]:
        """Mistakes in how a `Scenario` uses it. Places are relative to its own table."""
        return ()

    def begin(self, battle: Battle) -> None:
        """Prepare, once the units are deployed. Keep what changes in `battle.state`."""

    def judge(self, battle: Battle) -> Verdict | None:
        """Rule at the end of each turn. Call `battle.progress()` for an advance."""
        return None

    def at_limit(self, battle: Battle) -> Verdict | None:
        """Rule when the turns run out or the battle stalls."""
        return None

    def prospects(self, battle: Battle, side: str) -> float | None:
        """What to add to a side's position, on a scale from -1 for lost to 1 for won.

        With None, the admiral has to play each of its trials to the end.
        """
        return None

    def badge(self, battle: Battle, unit: Unit) -> str:
        """A few words for pages to show beside a unit, such as what it carries. Change nothing."""
        return ""

    def waypoint(self, view: View, me: Contact) -> Waypoint | None:
        """Tell any ruleset's captain where this unit should go. None leaves it to fight."""
        return None
