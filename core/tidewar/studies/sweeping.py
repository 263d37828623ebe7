"""`sweep`: a study for every point of a grid."""

from collections.abc import Iterable, Mapping
from itertools import product
from typing import Any

from tidewar.base.arguments import choose_seed
from tidewar.studies.axes import checked_grid, format_axis
from tidewar.studies.results import Cell, Sweep
from tidewar.studies.session import BATTLES, Progress, ScenarioSource, Session, as_scenario, count
from tidewar.studies.variants import Run, play_on


def sweep(
    scenario: ScenarioSource,
    grid: Mapping[str, Iterable[Any]],
    battles: int = BATTLES,
    seed: int | None = None,
    *,
    workers: int | None = None,
    cluster: str | None = None,
    progress: Progress = False,
) -> Sweep:
    """Play `battles` battles, on the same dice, for every combination of the values in `grid`.

    `grid` has dotted keys, as `--set` does. Every cell is checked before any is played. The other
    arguments are as for `simulate`.
    """
    base, session = as_scenario(scenario), Session(workers, cluster, progress)
    battles, seed, axes = count("battles", battles), choose_seed(seed), checked_grid(grid)
    points = [dict(zip(axes, values, strict=True)) for values in product(*axes.values())]
    variants = [base.with_overrides(point) for point in points]
    studies = []
    with session.open(variants, battles * len(points)):
        for variant in variants:
            play_on(session, [run := Run(variant, seed, len(points))], battles)
            studies.append(run.study())
    words = [format_axis(key, values) for key, values in axes.items()]
    command = base.command("sweep", "--seed", str(seed), *words, "-n", str(battles))
    failed = sum(study.failed for study in studies)
    return Sweep(base.name, command, seed, failed, axes, tuple(map(Cell, points, studies)))
