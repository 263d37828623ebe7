"""The parts' hooks. They are in play, under the name `tidewar`, wherever there is a `Craft`."""

from collections import Counter
from collections.abc import Mapping

from tidewar.engine.decisions.asking import asking
from tidewar.engine.decisions.orders import Order
from tidewar.engine.ecs.hits import Armament
from tidewar.engine.ecs.types import UnitType
from tidewar.engine.events.reactions import Modifier, Statistic
from tidewar.engine.schedule import System
from tidewar.parts import cards, craft, free, gunnery, mending, thrust
from tidewar.parts.guns import SalvoFired
from tidewar.parts.hull import ThresholdChecked
from tidewar.rulebook.cards import Reference
from tidewar.rulebook.hookspecs import hookimpl


@hookimpl
def tidewar_unit_types() -> dict[str, UnitType]:
    return {"craft": craft.Craft(description="A bare hull, to which you add a helm and weapons")}


@hookimpl
def tidewar_systems() -> list[System]:
    move_freely = asking(free.ChooseMove, free.FreeHelm, together=True, otherwise=free.Move(0))
    return [
        System(craft.tell_positions, "setup"),
        System(thrust.write_helms, "orders"),
        System(thrust.Helm.move_all, "move", name="move_by_thrust"),
        System(move_freely, "move", after="move_by_thrust", name="move_freely"),
        System(gunnery.open_fire, "action", after="launches_done"),
        System(gunnery.reload_guns, "end", after="harm_done"),
        System(mending.mend_systems, "end", after="harm_done"),
    ]


@hookimpl
def tidewar_orders() -> list[type[Order]]:
    return [thrust.Helm, free.Move, gunnery.Fire, mending.Repair]


@hookimpl
def tidewar_modifiers() -> list[Modifier]:
    return [Modifier(Armament, gunnery.count_working_guns)]


@hookimpl
def tidewar_statistics() -> list[Statistic]:
    return [
        Statistic("shots", SalvoFired, _shots, "Shots of direct fire"),
        Statistic("fire_damage", SalvoFired, _damage, "Damage rolled, by weapon", detail=True),
        Statistic("systems_lost", ThresholdChecked, _lost, "Systems lost by craft", detail=True),
        Statistic("systems_mended", mending.RepairTried, _mended, "Systems mended", detail=True),
    ]


@hookimpl
def tidewar_reference() -> list[Reference]:
    return [cards.cards]


def _shots(salvo: SalvoFired) -> Mapping[str, int]:
    return {"fired": len(salvo.scores), "hit": len(salvo.damage)}


def _damage(salvo: SalvoFired) -> Mapping[str, int]:
    return {salvo.weapon: sum(salvo.damage)}


# A ruleset with its own subclass of an event keeps its own count.


def _lost(check: ThresholdChecked) -> Mapping[str, int]:
    return Counter(check.lost) if type(check) is ThresholdChecked else {}


def _mended(tried: mending.RepairTried) -> Mapping[str, int]:
    return {tried.system: tried.repaired} if type(tried) is mending.RepairTried else {}
