"""A study's result as a notebook shows it: the summary, with its tables as tables."""

from jinja2 import Environment, PackageLoader

from tidewar.present.text.sentences import Answer
from tidewar.present.text.summary import failures, summary


def notebook_html(result: Answer) -> str:
    blocks = [*summary(result), *([failures(result)] if result.failed else [])]
    templates = Environment(loader=PackageLoader(__package__), autoescape=True)
    return templates.get_template("notebook.html").render(blocks=blocks)
