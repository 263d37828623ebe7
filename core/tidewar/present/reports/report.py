"""A result's report, put together from the module for its kind of study."""

from collections.abc import Iterable
from importlib import import_module
from typing import NamedTuple

from tidewar.present.reports.blocks import Block, Headline, Output
from tidewar.present.text.figures import counted, listed
from tidewar.scenario.unjudged import unjudged_orders
from tidewar.studies.results import StudyResult
from tidewar.studies.stats.tally import MOST_FAILURES_KEPT


class Report(NamedTuple):
    """All that a renderer needs. `failures` is empty unless some battles failed."""

    output: Output
    kind: str
    title: str
    seed: int
    command: str
    failed: int
    headline: Headline
    blocks: list[Block]
    failures: str


def report_of(result: StudyResult, output: Output) -> Report:
    """The report of any kind of study, with the blocks that belong in one output."""
    kind = type(result).__name__
    module = import_module(f"{__package__}.kinds.{kind.lower()}")
    headline: Headline = module.headline(result)
    notes = [_unjudged(result), *headline.notes]
    headline = headline._replace(notes=[note for note in notes if note])
    blocks = [block for block in module.blocks(result) if output in block.outputs]
    failures = "\n".join(_failures(result, headline.failed_in)) if result.failed else ""
    about = result.title, result.seed, result.command, result.failed
    return Report(output, kind, *about, headline, blocks, failures)


def _unjudged(result: StudyResult) -> str:
    """A warning of the orders that a captain could not judge, if there are any."""
    line_ups = {
        frozenset(
            (it.blueprint.name, it.side and played.sides[it.side].captain) for it in played.units
        ): played
        for _, study in result.parts()
        if (played := study.scenario)
    }
    kinds = {f"'{kind.example}'": None for it in line_ups.values() for kind in unjudged_orders(it)}
    if not kinds:
        return ""
    return (
        f"A captain cannot judge {listed(list(kinds))}, so this result leaves "
        f"{'that order' if len(kinds) == 1 else 'those orders'} out. `tidewar check` says more."
    )


def _failures(result: StudyResult, where: str) -> Iterable[str]:
    """What went wrong in the battles that failed, and how to replay them."""
    failed = f"{counted(result.failed, 'battle')} failed{where and f' ({where})'}"
    yield f"{failed}, and no rate includes them."
    seen: set[str] = set()
    for failure in (each for _, study in result.parts() for each in study.failures):
        if failure.error not in seen and len(seen) < MOST_FAILURES_KEPT:
            seen.add(failure.error)
            yield f"  Battle {failure.battle}: {failure.error}"
            yield f"  To replay it: {failure.command}"
