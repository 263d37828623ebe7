"""TW-7: put one named unit out of the battle."""

from __future__ import annotations

from collections.abc import Iterator
from math import dist
from typing import TYPE_CHECKING, Any

from tidewar.base.errors import Problem
from tidewar.base.settings import setting
from tidewar.engine.ecs.components import PRIZE, Damage
from tidewar.engine.ecs.types import BODIES
from tidewar.engine.ecs.units import Unit
from tidewar.engine.events.standard import Announced
from tidewar.engine.objectives import Objective, Verdict, Waypoint

if TYPE_CHECKING:
    from tidewar.engine.battle import Battle
    from tidewar.engine.decisions.views import Contact, View
    from tidewar.engine.setup import Setup


class Destroy(Objective):
    """TW-7: the attackers win when a unit is lost, and its own side if it lasts or escapes."""

    unit: str = setting(..., "The name of the unit to destroy (H)")
    side: str = setting("", "The side that must do it. By default, any but the unit's own (H)")

    endings = ("target lost", "target got away", "target lasted")

    def terms(self, scenario: Any, side: str) -> str:
        hunters = self._hunters(scenario)
        if side in hunters:
            rivals = " The side that hit it last wins." if len(hunters) > 1 else ""
            return f"Put {self.unit} out of the battle before it gets away.{rivals}"
        if side == self._keeper(scenario):
            return f"Keep {self.unit} from being put out of the battle. You win if it gets away."
        return f"Be the last side left before {self.unit} is put out of the battle or gets away."

    def limit_terms(self, scenario: Any, otherwise: str) -> str:
        keeper = self._keeper(scenario)
        return f"{keeper} wins" if keeper else otherwise

    def check(self, scenario: Any) -> Iterator[Problem]:
        owners = {it.name: it.side for it in scenario.units if it.blueprint.type.kind in BODIES}
        if self.unit not in owners:
            yield Problem.unknown("unit", "unit", self.unit, owners)
        if self.side and self.side not in scenario.sides:
            yield Problem.unknown("side", "side", self.side, scenario.sides)
        elif self.side and self.side == owners.get(self.unit):
            yield Problem("side", f"is the side that {self.unit} is on. Name its attacker")

    def begin(self, battle: Battle) -> None:
        battle[self.unit].tags |= {PRIZE}
        hunters = self.side or " or ".join(self._hunters(battle.scenario))
        line = f"{self.unit} is the target: {hunters} wins by putting it out"
        battle.emit(Announced, line, "TW-7")

    def judge(self, battle: Battle) -> Verdict | None:
        quarry = battle[self.unit]
        if quarry.status in ("active", "due"):
            return None
        # A creature that dives, or slips off the table, has got away and not been lost.
        if quarry.status == "escaped" or (quarry.status == "withdrawn" and quarry.side is None):
            return Verdict(
                self._keeper(battle.scenario), f"{self.unit} got away", "target got away"
            )
        hunters, last = self._hunters(battle.scenario), quarry[Damage].last_from
        winner = hunters[0] if len(hunters) == 1 else last if last in hunters else None
        return Verdict(winner, f"{self.unit} is {quarry.status}", "target lost")

    def at_limit(self, battle: Battle) -> Verdict | None:
        keeper = self._keeper(battle.scenario)
        return Verdict(keeper, f"{self.unit} has lasted", "target lasted") if keeper else None

    def prospects(self, battle: Battle, side: str) -> float:
        """What the unit has lost counts for its hunters, and against its keeper."""
        harm = 1 - battle[self.unit].strength
        return harm if side in self._hunters(battle.scenario) else -harm

    def badge(self, battle: Battle, unit: Unit) -> str:
        return "the target" if unit.name == self.unit else ""

    def waypoint(self, view: View, me: Contact) -> Waypoint | None:
        """Lead hunters to within range of it. From there they fight, and it is the `prize`."""
        quarry = view.find(self.unit)
        if quarry is None or me.side in (None, quarry.side) or self.side not in ("", me.side):
            return None
        reach = max((weapon.range for weapon in me.weapons), default=0)
        return Waypoint(quarry.at, reach) if dist(me.at, quarry.at) > 2 * reach > 0 else None

    def _hunters(self, scenario: Setup) -> list[str]:
        owner = self._owner(scenario)
        return [self.side] if self.side else [it for it in scenario.sides if it != owner]

    def _keeper(self, scenario: Setup) -> str | None:
        """Its own side, or for a unit on none, the one side that is not after it."""
        others = set(scenario.sides).difference(self._hunters(scenario))
        return self._owner(scenario) or (others.pop() if len(others) == 1 else None)

    def _owner(self, scenario: Setup) -> str | None:
        return next(it.side for it in scenario.units if it.name == self.unit)
