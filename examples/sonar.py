"""Sonar: what is under water is hidden until it is heard. A ping hears further, and is heard."""

from dataclasses import dataclass

import tidewar as tw


@dataclass(slots=True)
class Ears:
    passive: float
    active: float
    pinging: bool = False


class Sonar(tw.Equipment):
    passive: float = tw.setting(16, "Inches at which it hears what is under water", ge=0)
    active: float = tw.setting(40, "The same, on a turn when it pings", ge=0)

    @classmethod
    def suits(cls, unit_type: tw.UnitType) -> bool:
        return unit_type.kind in ("vessel", "creature")

    def fit_out(self, battle: tw.Battle, unit: tw.Unit) -> list[object]:
        return [Ears(self.passive, self.active)]


class UseSonar(tw.Decision):
    """Whether to ping, before any other order."""


@dataclass(slots=True)
class Ping(tw.Order):
    """Hear further for a turn, and be heard by everyone."""

    decision, once = UseSonar, True


def ping(battle: tw.Battle) -> None:
    """Last turn's pings fade. All choose at once whether to ping."""
    units = battle.units_with(Ears)
    for unit in units:
        unit[Ears].pinging = False
    for unit in [unit for unit in units if unit.active and battle.ask(unit, UseSonar())]:
        unit[Ears].pinging = True


def hide(battle: tw.Battle, sighting: tw.Sighting) -> None:
    """A side sees a submerged unit only if it pings, or one of the side's own can hear it."""
    unit = sighting.unit
    if unit.layer in ("air", "surface") or (Ears in unit and unit[Ears].pinging):
        return
    for listener in battle.units_with(Ears):
        ears = listener[Ears]
        reach = ears.active if ears.pinging else ears.passive
        if listener.side == sighting.side and tw.within(listener.at, unit.at, reach):
            return
    sighting.seen = False


def ping_when_blind(view: tw.View, me: tw.Contact, _: UseSonar) -> list[tw.Order]:
    return [] if view.enemies else [Ping()]


def ping_at_random(view: tw.View, me: tw.Contact, _: UseSonar) -> list[tw.Order]:
    return [Ping()] if view.dice.d(2) == 1 else []


@tw.hookimpl
def tidewar_equipment() -> type[tw.Equipment]:
    return Sonar


@tw.hookimpl
def tidewar_orders() -> list[type[tw.Order]]:
    return [Ping]


@tw.hookimpl
def tidewar_systems() -> list[tw.System]:
    return [tw.System(ping, "start")]


@tw.hookimpl
def tidewar_modifiers() -> list[tw.Modifier]:
    return [tw.Modifier(tw.Sighting, hide)]


@tw.hookimpl
def tidewar_captains() -> list[tw.Captain]:
    return [
        tw.Captain("tactician", {UseSonar: ping_when_blind}),
        tw.Captain("random", {UseSonar: ping_at_random}),
    ]
