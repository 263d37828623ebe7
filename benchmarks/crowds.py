"""How the cost of a unit's turn grows with the units and sides on the table. Timed by CPU."""

from collections.abc import Iterator
from functools import partial
from itertools import product
from math import sqrt
from pathlib import Path
from tempfile import TemporaryDirectory

from commands import megabytes
from table import Row, seconds

import tidewar as tw

FLEETS = {"DSVs": "aquazone.small_dsv", "boats": "h2o.small_ship"}
UNIT = "CPU µs a unit-turn"


def write(folder: str, kind: str, sides: int, each: int, width: float, height: float) -> str:
    """Write a scenario of six turns, and return its path."""
    ruleset = kind.partition(".")[0]
    fleet = f'units = [{{ type = "{kind}", count = {each} }}]'
    lines = [f'rulesets = ["{ruleset}"]', "turns = 6", f"sea = {{ {width = }, {height = } }}"]
    lines += [f"[sides.s{number}]\n{fleet}" for number in range(sides)]
    path = Path(folder, f"{sides}-{each}.toml")
    path.write_text("\n".join(lines), "utf-8")
    return str(path)


def sea_for(layout: str, units: int) -> tuple[int, int]:
    """A unit for every 12" of front in `lines`, or for every 300 square inches in `ranks`."""
    width = round(sqrt(450 * units))
    return (72, 6 * units) if layout == "lines" else (width, round(width * 2 / 3))


def cost(path: str, battles: int) -> float:
    scenario, turns = tw.load_scenario(path), list[int]()
    spent = seconds(lambda: turns.extend(tw.run(scenario, 1, n).unit_turns for n in range(battles)))
    return 1e6 * spent / sum(turns)


def compared(measure: str, large: str, small: str, battles: int) -> Row:
    """One large battle, between two batches of small ones."""
    before, figure, after = cost(small, battles), cost(large, 1), cost(small, battles)
    return Row.of(measure, UNIT, [(figure, (before + after) / 2)])


def crowds() -> Iterator[Row]:
    for layout, (fleet, kind) in product(("lines", "ranks"), FLEETS.items()):
        with TemporaryDirectory() as folder:
            large, small = (
                write(folder, kind, 2, n // 2, *sea_for(layout, n)) for n in (2000, 200)
            )
            yield compared(f"2,000 {fleet} in {layout}, against 200", large, small, 3)
            if (layout, fleet) == ("lines", "DSVs"):
                peaks = megabytes(large, 1), megabytes(small, 1)
                yield Row.of("Peak memory in the same", "MB", [peaks])


def melee(folder: str, people: int) -> str:
    """Write a scenario of two ships side by side, with so many named punks in each."""
    punks = ", ".join(f'{{ name = "Punk {n}", hp = 8, level = 1 }}' for n in range(people))
    ship = f'type = "h2o.small_ship"\nmax_crew = {people}\npunks = [{punks}]'
    ships = [f"[[sides.s{x}.units]]\nat = [{x}, 20]\n{ship}" for x in (30, 34)]
    path = Path(folder, f"{people}.toml")
    path.write_text("\n".join(['rulesets = ["h2o"]', "turns = 6", *ships]), "utf-8")
    return str(path)


def people() -> Iterator[Row]:
    with TemporaryDirectory() as folder:
        pair = [partial(tw.record, tw.load_scenario(melee(folder, n)), 1) for n in (100, 10)]
        sizes, path = list[float](), Path(folder, "melee.jsonl")
        for recorded in pair:
            recorded().save(path)
            sizes.append(path.stat().st_size / 1000)
        times = [(1000 * seconds(pair[0]), 1000 * seconds(pair[1])) for _ in range(5)]
        yield Row.of("Recording 200 named people, against 20", "CPU ms", times)
        yield Row.of("The file of the same", "kB", [(sizes[0], sizes[1])])


def sides() -> Iterator[Row]:
    for fleet, kind in FLEETS.items():
        with TemporaryDirectory() as folder:
            large, small = (write(folder, kind, count, 1, 72, 48) for count in (300, 60))
            yield compared(f"300 {fleet} on one table, each a side, against 60", large, small, 3)
