"""Gyrocopters: a small air ruleset in d100, made of parts. It knows no other ruleset."""

from pathlib import Path

import tidewar as tw

from .craft import Gyro, Gyrocopters, Location, Struck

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
def tidewar_statistics() -> list[tw.Statistic]:
    return [tw.Statistic("struck", Struck, lambda it: {it.location: 1}, "Where flyers were hit")]
