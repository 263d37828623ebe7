"""`simulate`: many battles of one scenario."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import ExitStack
from itertools import islice
from pathlib import Path

from tidewar.base.arguments import choose_seed
from tidewar.base.errors import InputError
from tidewar.base.outputs import FilePath, check_outputs
from tidewar.scenario.scenario import Scenario
from tidewar.scenario.swap import swap_overrides
from tidewar.studies.jobs import Job, Row
from tidewar.studies.results import Study
from tidewar.studies.session import (
    BATTLES,
    Progress,
    ProgressBar,
    ScenarioSource,
    Session,
    as_scenario,
    count,
    margin_of,
    tally_for,
)
from tidewar.studies.stats.tally import Tally
from tidewar.studies.storage.spreadsheet import Spreadsheet
from tidewar.studies.storage.store import Store

PRECISION_CAP = 100_000
CHECK_EVERY = 50
"""Precision is checked at multiples of this, so where a study stops depends on its dice alone."""


def simulate(
    scenario: ScenarioSource,
    battles: int | None = None,
    seed: int | None = None,
    *,
    precision: float | None = None,
    swap_sides: bool = False,
    out: FilePath | None = None,
    csv: FilePath | None = None,
    workers: int | None = None,
    cluster: str | None = None,
    progress: Progress = False,
) -> Study:
    """Play `battles` battles, 1,000 by default, on every core unless `workers` says otherwise.

    With `precision`, stop once every side's interval is that tight either way; `battles` is then
    the cap, 100,000 by default. `swap_sides` plays the battles in pairs on the same dice, one from
    each deployment. `out` is a study file to write, resume or extend, and `csv` gets a row a
    battle. `cluster` is the address of a Dask scheduler.
    """
    scenario, session = as_scenario(scenario), Session(workers, cluster, progress)
    if precision is not None:
        precision = margin_of("precision", precision, "0.01 for one point either way")
    usual = PRECISION_CAP if precision else BATTLES
    planned = usual if battles is None else count("battles", battles)
    scenarios: tuple[Scenario, ...] = (scenario,)
    if swap_sides:
        if scenario.position:
            raise InputError("the sides cannot be swapped in a position from a record")
        scenarios += (scenario.with_overrides(swap_overrides(scenario)),)
        planned += planned % 2
    if out is not None and (suffix := Path(out).suffix.lower()) in (".csv", ".html"):
        raise InputError(f"--out writes an SQLite study. For {out}, use --{suffix[1:]}.")
    check_outputs([csv], files_of(scenario), study=out)
    with ExitStack() as stack:
        store = None
        if out is not None:
            store = stack.enter_context(Store(out, writing=True))
            seed = store.manifest.heading.seed if seed is None and store.manifest else seed
        job = Job(scenarios, choose_seed(seed))
        tally = tally_for(job)
        sheet = stack.enter_context(Spreadsheet(tally.meta, csv))
        seconds, finished = 0.0, False
        if store:
            store.begin(job, tally.meta, planned, precision)
            seconds = store.seconds
            finished = _add_up(islice(store.rows(), planned), tally, precision, sheet.add)
        if not finished and tally.battles < planned:
            with session.open(scenarios, planned - tally.battles):
                rows = session.play(job, tally.battles, planned)
                if store:
                    rows = store.keeping(rows, lambda: session.seconds)
                if precision:
                    rows = _forecasting(rows, tally, precision, planned, session.bar)
                _add_up(rows, tally, precision, sheet.add)
                seconds += session.seconds
        if store:
            store.commit()
        sheet.write()
    return tally.study(scenario, seconds, planned, precision)


def files_of(scenario: Scenario) -> list[Path]:
    """The files that a scenario was made from, which no output may replace."""
    plugins = scenario.plugins.values()
    return [*scenario.origin.files, *(plugin.path for plugin in plugins if plugin.path)]


def _add_up(
    rows: Iterable[Row], tally: Tally, precision: float | None, keep: Callable[[Row], None]
) -> bool:
    """Tally rows. Returns whether it stopped early: at the precision, or as every battle fails."""
    for row in rows:
        tally.add(row)
        keep(row)
        if precision is None or tally.battles % CHECK_EVERY:
            continue
        if tally.margin <= precision or tally.failed == tally.battles:
            return True
    return False


def _forecasting(
    rows: Iterable[Row], tally: Tally, precision: float, cap: int, bar: ProgressBar
) -> Iterator[Row]:
    """Keep the bar's end at the number of battles that the precision looks like needing."""
    for row in rows:
        yield row
        if tally.battles % CHECK_EVERY == 0:
            needed = min(cap, int(tally.battles * (tally.margin / precision) ** 2) + CHECK_EVERY)
            bar.total = bar.n + needed - tally.battles
