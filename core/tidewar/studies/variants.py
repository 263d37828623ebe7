"""Variants of a scenario, played side by side on the same dice."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from typing import Any

from tidewar.scenario.reading.overrides import as_data, format_setting
from tidewar.scenario.scenario import Scenario
from tidewar.studies.jobs import Job, Row
from tidewar.studies.results import Study
from tidewar.studies.session import Session, tally_for


class Variant:
    """A scenario with `changes`, and its battles so far. `shared_by` is as for `tally_for`."""

    def __init__(
        self, base: Scenario, changes: Mapping[str, Any], seed: int, shared_by: int
    ) -> None:
        self.base, self.changes, self.seed = base, changes, seed
        self.scenario = base.with_overrides(changes) if changes else base
        self.tally = tally_for(Job((self.scenario,), seed), shared_by)
        self.seconds = 0.0

    def study(self) -> Study:
        return self.tally.study(self.scenario, self.seconds)

    def command(self) -> str:
        """The `compare` that plays the same battles."""
        words = [
            word
            for key, value in as_data(self.changes).items()
            for word in ("--vs", format_setting(key, value))
        ]
        battles = str(self.tally.battles)
        return self.base.command("compare", "--seed", str(self.seed), *words, "-n", battles)


def play_together(
    session: Session, variants: Sequence[Variant], until: int, kind: Callable[..., Job] = Job
) -> Iterator[tuple[int, tuple[Row, ...]]]:
    """Play on up to battle `until`. Yields each battle's number, and its row in each variant."""
    start, size = variants[0].tally.battles, len(variants)
    job = kind(tuple(it.scenario for it in variants), variants[0].seed)
    played = session.play(job, start * size, until * size)
    for number, rows in enumerate(zip(*[played] * size, strict=True), start):
        for variant, row in zip(variants, rows, strict=True):
            variant.tally.add(row)
        yield number, rows
    for variant in variants:
        variant.seconds += session.seconds / size
