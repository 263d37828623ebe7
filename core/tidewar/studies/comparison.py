"""`compare`: what one change does."""

from collections.abc import Mapping
from typing import Any

from tidewar.base.arguments import choose_seed
from tidewar.base.errors import InputError
from tidewar.base.spelling import quoted
from tidewar.scenario.reading.overrides import as_data
from tidewar.scenario.values import values_at
from tidewar.studies.results import Comparison
from tidewar.studies.session import BATTLES, Progress, ScenarioSource, Session, as_scenario, count
from tidewar.studies.stats.differences import Differences
from tidewar.studies.variants import Variant, play_together


def compare(
    scenario: ScenarioSource,
    vs: Mapping[str, Any],
    battles: int = BATTLES,
    seed: int | None = None,
    *,
    workers: int | None = None,
    cluster: str | None = None,
    progress: Progress = False,
) -> Comparison:
    """Play `battles` battles of a scenario, and again on the same dice with the changes in `vs`.

    `vs` has dotted keys, as `--set` does. The other arguments are as for `simulate`.
    """
    base, session = as_scenario(scenario), Session(workers, cluster, progress)
    battles, seed = count("battles", battles), choose_seed(seed)
    if not isinstance(vs, Mapping):
        raise InputError(f"vs should be the changes, as in {{'turns': 20}}, not {quoted(vs)}")
    before, after = Variant(base, {}, seed, 2), Variant(base, vs, seed, 2)
    differences = Differences(before.tally.meta, after.tally.meta)
    with session.open((base, after.scenario), 2 * battles):
        for _, (one, other) in play_together(session, (before, after), battles):
            differences.add(one, other)
    pairs, changes = differences.winners, as_data(vs)
    sides = {**base.sides, **after.scenario.sides}
    return Comparison(
        title=base.name,
        command=after.command(),
        seed=seed,
        changes=changes,
        pairs=pairs.total(),
        failed=before.tally.failed + after.tally.failed,
        difference={side: pairs.difference(side) for side in sides},
        winner_changed=pairs.changed(),
        base=before.study(),
        variant=after.study(),
        before={key: values_at(base, key) for key in changes},
        differing=differences.differing,
        moved=differences.changes(),
    )
