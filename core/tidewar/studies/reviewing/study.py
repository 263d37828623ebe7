"""`review`: what is wrong with a game."""

from collections.abc import Sequence
from functools import partial

from tidewar.base.arguments import choose_seed, whole_number
from tidewar.studies.reviewing.orders import Orders
from tidewar.studies.reviewing.overview import CHECKS, Overview
from tidewar.studies.reviewing.probes import Probe, Watched, probes_of
from tidewar.studies.reviewing.results import Review
from tidewar.studies.reviewing.watching import WatchedJob, never_met
from tidewar.studies.session import Progress, ScenarioSource, Session, as_scenario
from tidewar.studies.stats.intervals import z_for
from tidewar.studies.variants import play_on, stages

BATTLES, MOST_BATTLES = 400, 20_000
FIRST_LOOK = 50
ALLOWANCE = 8
"""After two looks, all the variants together may reach this many times `battles`."""
WATCHED = 25
"""How many of a variant's battles are watched, to see which orders are given in it."""


def review(
    scenario: ScenarioSource,
    battles: int = BATTLES,
    seed: int | None = None,
    *,
    workers: int | None = None,
    cluster: str | None = None,
    progress: Progress = False,
) -> Review:
    """Playtest a scenario: watch `battles` battles, then forbid each side each order in turn.

    A variant gets up to as many battles, on the same dice. The rest is as for `simulate`.
    """
    base, session = as_scenario(scenario), Session(workers, cluster, progress)
    battles, seed = whole_number("battles", battles, 1, MOST_BATTLES), choose_seed(seed)
    usual, rematched = Watched(base, {}, seed), max(2 * FIRST_LOOK, battles // 4)
    with session.open((base,), None):
        session.bar.total = battles
        job = partial(WatchedJob, watched=battles, rematched=rematched)
        play_on(session, [usual], battles, job)
        probes = list(probes_of(usual)) if usual.rows else []
        weapons = {weapon for it in usual.notes.values() for weapon, _ in it.hits}
        checks = CHECKS + len(weapons) + len(probes)
        _play(session, probes, battles, z := z_for(checks))
    variants = {f"{it.side}: {it.how} {it.subject}".strip(): it.study() for it in probes}
    studies = [usual.study(), *variants.values()]
    overview, orders = Overview(usual, probes, z, rematched), Orders(usual, probes, z)
    found = [*overview.findings(), *orders.findings()] if usual.rows else []
    unused = never_met(base, set().union(*(it.met for it in usual.notes.values())))
    return Review(
        title=base.name,
        command=base.command("review", "--seed", str(seed), "-n", str(battles)),
        seed=seed,
        failed=sum(it.failed for it in studies),
        findings=tuple(flaw for _, flaw in sorted(found, key=lambda pair: -pair[0])),
        scores=overview.scores,
        orders=orders.worths,
        pace=overview.pace,
        hits=overview.hits,
        unused={**({"orders": orders.impossible} if orders.impossible else {}), **unused},
        checks=checks,
        battles=sum(it.battles for it in studies),
        base=studies[0],
        variants=variants,
    )


def _play(session: Session, probes: Sequence[Probe], battles: int, z: float) -> None:
    """Play the variants in rounds, and drop each once more battles would tell little."""
    job, going, done = partial(WatchedJob, watched=WATCHED), probes, 0
    for until in stages(battles, FIRST_LOOK):
        left = ALLOWANCE * battles - sum(it.tally.battles for it in probes)
        if done >= 2 * FIRST_LOOK:
            still_open = (it for it in going if it.is_open(z, battles))
            affordable = max(0, left) // (until - done)
            going = sorted(still_open, key=lambda it: it.cost(z).margin)[:affordable]
        elif done:
            going = [it for it in going if it.needs_second_look(z, battles)]
        if not going:
            return
        session.bar.total = session.bar.n + max(left, len(going) * (until - done))
        play_on(session, going, until, job)
        done = until
