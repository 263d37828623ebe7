"""`sweep`: a study for every point of a grid."""

from collections.abc import Iterable, Mapping
from itertools import product
from typing import Any

from tidewar.base.arguments import choose_seed
from tidewar.studies.description import Heading
from tidewar.studies.grid import checked_grid, format_axis
from tidewar.studies.results import Cell, Sweep
from tidewar.studies.rows import Job
from tidewar.studies.session import BATTLES, ScenarioSource, Venue, as_scenario, count
from tidewar.studies.stats.tally import Tally


def sweep(
    scenario: ScenarioSource,
    grid: Mapping[str, Iterable[Any]],
    battles: int = BATTLES,
    seed: int | None = None,
    *,
    workers: int | None = None,
    cluster: str | None = None,
    progress: bool = False,
) -> Sweep:
    """Play `battles` battles, on the same dice, for every combination of the values in `grid`.

    `grid` has dotted keys, as `--set` does. Every cell is checked before any is played. The other
    arguments are as for `simulate`.
    """
    base, venue = as_scenario(scenario), Venue(workers, cluster, progress)
    battles, seed, axes = count("battles", battles), choose_seed(seed), checked_grid(grid)
    points = [dict(zip(axes, values, strict=True)) for values in product(*axes.values())]
    variants = [base.with_overrides(point) for point in points]
    cells = []
    with venue.open(variants, battles * len(points)) as session:
        for point, variant in zip(points, variants, strict=True):
            job = Job((variant,), seed)
            tally = Tally(Heading.of(job))
            for row in session.play(job, 0, battles):
                tally.add(row)
            cells.append(Cell(point, tally.study(variant, session.seconds)))
    words = [format_axis(key, values) for key, values in axes.items()]
    command = Heading.of(Job((base,), seed)).command("sweep", *words, "-n", battles)
    failed = sum(cell.study.failed for cell in cells)
    return Sweep(base.name, command, seed, axes, failed, tuple(cells))
