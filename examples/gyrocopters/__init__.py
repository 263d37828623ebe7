"""Gyrocopters: a small air ruleset in metres and d100. It knows no other ruleset."""

from pathlib import Path

import tidewar as tw
from tidewar.decisions import Armament

from . import flying
from .craft import Gyro, Gyrocopters, Location, Struck, silence_broken_gun

DATA = tw.read_toml(Path(__file__).with_name("data.toml"))


@tw.hookimpl
def tidewar_options() -> type[tw.Settings]:
    return Gyrocopters


@tw.hookimpl
def tidewar_tables() -> list[tw.Table]:
    return [tw.Table("location", Location, DATA["location"])]


@tw.hookimpl
def tidewar_unit_types() -> dict[str, tw.UnitType]:
    return {name: Gyro(**fields) for name, fields in DATA["types"].items()}


@tw.hookimpl
def tidewar_systems() -> list[tw.System]:
    fly = tw.asking(flying.ChooseCourse, together=True, otherwise=flying.Fly(0))
    shoot = tw.asking(flying.ChooseTarget, together=True)
    return [tw.System(fly, "move"), tw.System(shoot, "action", after="tidewar.launches_done")]


@tw.hookimpl
def tidewar_orders() -> list[type[tw.Order]]:
    return [flying.Fly, flying.Shoot]


@tw.hookimpl
def tidewar_modifiers() -> list[tw.Modifier]:
    return [tw.Modifier(Armament, silence_broken_gun)]


@tw.hookimpl
def tidewar_statistics() -> list[tw.Statistic]:
    return [
        tw.Statistic("shots", flying.Shot, lambda it: {"hit" if it.hit else "miss": 1}, "Harpoons"),
        tw.Statistic("struck", Struck, lambda it: {it.location: 1}, "Where gyrocopters were hit"),
    ]
