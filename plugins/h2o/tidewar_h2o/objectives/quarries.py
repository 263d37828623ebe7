"""Two house objectives about one unit: hunt a Megdapus, or capture a ship."""

from collections.abc import Iterable
from math import dist, tanh

import tidewar as tw
from tidewar.captains import PRIZE
from tidewar_h2o.components import Beast, Deck
from tidewar_h2o.rules.megdapus import Megdapus
from tidewar_h2o.types import Ship

WANTED_ALIVE = "h2o.capture"
"""The tag of a ship that is to be boarded, and not sunk."""

_CLOSE_BY = 12.0


class Hunt(tw.Objective):
    """When the Megdapus is slain or gone, the side that has hurt it most wins."""

    quarry: str = tw.setting("Megdapus", "The name of a Megdapus that is on no side (H)")

    endings = ("hunt won", "hunt tied")

    def terms(self, scenario: tw.Scenario, side: str) -> str:
        return f"Do more damage to {self.quarry} than any other side before it is slain or gone."

    def limit_terms(self, scenario: tw.Scenario, otherwise: str) -> str:
        return f"the side that has done most damage to {self.quarry} wins. A tie is a draw"

    def check(self, scenario: tw.Scenario) -> Iterable[tw.Problem]:
        return _must_be(scenario, "quarry", self.quarry, Megdapus)

    def begin(self, battle: tw.Battle) -> None:
        battle[self.quarry].tags |= {PRIZE}

    def judge(self, battle: tw.Battle) -> tw.Verdict | None:
        return None if battle[self.quarry].status in ("active", "due") else self.at_limit(battle)

    def at_limit(self, battle: tw.Battle) -> tw.Verdict | None:
        wounds = battle[self.quarry][Beast].wounds
        most = max(wounds.values(), default=0)
        best = [side for side, damage in wounds.items() if damage == most]
        if len(best) != 1:
            return tw.Verdict(None, f"no side hurt {self.quarry} more than another", "hunt tied")
        return tw.Verdict(best[0], f"it did the most damage to {self.quarry}, {most}", "hunt won")

    def prospects(self, battle: tw.Battle, side: str) -> float:
        """The side's lead in damage done, measured against the hit points that are left."""
        beast = battle[self.quarry][Beast]
        best_rival = max((it for name, it in beast.wounds.items() if name != side), default=0)
        return tanh(3 * (beast.wounds.get(side, 0) - best_rival) / max(1, beast.hp))

    def waypoint(self, view: tw.View, me: tw.Contact) -> tw.Waypoint | None:
        return _lead_to(view, me, self.quarry)


class Capture(tw.Objective):
    """Board and take one ship. Its owner wins if it lasts or escapes, and nobody if it is lost."""

    ship: str = tw.setting(description="The name of the ship to be taken (H)")

    endings = ("ship captured", "ship escaped", "ship lost", "ship held out")

    def terms(self, scenario: tw.Scenario, side: str) -> str:
        lost = "If it is lost in any other way, nobody wins."
        if side == self._owner(scenario):
            return f"Keep {self.ship} from being captured. You win if it escapes. {lost}"
        return f"Board and capture {self.ship} before it escapes. {lost}"

    def limit_terms(self, scenario: tw.Scenario, otherwise: str) -> str:
        return f"{self._owner(scenario) or 'nobody'} wins"

    def check(self, scenario: tw.Scenario) -> Iterable[tw.Problem]:
        return _must_be(scenario, "ship", self.ship, Ship)

    def begin(self, battle: tw.Battle) -> None:
        battle[self.ship].tags |= {PRIZE, WANTED_ALIVE}

    def judge(self, battle: tw.Battle) -> tw.Verdict | None:
        ship = battle[self.ship]
        if ship.status == "captured":
            return tw.Verdict(ship[Deck].captor, f"{ship.name} is captured", "ship captured")
        if ship.on_table or ship.status == "due":
            return None
        if ship.status == "escaped":
            return tw.Verdict(ship.side, f"{ship.name} is escaped", "ship escaped")
        return tw.Verdict(None, f"{ship.name} is {ship.status}", "ship lost")

    def at_limit(self, battle: tw.Battle) -> tw.Verdict | None:
        ship = battle[self.ship]
        return tw.Verdict(ship.side, f"{ship.name} was never taken", "ship held out")

    def waypoint(self, view: tw.View, me: tw.Contact) -> tw.Waypoint | None:
        return _lead_to(view, me, self.ship)

    def _owner(self, scenario: tw.Scenario) -> str | None:
        return next(it.side for it in scenario.units if it.name == self.ship)


def _lead_to(view: tw.View, me: tw.Contact, name: str) -> tw.Waypoint | None:
    """Lead other sides to a unit, and leave them to fight once they are near."""
    quarry = view.find(name)
    if quarry is None or quarry.side == me.side or dist(me.at, quarry.at) <= 2 * _CLOSE_BY:
        return None
    return tw.Waypoint(quarry.at, _CLOSE_BY)


def _must_be(
    scenario: tw.Scenario, key: str, name: str, kind: type[tw.UnitType]
) -> Iterable[tw.Problem]:
    names = [unit.name for unit in scenario.units if isinstance(unit.blueprint.type, kind)]
    if name not in names:
        yield tw.Problem.unknown(key, f"H2O {kind.__name__}", name, names)
