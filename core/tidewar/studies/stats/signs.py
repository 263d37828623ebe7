"""Signs that the captains, and not the rules, decided a study: things that never happened."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass

from tidewar.engine.battle import Battle
from tidewar.engine.ecs.components import Thrust
from tidewar.engine.space.geometry import Point
from tidewar.scenario.scenario import Scenario

LEAST_BATTLES = 20
"""In fewer, "never" means little."""

_FIGHT, _MOVE, _ORDER = "fight", "move", "order "

Undone = Mapping[str, tuple[str, ...]]
"""By unit, what it could have done and did not: `fight`, `move`, or `order` and an example."""


@dataclass(frozen=True, slots=True)
class Signs:
    """The sides, units and orders that stood out in every battle, and the audit's `command`."""

    never_won: tuple[str, ...]
    never_fought: tuple[str, ...]
    never_moved: tuple[str, ...]
    never_ordered: tuple[str, ...]
    command: str


class SignWatcher:
    """Notes where a battle's units begin, so as to say at its end what they left undone."""

    def __init__(self, scenario: Scenario, battle: Battle) -> None:
        self._scenario, self._battle = scenario, battle
        led = [battle[it.name] for it in scenario.units if it.side and not it.script]
        self._starts: dict[str, Point] = {unit.name: unit.at for unit in led if unit.active}

    def undone(self) -> Undone:
        usage, homebrew, found = self._battle.order_usage, self._scenario.homebrew_orders, {}
        given = set[type]().union(*usage.orders.values()) if homebrew else set()
        for name, start in self._starts.items():
            unit, left = self._battle[name], []
            if unit.blueprint.weapons and not usage.fought(name):
                left.append(_FIGHT)
            if unit.at == start and (Thrust not in unit or unit[Thrust].full):
                left.append(_MOVE)
            for kind in homebrew.get(name, ()):
                if not any(issubclass(each, kind) for each in given):
                    left.append(_ORDER + kind.example)
            if left:
                found[name] = tuple(left)
        return found


def in_both(one: Undone, other: Undone) -> Undone:
    """What was left undone in each of two battles."""
    shared = {unit: tuple(it for it in one[unit] if it in other.get(unit, ())) for unit in one}
    return {unit: left for unit, left in shared.items() if left}


def orders_in(undone: Undone) -> tuple[str, ...]:
    """An example of each kind of order that was not given."""
    orders = (it for left in undone.values() for it in left if it.startswith(_ORDER))
    return tuple(dict.fromkeys(it.removeprefix(_ORDER) for it in orders))


def held_fire(undone: Undone, unit: str) -> bool:
    """Whether an armed unit did not fight."""
    return _FIGHT in undone.get(unit, ())


def signs(never_won: Collection[str], undone: Undone, command: str) -> Signs | None:
    """A study's signs, if it has any."""
    if not (never_won or undone):
        return None
    return Signs(
        tuple(never_won),
        tuple(unit for unit, left in undone.items() if _FIGHT in left),
        tuple(unit for unit, left in undone.items() if _MOVE in left),
        orders_in(undone),
        command,
    )
