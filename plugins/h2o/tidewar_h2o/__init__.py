"""H2O-Pocalypse ship combat: hydropunk boats, their crews, the weather and the Megdapus."""

from collections.abc import Callable, Iterable, Mapping

import tidewar as tw
from tidewar.decisions import Armament
from tidewar.house import Reading
from tidewar_h2o import checks, components, events, orders, reference, types
from tidewar_h2o.captains.tactician import act_to_win
from tidewar_h2o.components import Deck, Elements, Guns, Hull, Rig
from tidewar_h2o.objectives.quarries import Capture, Hunt
from tidewar_h2o.objectives.race import Race, watch_racers
from tidewar_h2o.options import H2O, READINGS, Purse
from tidewar_h2o.orders import ChooseActions
from tidewar_h2o.rules import rounds, weather
from tidewar_h2o.rules.crew.fates import bleed_out, recover_bodies
from tidewar_h2o.rules.crew.wounds import hurt_punk
from tidewar_h2o.rules.damage import Fubar, FubarRolled, deal_ship_damage
from tidewar_h2o.rules.fubars import FUBAR_EFFECTS, take_up_positions
from tidewar_h2o.rules.gunnery import ShotFired
from tidewar_h2o.rules.megdapus import Megdapus, rouse_megdapus
from tidewar_h2o.rules.targets import limit_weapons
from tidewar_h2o.statistics import STATISTICS
from tidewar_h2o.tables import DATA, EffectRow, read_tables
from tidewar_h2o.types import Ship

__all__ = [
    "H2O",
    "ChooseActions",
    "Deck",
    "EffectRow",
    "Elements",
    "Fubar",
    "FubarRolled",
    "Guns",
    "Hull",
    "Rig",
    "Ship",
    "ShotFired",
    "components",
    "deal_ship_damage",
    "events",
    "hurt_punk",
    "orders",
    "types",
]


@tw.hookimpl
def tidewar_about() -> tw.About:
    return tw.About(former_defaults={"3d502b8": {"speargun_damage": "d6", "speargun_range": 60}})


@tw.hookimpl
def tidewar_options() -> type[tw.Settings]:
    return H2O


@tw.hookimpl
def tidewar_readings() -> Iterable[Reading]:
    return READINGS


@tw.hookimpl
def tidewar_side_options() -> type[tw.Settings]:
    return Purse


@tw.hookimpl
def tidewar_tables() -> Iterable[tw.Table | tw.Effect]:
    return [*read_tables(), *FUBAR_EFFECTS, *weather.WEATHER_EFFECTS]


@tw.hookimpl
def tidewar_unit_types() -> Mapping[str, tw.UnitType]:
    data = tw.read_toml(DATA / "types.toml")
    return {
        **{name: Ship(**fields) for name, fields in data["ships"].items()},
        **{name: Megdapus(**fields) for name, fields in data["creatures"].items()},
    }


@tw.hookimpl
def tidewar_systems() -> Iterable[tw.System]:
    return [
        tw.System(weather.roll_weather, "setup"),
        tw.System(weather.raise_wind, "setup", after="roll_weather"),
        tw.System(take_up_positions, "setup", after="raise_wind"),
        tw.System(rounds.roll_initiative, "setup", after="take_up_positions"),
        tw.System(rounds.hoist_flags, "setup", after="roll_initiative"),
        tw.System(weather.apply_weather, "start"),
        tw.System(watch_racers, "contact"),
        tw.System(rounds.activate_ships, "action", after="tidewar.launches_done"),
        tw.System(rouse_megdapus, "action", after="activate_ships"),
        tw.System(bleed_out, "end", after="tidewar.harm_done"),
    ]


@tw.hookimpl
def tidewar_listeners() -> Iterable[tw.Listener]:
    return [tw.Listener(tw.BattleEnded, recover_bodies)]


@tw.hookimpl
def tidewar_modifiers() -> Iterable[tw.Modifier]:
    return [tw.Modifier(Armament, limit_weapons)]


@tw.hookimpl
def tidewar_orders() -> Iterable[type[tw.Order]]:
    return orders.ORDERS


@tw.hookimpl
def tidewar_captains() -> Iterable[tw.Captain]:
    return [tw.Captain("tactician", {ChooseActions: act_to_win})]


@tw.hookimpl
def tidewar_objectives() -> Mapping[str, type[tw.Objective]]:
    return {"race": Race, "hunt": Hunt, "capture": Capture}


@tw.hookimpl
def tidewar_statistics() -> Iterable[tw.Statistic]:
    return STATISTICS


@tw.hookimpl
def tidewar_checks() -> Iterable[Callable[..., Iterable[tw.Problem]]]:
    return [
        checks.check_budgets,
        checks.check_weather,
        checks.check_crews,
        checks.check_characters,
        checks.check_positions,
    ]


@tw.hookimpl
def tidewar_reference() -> Iterable[Callable[..., object]]:
    return [reference.cards]
