"""`compare`: what one change does."""

from collections.abc import Mapping
from typing import Any

from tidewar.base.arguments import choose_seed
from tidewar.base.errors import InputError
from tidewar.base.spelling import quoted
from tidewar.scenario.reading.overrides import as_data, format_value
from tidewar.scenario.values import values_at
from tidewar.studies.jobs import Job
from tidewar.studies.results import Comparison
from tidewar.studies.session import BATTLES, ScenarioSource, Session, as_scenario, count, tally_for
from tidewar.studies.stats.intervals import Pairs


def compare(
    scenario: ScenarioSource,
    vs: Mapping[str, Any],
    battles: int = BATTLES,
    seed: int | None = None,
    *,
    workers: int | None = None,
    cluster: str | None = None,
    progress: bool = False,
) -> Comparison:
    """Play `battles` battles of a scenario, and again on the same dice with the changes in `vs`.

    `vs` has dotted keys, as `--set` does. The other arguments are as for `simulate`.
    """
    base, session = as_scenario(scenario), Session(workers, cluster, progress)
    battles, seed = count("battles", battles), choose_seed(seed)
    if not isinstance(vs, Mapping):
        raise InputError(f"vs should be the changes, as in {{'turns': 20}}, not {quoted(vs)}")
    variant = base.with_overrides(vs)
    before, after = (tally_for(Job((each,), seed), 2) for each in (base, variant))
    pairs = Pairs()
    with session.open((base, variant), 2 * battles):
        rows = session.play(Job((base, variant), seed), 0, 2 * battles)
        for one, other in zip(rows, rows, strict=True):
            before.add(one)
            after.add(other)
            if one.error is None and other.error is None:
                pairs[one.winner, other.winner] += 1
        seconds = session.seconds / 2
    changes = as_data(vs)
    words = [word for key in changes for word in ("--vs", f"{key}={format_value(changes[key])}")]
    return Comparison(
        title=base.name,
        command=before.meta.command("compare", *words, "-n", battles),
        seed=seed,
        changes=changes,
        pairs=pairs.total(),
        failed=before.failed + after.failed,
        difference={side: pairs.difference(side) for side in {**base.sides, **variant.sides}},
        winner_changed=pairs.changed(),
        base=before.study(base, seconds),
        variant=after.study(variant, seconds),
        before={key: values_at(base, key) for key in changes},
    )
