"""AquaZone, by Phil Dutré: submarines and sea creatures, on Full Thrust."""

from pathlib import Path

import tidewar as tw
from tidewar.captains import Outlook
from tidewar.decisions import Armament
from tidewar.house import Reading
from tidewar_aquazone import checks, components, events, orders, reference, types
from tidewar_aquazone.captains import RANDOM, TACTICIAN
from tidewar_aquazone.captains.outlook import count_missiles
from tidewar_aquazone.components import Hull, Missile, Systems, Tubes
from tidewar_aquazone.decisions import LaunchMissiles, RepairSystems, SteerMissiles, WriteOrders
from tidewar_aquazone.events import (
    DamageRolled,
    HullDamaged,
    MissileExploded,
    MissileLaunched,
    MissileSpent,
    RamTried,
    RepairTried,
    ThresholdChecked,
)
from tidewar_aquazone.objectives.escort import Escort
from tidewar_aquazone.objectives.stingray import Herd, move_stingrays
from tidewar_aquazone.objectives.warhead import RecoverWarhead
from tidewar_aquazone.options import FORMER_DEFAULTS, READINGS, AquaZone
from tidewar_aquazone.orders import Fire, Helm, Load, Ram, Repair, Steer, Unload
from tidewar_aquazone.rules import firing, guided, movement, rams, repairs, seekers, tubes, writing
from tidewar_aquazone.rules.damage import DamageRow, Score
from tidewar_aquazone.statistics import STATISTICS
from tidewar_aquazone.types import Animal, Dsv, Stingray, lose_added_systems, tell_positions

__all__ = [
    "Animal",
    "AquaZone",
    "DamageRolled",
    "Dsv",
    "Fire",
    "Helm",
    "Hull",
    "HullDamaged",
    "LaunchMissiles",
    "Load",
    "Missile",
    "MissileExploded",
    "MissileLaunched",
    "MissileSpent",
    "Ram",
    "RamTried",
    "Repair",
    "RepairSystems",
    "RepairTried",
    "Steer",
    "SteerMissiles",
    "Systems",
    "ThresholdChecked",
    "Tubes",
    "Unload",
    "WriteOrders",
    "components",
    "events",
    "orders",
    "types",
]

_DATA = Path(__file__).with_name("data")


@tw.hookimpl
def tidewar_about() -> tw.About:
    return tw.About(former_defaults=FORMER_DEFAULTS)


@tw.hookimpl
def tidewar_options() -> type[tw.Settings]:
    return AquaZone


@tw.hookimpl
def tidewar_readings() -> list[Reading]:
    return READINGS


@tw.hookimpl
def tidewar_tables() -> list[tw.Table]:
    return [
        tw.Table(name, Score if name == "thresholds" else DamageRow, data)
        for name, data in tw.read_toml(_DATA / "tables.toml").items()
    ]


@tw.hookimpl
def tidewar_unit_types() -> dict[str, tw.UnitType]:
    data = tw.read_toml(_DATA / "types.toml")
    kinds: dict[str, type[tw.UnitType]] = {"dsv": Dsv, "animal": Animal, "stingray": Stingray}
    return {name: kinds[kind](**fields) for kind in data for name, fields in data[kind].items()}


@tw.hookimpl
def tidewar_systems() -> list[tw.System]:
    return [
        tw.System(lose_added_systems, "setup"),
        tw.System(tell_positions, "setup", after="lose_added_systems"),
        tw.System(writing.write_orders, "orders"),
        tw.System(guided.fly_guided_missiles, "pre_move"),
        tw.System(guided.blast_at_once, "pre_move", after="fly_guided_missiles"),
        tw.System(movement.carry_out_other_orders, "move", before="move_vessels"),
        tw.System(movement.move_vessels, "move"),
        tw.System(move_stingrays, "post_move"),
        tw.System(guided.blast_after_moves, "post_move", after="move_stingrays"),
        tw.System(seekers.fly_heat_seekers, "post_move", after="blast_after_moves"),
        tw.System(rams.resolve_rams, "contact"),
        tw.System(firing.launch_missiles, "action", before="tidewar.launches_done"),
        tw.System(tubes.finish_loading, "end", after="tidewar.harm_done"),
        tw.System(repairs.repair_systems, "end", after="finish_loading"),
    ]


@tw.hookimpl
def tidewar_orders() -> list[type[tw.Order]]:
    return [Helm, Load, Unload, Ram, Fire, Steer, Repair]


@tw.hookimpl
def tidewar_captains() -> list[tw.Captain]:
    return [RANDOM, TACTICIAN]


@tw.hookimpl
def tidewar_modifiers() -> list[tw.Modifier]:
    return [tw.Modifier(Outlook, count_missiles), tw.Modifier(Armament, firing.count_working_tubes)]


@tw.hookimpl
def tidewar_objectives() -> dict[str, type[tw.Objective]]:
    return {"herd": Herd, "warhead": RecoverWarhead, "escort": Escort}


@tw.hookimpl
def tidewar_statistics() -> tuple[tw.Statistic, ...]:
    return STATISTICS


@tw.hookimpl
def tidewar_checks() -> list[object]:
    return [checks.check_speeds, checks.check_damage, checks.check_tables]


@tw.hookimpl
def tidewar_reference() -> list[object]:
    return [reference.cards]
