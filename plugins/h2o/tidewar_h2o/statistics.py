"""The figures that `sim` reports for H2O."""

import tidewar as tw
from tidewar_h2o.events import (
    FubarRolled,
    MegdapusSurfaced,
    RepairTried,
    ShipTaken,
    ShotFired,
    WeatherSet,
)

_SHOTS = {
    "miss": {"shots": 1},
    "hit": {"shots": 1, "hits": 1},
    "crit": {"shots": 1, "hits": 1, "crits": 1},
    "break": {"shots": 1, "broken guns": 1},
}


def _repairs(event: RepairTried) -> dict[str, float]:
    return {"tried": 1, "SP repaired": event.restored, "guns mended": int(bool(event.mended))}


def _taken(event: ShipTaken) -> dict[str, float]:
    return {"captures" if event.captured else "left adrift": 1}


STATISTICS = [
    tw.Statistic("gunnery", ShotFired, lambda shot: _SHOTS[shot.outcome], "Ship weapons fired"),
    tw.Statistic(
        "fubars", FubarRolled, lambda roll: {roll.result: 1}, "FUBARs by result", detail=True
    ),
    tw.Statistic("repairs", RepairTried, _repairs, "Repair actions", detail=True),
    tw.Statistic(
        "megdapus", MegdapusSurfaced, lambda _: {"summons": 1}, "Megdapus summons", detail=True
    ),
    tw.Statistic("boarding", ShipTaken, _taken, "Ships that lost all their defenders"),
    tw.Statistic(
        "weather", WeatherSet, lambda sky: {sky.weather: 1}, "Battles by weather", detail=True
    ),
]
