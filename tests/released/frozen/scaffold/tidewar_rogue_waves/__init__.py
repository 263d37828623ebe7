"""Rogue waves, and a lifeboat that rides them."""

import tidewar as tw

from .rules import Options, WaveStruck, roll_for_waves


@tw.hookimpl
def tidewar_about() -> tw.About:
    return tw.About(requires=["h2o"], api=1)


@tw.hookimpl
def tidewar_options() -> type[tw.Settings]:
    return Options


@tw.hookimpl
def tidewar_unit_types() -> dict[str, dict[str, object]]:
    return {"lifeboat": {"base": "h2o.small_ship", "sp": 20, "tags": ["self-righting"]}}


@tw.hookimpl
def tidewar_systems() -> list[tw.System]:
    return [tw.System(roll_for_waves, "end", before="tidewar.harm_done")]


@tw.hookimpl
def tidewar_statistics() -> list[tw.Statistic]:
    return [tw.Statistic("waves", WaveStruck, lambda wave: {"points": wave.points}, "Wave damage")]
