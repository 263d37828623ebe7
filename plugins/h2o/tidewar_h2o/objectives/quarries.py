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

    quarry: str = tw.setting("Megdapus", "The name of a Megdapus under `[sea] units` (H)")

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
            return tw.Verdict(None, f"no side hurt {self.quarry} more than another")
        return tw.Verdict(best[0], f"it did the most damage to {self.quarry}, {most}")

    def prospects(self, battle: tw.Battle, side: str) -> float:
        """Its lead in damage done, against what is still there to be won."""
        beast = battle[self.quarry][Beast]
        best_rival = max((it for name, it in beast.wounds.items() if name != side), default=0)
        return tanh(3 * (beast.wounds.get(side, 0) - best_rival) / max(1, beast.hp))

    def waypoint(self, view: tw.View, me: tw.Contact) -> tw.Waypoint | None:
        return _lead_to(view, me, self.quarry)


class Capture(tw.Objective):
    """Its captor wins a ship. Its owner wins if it lasts or escapes; if it is lost, nobody."""

    ship: str = tw.setting(description="The name of the ship to be taken (H)")

    def check(self, scenario: tw.Scenario) -> Iterable[tw.Problem]:
        return _must_be(scenario, "ship", self.ship, Ship)

    def begin(self, battle: tw.Battle) -> None:
        battle[self.ship].tags |= {PRIZE, WANTED_ALIVE}

    def judge(self, battle: tw.Battle) -> tw.Verdict | None:
        ship = battle[self.ship]
        if ship.status == "captured":
            return tw.Verdict(ship[Deck].captor, f"{ship.name} is captured")
        if ship.on_table or ship.status == "due":
            return None
        return tw.Verdict(
            ship.side if ship.status == "escaped" else None, f"{ship.name} is {ship.status}"
        )

    def at_limit(self, battle: tw.Battle) -> tw.Verdict | None:
        ship = battle[self.ship]
        return tw.Verdict(ship.side, f"{ship.name} was never taken")

    def waypoint(self, view: tw.View, me: tw.Contact) -> tw.Waypoint | None:
        return _lead_to(view, me, self.ship)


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
