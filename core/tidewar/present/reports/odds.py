"""The words, table cells and charts about sides and win rates that several kinds of study share."""

from collections.abc import Mapping, Sequence

from tidewar.present.colours import side_colours
from tidewar.present.reports.blocks import Chart
from tidewar.present.reports.charts import MOST_SIDES, Bar, bars
from tidewar.present.text.figures import percent
from tidewar.studies.results import Study, StudyResult
from tidewar.studies.stats.intervals import share

Studies = Mapping[str, Study]
"""Studies to show side by side, by label, with the main one last. A lone study's label is empty."""

Colours = Mapping[str, str]
"""Each side's colour."""

ALL_FAILED = "No battle was completed, so there is no answer."
CLIFF = (
    "That is a cliff, which often comes of one choice by a captain or one reading of a rule. "
    "`tidewar audit` shows which."
)


def colours_of(result: StudyResult) -> Colours:
    """A colour for each side that is in any part of a result, in the sides' order."""
    return side_colours(dict.fromkeys(side for _, study in result.parts() for side in study.sides))


def options(*studies: Study) -> str:
    """A note of the options that are off their defaults in all of these studies."""
    lines = [it for it in studies[0].options if all(it in study.options for study in studies)]
    return f"Options not at their defaults: {'; '.join(lines)}" if lines else ""


def conditions(result: StudyResult) -> list[str]:
    """Notes of the captains, and of the changed options that all of a result's parts share."""
    studies = [study for _, study in result.parts()]
    each = (f"{captains(studies, side)} for {side}" for side in colours_of(result))
    return [f"Captains: {', '.join(each)}", options(*studies)]


def captains(studies: Sequence[Study], side: str) -> str:
    """`tactician`, or `tactician / admiral` if the studies differ."""
    return " / ".join(dict.fromkeys(s.sides[side].captain for s in studies if side in s.sides))


def win_rate(study: Study, side: str) -> str:
    """A side's win rate and its interval, for a table."""
    if not study.completed:
        return "failed"
    return percent(study.sides[side].estimate) if side in study.sides else "-"


def no_winner(decided: int, completed: int) -> str:
    """The share of battles that nobody won, for a table."""
    return share(1 - decided / completed) if completed else "-"


def labelled(name: str, label: str) -> str:
    """`dsec, variant`, or `dsec` for a lone study."""
    return f"{name}, {label}" if label else name


def win_rates(studies: Studies, colours: Colours, title: str = "Win rates") -> Chart:
    """A bar for each side in each study."""
    *_, main = studies
    rows = [
        Bar(labelled(side, label), percent(rate), rate, colours[side], pale=label != main)
        for side in list(colours)[:MOST_SIDES]
        for label, study in studies.items()
        if side in study.sides and (rate := study.sides[side].estimate)
    ]
    note = "The share of battles that each side won. Whiskers are 95% intervals."
    if len(colours) > MOST_SIDES:
        note += f" Only the first {MOST_SIDES} sides are drawn."
    return Chart(bars(rows), title=title, note=note)
