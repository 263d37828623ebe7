"""Renders a study's report for a notebook: the terminal's summary, with its tables as tables."""

from jinja2 import Environment, PackageLoader

from tidewar.present.reports.report import report_of
from tidewar.present.text.summary import text_and_tables
from tidewar.studies.results import StudyResult


def notebook_html(result: StudyResult) -> str:
    report = report_of(result, "summary")
    parts = filter(None, [*text_and_tables(report), report.failures])
    templates = Environment(loader=PackageLoader(__package__), autoescape=True)
    return templates.get_template("notebook.html").render(blocks=parts)
