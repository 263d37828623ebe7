"""`audit`: whether a result belongs to the scenario, or to a captain or a reading of the rules."""

from tidewar.base import limits
from tidewar.base.arguments import choose_seed, whole_number
from tidewar.studies.auditing.captains import FIRST_LOOK, CaptainAudit
from tidewar.studies.auditing.evidence import overall
from tidewar.studies.auditing.results import Audit
from tidewar.studies.auditing.rules import RuleAudit, meaning
from tidewar.studies.results import Study
from tidewar.studies.session import (
    BATTLES,
    MOST_BATTLES,
    Progress,
    ScenarioSource,
    Session,
    as_scenario,
    count,
    margin_of,
)

MARGIN = 0.1
CAPTAIN_MARGINS = 2
"""A captain's margin as a multiple of a rule's. The admiral is too slow to measure a finer one."""

EFFORT = 100
"""The admiral's default effort. It is low, as more battles tell more than a deeper search does."""

ADMIRAL_UNIT_TURNS = 3
"""The unit-turns that each admiral plays for each plain battle, so small fights get more."""


def audit(
    scenario: ScenarioSource,
    battles: int = BATTLES,
    seed: int | None = None,
    *,
    admiral_battles: int | None = None,
    effort: int | None = None,
    margin: float = MARGIN,
    workers: int | None = None,
    cluster: str | None = None,
    progress: Progress = False,
) -> Audit:
    """Switch each unclear rule, and hand each side in turn to the admiral, on the same dice.

    A switch gets up to `battles` battles. A side gets up to `admiral_battles`: by default far
    fewer, and with 0 the captains go unchecked. `effort` is the admiral's.
    `margin` is the least that a rule must move a side's share of the battles to matter.
    """
    base, session = as_scenario(scenario), Session(workers, cluster, progress)
    battles, seed = count("battles", battles), choose_seed(seed)
    words = ["--seed", str(seed), "-n", str(battles)]
    if admiral_battles is not None:
        admiral_battles = whole_number("admiral_battles", admiral_battles, 0, MOST_BATTLES)
        words += ["--admiral-battles", str(admiral_battles)]
    more = {}
    if effort is not None:
        more["tidewar.effort"] = whole_number("effort", effort, 1, limits.EFFORT)
        words += ["--effort", str(effort)]
    elif not base.searched and "effort" not in base.document.get("tidewar", {}):
        more["tidewar.effort"] = EFFORT
    if (margin := margin_of("margin", margin, "0.05 for five points")) != MARGIN:
        words += ["--margin", str(margin)]
    command = base.command("audit", *words)
    if more and base.searched:  # Or a handover would change its rival's strength too.
        base, more = base.with_overrides(more), {}
    rules = RuleAudit(base, seed, margin)
    captains = CaptainAudit(base, seed, CAPTAIN_MARGINS * margin, more)
    with session.open((base,), None):
        rules.play(session, battles)
        study = rules.base.study()
        handed = _affordable(study) if admiral_battles is None else admiral_battles
        if handed and study.completed:
            captains.play(session, handed)
    gains, switches = captains.gains(), rules.switches()
    variants = [*(it.study for it in switches), *(it.study for it in gains.values())]
    findings = [*rules.findings(), *(it.finding for it in gains.values())]
    return Audit(
        title=base.name,
        command=command,
        seed=seed,
        verdict=overall(findings) if study.completed else "unsure",
        margin=margin,
        captain_margin=CAPTAIN_MARGINS * margin,
        effort=captains.handed[0].scenario.effort,
        failed=sum(it.failed for it in (study, *variants)),
        captains=gains,
        rules=switches,
        unused=rules.unused(),
        skipped=rules.skipped,
        meanings={key: meaning(base, key) for key in base.rulebook.readings},
        overruled=captains.overruled(),
        base=study,
    )


def _affordable(study: Study) -> int:
    """The default number of battles for each admiral, whose cost goes by a battle's size."""
    size = max(1, study.unit_turns / max(1, study.completed))
    return min(study.battles, max(FIRST_LOOK, int(ADMIRAL_UNIT_TURNS * study.battles / size)))
