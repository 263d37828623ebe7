"""Renders a study's report as text for a terminal."""

from collections.abc import Iterator
from dataclasses import replace

from tidewar.base.terminal import columns
from tidewar.present.reports.blocks import Bullets, Code, Commands, Meters, Paragraph, Table
from tidewar.present.reports.report import Report


def summary(report: Report) -> str:
    """The report with its tables as aligned columns, and a blank line between its parts."""
    return "\n\n".join(
        part if isinstance(part, str) else "\n".join(columns([part.headings, *part.rows]))
        for part in text_and_tables(report)
    )


def text_and_tables(report: Report) -> Iterator[str | Table]:
    """The report with every block but a table turned into text. Only lists and code get a title."""
    headline = report.headline
    failed = f", {report.failed:,} failed" if report.failed else ""
    title = f"{report.title}: {headline.extent}{failed}, seed {report.seed}"
    yield "\n".join([title, headline.answer, *headline.notes])
    for block in report.blocks:
        match block:
            case Paragraph(text):
                yield text
            case Bullets(items):
                yield "\n".join([f"{block.title}:", *items])
            case Commands(items):
                lines = (f"  {statement}\n    {command}" for statement, command in items)
                yield "\n".join([f"{block.title}:", *lines])
            case Code(text):
                yield f"# {block.title}:\n{text.rstrip()}"
            case Meters(meters):
                yield Table((block.title, ""), [(it.label, it.figure) for it in meters])
            case Table(_, rows, most) if report.output == "summary" and most and len(rows) > most:
                yield replace(block, rows=rows[:most])
                yield f"Add --details for all {len(rows)}."
            case Table():
                yield block
        if block.note:
            yield block.note
    yield f"To repeat it: {report.command}"
