"""AZ-22: the warhead in the sunken submarine."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from math import dist

import tidewar as tw
from tidewar.captains import PRIZE
from tidewar.components import WayOut
from tidewar_aquazone import display
from tidewar_aquazone.objectives import STAKE, approach, errand_prospects, others


class WarheadMarker(tw.UnitType):
    kind = "objective"
    shape = display.WARHEAD

    reach: float

    def fit_out(self, battle: tw.Battle, unit: tw.Unit) -> Iterable[object]:
        unit.length = unit.beam = 2 * self.reach
        return ()


@dataclass(slots=True)
class Salvage:
    """Where the warhead is, who is alongside it, and the `runner` that captains send for it."""

    marker: str = ""
    carrier: str | None = None
    runner: str | None = None
    alongside: list[str] = field(default_factory=list)


class RecoverWarhead(tw.Objective):
    """AZ-22: fetch the warhead from the wreck and leave by your home edge before time is up."""

    side: str = tw.setting(..., "The side that wants the warhead")
    at: tuple[float, float] = tw.setting(..., "Where the wreck lies")
    reach: float = tw.setting(2.0, "(H) inches within which a vessel must end its move", ge=0)
    speed: float = tw.setting(2.0, "(H) the most speed at which it can work", ge=0)

    endings = ("warhead recovered", "warhead not recovered")
    two_sided = True

    def terms(self, scenario: tw.Scenario, side: str) -> str:
        home = scenario.sides[self.side].edge
        if side != self.side:
            return f"Stop {self.side} from carrying the warhead off by the {home} edge."
        return (
            f"Fetch the warhead from ({self.at[0]:g}, {self.at[1]:g}) and carry it off by the "
            f'{home} edge. A vessel takes it by ending two turns running within {self.reach:g}" '
            f"of it, at speed {self.speed:g} or less, and drops it if put out of the battle."
        )

    def limit_terms(self, scenario: tw.Scenario, otherwise: str) -> str:
        return f"{others(scenario.sides, self.side)[0]} wins"

    def check(self, scenario: tw.Scenario) -> Iterator[tw.Problem]:
        if self.side not in scenario.sides:
            yield tw.Problem.unknown("side", "side", self.side, scenario.sides)
        if scenario.sea.edge_crossed(self.at) or scenario.sea.scenery_at(self.at, "shallow"):
            yield tw.Problem("at", "should be on the table and clear of scenery")

    def begin(self, battle: tw.Battle) -> None:
        self._lay(battle, self.at)

    def judge(self, battle: tw.Battle) -> tw.Verdict | None:
        salvage = battle.state(Salvage)
        if salvage.carrier is None:
            self._work_the_wreck(battle, salvage)
            return None
        carrier, home = battle[salvage.carrier], battle.scenario.sides[self.side].edge
        if carrier.status == "escaped":
            why = f"{carrier.name} brought the warhead home"
            return tw.Verdict(self.side, why, "warhead recovered")
        if carrier.active:
            approach(battle, carrier.name, carrier, battle.sea.beyond(home, carrier.at))
        else:
            battle.say(
                f"{carrier.name} is {carrier.status}, and drops the warhead", "AZ-22", unit=carrier
            )
            self._lay(battle, battle.sea.clamp(carrier.at))
        return None

    def at_limit(self, battle: tw.Battle) -> tw.Verdict:
        why = "the warhead was not recovered in time"
        return tw.Verdict(others(battle.scenario.sides, self.side)[0], why, "warhead not recovered")

    def prospects(self, battle: tw.Battle, side: str) -> float:
        salvage, hope = battle.state(Salvage), -STAKE
        if name := salvage.carrier or salvage.runner:
            runner, home = battle[name], battle.scenario.sides[self.side].edge
            calls = [] if salvage.carrier else [battle[salvage.marker].at]
            hope = errand_prospects(battle, runner, *calls, battle.sea.beyond(home, runner.at))
        return hope if side == self.side else -hope

    def badge(self, battle: tw.Battle, unit: tw.Unit) -> str:
        return "has the warhead" if unit.name == battle.state(Salvage).carrier else ""

    def waypoint(self, view: tw.View, me: tw.Contact) -> tw.Waypoint | None:
        """The carrier runs for home. Until there is one, the runner goes for the wreck."""
        salvage = view.state(Salvage)
        home = view.sea.beyond(view.home_edge(self.side), me.at, 30)
        if me.name == salvage.carrier:
            return tw.Waypoint(home)
        if me.name == salvage.runner and (marker := view.find(salvage.marker)):
            return tw.Waypoint(marker.at, self.reach, self.speed, then=home)
        return None

    def _can_carry(self, unit: tw.Unit) -> bool:
        return unit.side == self.side and unit.kind == "vessel" and unit.active

    def _lay(self, battle: tw.Battle, at: tw.Point) -> None:
        salvage, marker = battle.state(Salvage), WarheadMarker(reach=self.reach, layer="deep")
        salvage.marker = battle.spawn(marker, at, name="warhead").name
        salvage.carrier, salvage.alongside = None, []
        self._send(battle, salvage)

    def _send(self, battle: tw.Battle, salvage: Salvage) -> None:
        """The nearest vessel is sent, and keeps the errand for as long as it can run it."""

        def able(unit: tw.Unit) -> bool:
            return self._can_carry(unit) and unit.thrust > 0 and WayOut not in unit

        if salvage.runner is None or not able(battle[salvage.runner]):
            at, fleet = battle[salvage.marker].at, filter(able, battle.units)
            runner = min(fleet, key=lambda it: (dist(it.at, at), battle.lot(it.name)), default=None)
            salvage.runner = runner.name if runner else None

    def _work_the_wreck(self, battle: tw.Battle, salvage: Salvage) -> None:
        """A vessel that ends two turns running close and slow takes the warhead."""
        marker = battle[salvage.marker]
        near = battle.units_within(marker, self.reach)
        working = [unit for unit in near if self._can_carry(unit) and unit.speed <= self.speed]
        if done := [unit for unit in working if unit.name in salvage.alongside]:
            carrier = battle.dice("aquazone.warhead").pick(done)
            carrier.tags |= {PRIZE}
            home = battle.scenario.sides[self.side].edge
            battle.attach(carrier, WayOut(home, f"it leaves by the {home} edge with the warhead"))
            salvage.carrier = carrier.name
            battle.retire(marker, "withdrawn")
            battle.say(
                f"{carrier.name} has spent a turn there, and takes the warhead",
                "AZ-22",
                unit=carrier,
            )
            battle.progress()
            return
        salvage.alongside = [unit.name for unit in working]
        for unit in working:
            battle.say(f"{unit.name} comes alongside the warhead", "AZ-22", unit=unit)
        self._send(battle, salvage)
        for runner in filter(self._can_carry, battle.units):
            approach(battle, marker.name, runner, marker.at)
