"""AZ-H4: see one unit safely across the table."""

from collections.abc import Iterator
from typing import Any, Literal

import tidewar as tw
from tidewar.captains import PRIZE
from tidewar.components import WayOut
from tidewar_aquazone.objectives import approach, errand_prospects, others


class Escort(tw.Objective):
    """Get one unit off the table by an edge. The other side wins if it is lost or too late."""

    unit: str = tw.setting(..., "The name of the unit to escort")
    edge: Literal["west", "east", "north", "south"] = tw.setting(..., "The edge to leave by")

    endings = ("escort got through", "escort stopped", "escort too late")
    two_sided = True

    def terms(self, scenario: tw.Scenario, side: str) -> str:
        if side == self._raiders(scenario):
            return f"Stop {self.unit} from leaving the table by the {self.edge} edge."
        return (
            f"Get {self.unit} off the table by the {self.edge} edge. "
            "You lose if it is put out of the battle, or turns back."
        )

    def limit_terms(self, scenario: tw.Scenario, otherwise: str) -> str:
        return f"{self._raiders(scenario)} wins"

    def check(self, scenario: tw.Scenario) -> Iterator[tw.Problem]:
        names = [unit.name for unit in scenario.units if unit.side is not None]
        if self.unit not in names:
            yield tw.Problem.unknown("unit", "unit on a side", self.unit, names)

    def begin(self, battle: tw.Battle) -> None:
        battle[self.unit].tags |= {PRIZE}
        battle.attach(battle[self.unit], WayOut(self.edge))

    def judge(self, battle: tw.Battle) -> tw.Verdict | None:
        charge = battle[self.unit]
        if charge.status == "due":
            return None
        if charge.status == "escaped" and battle.sea.edge_crossed(charge.at) == self.edge:
            return tw.Verdict(charge.side, f"{charge.name} got through", "escort got through")
        if not charge.active:
            fate = "has turned back" if charge.status == "escaped" else f"is {charge.status}"
            return tw.Verdict(
                self._raiders(battle.scenario), f"{charge.name} {fate}", "escort stopped"
            )
        approach(battle, self.unit, charge, battle.sea.beyond(self.edge, charge.at))
        return None

    def at_limit(self, battle: tw.Battle) -> tw.Verdict:
        why = f"{self.unit} did not get through in time"
        return tw.Verdict(self._raiders(battle.scenario), why, "escort too late")

    def prospects(self, battle: tw.Battle, side: str) -> float:
        charge = battle[self.unit]
        hope = errand_prospects(battle, charge, battle.sea.beyond(self.edge, charge.at))
        return hope if side == charge.side else -hope

    def badge(self, battle: tw.Battle, unit: tw.Unit) -> str:
        return f"bound for the {self.edge} edge" if unit.name == self.unit else ""

    def waypoint(self, view: tw.View, me: tw.Contact) -> tw.Waypoint | None:
        return tw.Waypoint(view.sea.beyond(self.edge, me.at, 30)) if me.name == self.unit else None

    def _raiders(self, scenario: Any) -> str:
        owner = next(it.side for it in scenario.units if it.name == self.unit)
        return others(scenario.sides, owner)[0]
