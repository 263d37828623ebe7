"""The blocks that a report is made of. They hold plain text, and each renderer escapes it."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import KW_ONLY, dataclass, field, replace
from typing import Literal, NamedTuple

from tidewar.present.colours import NAVY
from tidewar.present.reports.charts import Plot
from tidewar.studies.results import Study
from tidewar.studies.stats.summaries import Notable

Output = Literal["summary", "details", "page"]
"""The text that a terminal or a notebook shows, the text with `--details`, or the report page."""
Width = Literal["full", "half", "third"]

TEXT: tuple[Output, ...] = ("summary", "details")
PAGE: tuple[Output, ...] = ("page",)


class Headline(NamedTuple):
    """What opens a report: how much was played, the `answer` in a sentence or two, and `notes`.

    Empty notes are dropped. `failed_in` says in which parts of the study battles failed.
    """

    extent: str
    answer: str
    notes: Sequence[str] = ()
    failed_in: str = ""


@dataclass(frozen=True, kw_only=True)
class Block:
    """One part of a report. On the page it is a card of some `width`, with the `note` last."""

    title: str = ""
    note: str = ""
    width: Width = "full"
    outputs: Sequence[Output] = (*TEXT, *PAGE)


@dataclass(frozen=True, kw_only=True)
class Heading(Block):
    """Starts a section of the page."""

    outputs: Sequence[Output] = PAGE


@dataclass(frozen=True)
class Paragraph(Block):
    """Sentences. Line breaks are kept."""

    text: str


@dataclass(frozen=True)
class Bullets(Block):
    """A list of statements."""

    items: Sequence[str]


@dataclass(frozen=True)
class Commands(Block):
    """A list of statements, each with the command line that shows it."""

    items: Sequence[tuple[str, str]]


@dataclass(frozen=True)
class Code(Block):
    """TOML to copy."""

    text: str


@dataclass(frozen=True)
class Table(Block):
    """Rows under headings. The page sets a column headed "Command" as code.

    With `summary_rows`, the summary has only that many, and points to `--details` for the rest.
    """

    headings: Sequence[str]
    rows: Sequence[Sequence[str]]
    summary_rows: int | None = None


class Meter(NamedTuple):
    """A labelled `figure` over bars of these `lengths`, from 0 to 1. All but the last are pale."""

    label: str
    figure: str
    lengths: Sequence[float]
    colour: str = NAVY
    caption: str = ""
    note: str = ""


@dataclass(frozen=True)
class Meters(Block):
    """Figures to compare at a glance. `source` is their name in the JSON."""

    meters: Sequence[Meter]
    source: str = ""


@dataclass(frozen=True)
class Chart(Block):
    """A plot from `charts`, for the page. `legend` gives the colour of each name in it."""

    plot: Plot
    legend: Mapping[str, str] = field(default_factory=dict)
    _: KW_ONLY
    width: Width = "half"
    outputs: Sequence[Output] = PAGE


class Moment(NamedTuple):
    """The first event of a turn that is told in these words."""

    turn: int
    text: str


@dataclass(frozen=True)
class Replay(Block):
    """One battle of a study, to watch on the page. It must not be one with the sides swapped.

    With `start`, it opens at that event, and the page's address is left to another replay.
    """

    study: Study
    battle: Notable
    _: KW_ONLY
    start: Moment | None = None
    outputs: Sequence[Output] = PAGE


def only(outputs: Sequence[Output], blocks: Iterable[Block]) -> Iterator[Block]:
    """The blocks, kept out of every output but these."""
    return (replace(it, outputs=[out for out in it.outputs if out in outputs]) for it in blocks)
