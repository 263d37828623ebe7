"""The parts of a report that describe studies: one alone, or a base beside its variant."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from tidewar.present.pages import charts
from tidewar.present.pages.charts import Bar, Chart
from tidewar.present.text.figures import percent
from tidewar.present.text.tables import Columns, Studies
from tidewar.studies.stats.intervals import Estimate, share

NAVY, PALE_NAVY = "#1f5673", "#a3bdcb"
MOST_SIDES_CHARTED = 12

OUTCOMES = {
    "victory": "Outright victory",
    "points": "Won on points",
    "draw": "Draw",
    "stalemate": "Stalemate",
    "turn_limit": "Undecided at the turn limit",
}
ENDINGS = {
    "fight": "the fight",
    "objective": "an objective",
    "stalemate": "a stalemate",
    "turn_limit": "the turn limit",
}


@dataclass(frozen=True, slots=True)
class Card:
    """A chart, a table, `points` or `code` under a heading. `legend` gives colours by name."""

    title: str
    note: str = ""
    chart: Chart | None = None
    table: Columns | None = None
    legend: Mapping[str, str] = field(default_factory=dict)
    commands: Sequence[tuple[str, str]] = ()
    """Statements, each with the command that shows it."""
    points: Sequence[str] = ()
    code: str = ""
    wide: bool | None = None
    """Whether it takes a whole row. By default a table does, if a row would be left half empty."""


class Ledger(NamedTuple):
    """One of a ruleset's statistics: each label's mean in each study."""

    name: str
    description: str
    means: Mapping[str, Sequence[float]]
    most: float


def win_rates(studies: Studies, colours: Mapping[str, str], at: str = "") -> Card:
    rows = [
        Bar(_named(side, label), percent(rate), rate, colours[side], _is_base(label, studies))
        for side in list(colours)[:MOST_SIDES_CHARTED]
        for label, study in studies.items()
        if side in study.sides and (rate := study.sides[side].estimate)
    ]
    note = "The share of battles that each side won. Whiskers are 95% intervals."
    if len(colours) > MOST_SIDES_CHARTED:
        note += f" Only the first {MOST_SIDES_CHARTED} sides are drawn."
    return Card(f"Win rates at {at}" if at else "Win rates", note, charts.bars(rows))


def endings(studies: Studies) -> Card:
    rows = [
        Bar(_named(words, label), share(rate), exactly(rate), NAVY, _is_base(label, studies))
        for outcome, words in OUTCOMES.items()
        if any(study.outcomes[outcome] for study in studies.values())
        for label, study in studies.items()
        for rate in [study.outcomes[outcome] / study.completed]
    ]
    notes = [
        f"{f'{label.capitalize()}: play' if label else 'Play'} was ended by "
        + ", ".join(
            f"{ENDINGS[ending]} in {share(count / study.completed)}"
            for ending, count in study.ended_by.items()
            if count
        )
        + "."
        for label, study in studies.items()
    ]
    return Card("How battles ended", " ".join(notes), charts.bars(rows))


def lengths(studies: Studies) -> Card:
    tints = {label: PALE_NAVY if _is_base(label, studies) else NAVY for label in studies}
    note = " ".join(
        f"{_named('Mean', label)}: {study.mean_turns:.1f} turns, "
        f"from {min(study.lengths)} to {max(study.lengths)}."
        for label, study in studies.items()
    )
    chart = charts.histogram([(tints[label], study.lengths) for label, study in studies.items()])
    return Card("How long they lasted", note, chart, legend=tints if len(tints) > 1 else {})


def ledgers(studies: Studies) -> list[Ledger]:
    """The statistics that counted something."""
    found = []
    for name, statistic in {
        n: s for e in studies.values() for n, s in e.statistics.items()
    }.items():
        each = [s.statistics[name].means if name in s.statistics else {} for s in studies.values()]
        means = {label: [one.get(label, 0) for one in each] for some in each for label in some}
        if means:
            most = max(abs(mean) for row in means.values() for mean in row)
            found.append(Ledger(name, statistic.description, means, most or 1))
    return found


def exactly(value: float) -> Estimate:
    """A figure that is drawn without an interval."""
    return Estimate(value, value, value)


def _named(name: str, label: str) -> str:
    return f"{name}, {label}" if label else name


def _is_base(label: str, studies: Studies) -> bool:
    return label != list(studies)[-1]
