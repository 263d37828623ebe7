"""Full Thrust, by Ground Zero Games, made of `tidewar.parts`.

The figures are for the second edition, from fans' notes and neighbouring editions: no rulebook
was read. (R) marks our reading and (H) our house rule. The ships are our own designs.
Movement, hull rows and thresholds are the parts' own, so they need no code here.
"""

from collections.abc import Iterator
from pathlib import Path

import tidewar as tw
from tidewar.decisions import Permit
from tidewar.handouts import Card

from . import fighters, ships

DATA = tw.read_toml(Path(__file__).with_name("data.toml"))


@tw.hookimpl
def tidewar_tables() -> list[tw.Table]:
    return [tw.Table("beams", tuple[int, int, int], DATA["beams"])]


@tw.hookimpl
def tidewar_unit_types() -> dict[str, tw.UnitType]:
    designs = {name: ships.Ship(**fields) for name, fields in DATA["ships"].items()}
    return {**designs, "fighters": fighters.Group(**DATA["fighters"])}


@tw.hookimpl
def tidewar_systems() -> list[tw.System]:
    launch = tw.asking(fighters.OpenBays)
    return [tw.System(launch, "move", after="tidewar.move_by_thrust", before="tidewar.move_freely")]


@tw.hookimpl
def tidewar_orders() -> list[type[tw.Order]]:
    return [fighters.Launch]


@tw.hookimpl
def tidewar_modifiers() -> list[tw.Modifier]:
    return [tw.Modifier(Permit, ships.limit_targets), tw.Modifier(tw.Hit, ships.shoot_missile)]


@tw.hookimpl
def tidewar_reference() -> list[object]:
    return [cards]


def cards(battle: tw.Battle) -> Iterator[Card]:
    for unit in battle.units:
        if isinstance(ship := unit.type, ships.Ship):
            cost = f"Mass {ship.mass}, and {ship.points:g} points in Full Thrust"
            yield Card("", [[cost]], unit=unit.name)
    yield Card("Full Thrust: rules", list(DATA["rules"].items()), note=DATA["credit"])
    beams = battle.table("fullthrust.beams")
    rows = [(band.key, *band.row) for band in beams.bands]
    yield Card("Boxes for each beam die", rows, ("Screens", "4", "5", "6"), beams.description)
