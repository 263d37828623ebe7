"""The three renderers, tried on a kind of study that they have never heard of."""

import sys
from dataclasses import dataclass
from types import SimpleNamespace

import pytest

import tidewar as tw
from tests.studies.helpers import COIN, python
from tidewar.present.reports import blocks
from tidewar.present.reports.report import report_of
from tidewar.present.text.summary import summary
from tidewar.studies.results import StudyResult

BLOCKS = [
    blocks.Heading(title="On the page alone"),
    blocks.Paragraph("<b>calm</b>"),
    blocks.Bullets(["a reef"], title="Hazards"),
    blocks.Commands([("It sinks.", "tidewar run reef")], title="Proof"),
    blocks.Code("turns = 9\n", title="To include"),
    blocks.Meters([blocks.Meter("Gull", "25%", [0.25])], title="Afloat"),
    blocks.Table(("Tide", "Feet"), [("ebb", "1"), ("flood", "12")], 1, note="At noon."),
    blocks.Paragraph("In the details alone", outputs=["details"]),
]


@dataclass(frozen=True)
class Survey(StudyResult):
    def parts(self):
        return []


@pytest.fixture
def survey(monkeypatch):
    headline = blocks.Headline("3 soundings", "It is deep.", ["", "Roughly."])
    kind = SimpleNamespace(headline=lambda _: headline, blocks=lambda _: BLOCKS)
    monkeypatch.setitem(sys.modules, "tidewar.present.reports.kinds.survey", kind)
    return Survey("Bay", "tidewar survey bay", seed=7, failed=0)


def test_a_new_kind_of_study_is_printed_from_its_blocks(survey):
    assert summary(report_of(survey, "summary")).split("\n\n") == [
        "Bay: 3 soundings, seed 7\nIt is deep.\nRoughly.",
        "<b>calm</b>",
        "Hazards:\na reef",
        "Proof:\n  It sinks.\n    tidewar run reef",
        "# To include:\nturns = 9",
        "Afloat\nGull    25%",
        "Tide  Feet\nebb   1",
        "Add --details for all 2.",
        "At noon.",
        "To repeat it: tidewar survey bay",
    ]
    details = summary(report_of(survey, "details"))
    assert "flood  12\n\nAt noon.\n\nIn the details alone" in details


def test_a_new_kind_of_study_has_a_page_and_shows_in_a_notebook(survey, tmp_path):
    tw.write_report(survey, tmp_path / "a.html")
    page, notebook = (tmp_path / "a.html").read_text("utf-8"), survey._repr_html_()
    for html in (page, notebook):
        for text in ("It is deep.", "&lt;b&gt;calm", "a reef", "run reef", "turns = 9", "25%"):
            assert text in html
        assert "In the details alone" not in html
    for text in ("On the page alone", "flood"):
        assert (text in page, text in notebook) == (True, False)


def test_help_imports_no_engine_and_lists_the_shared_options():
    code = (
        "import sys; from tidewar.cli.main import main; main();"
        "print({'matplotlib', 'jinja2', 'tidewar.engine'} & {*sys.modules})"
    )
    out = python("-c", code, "sweep", "--help")[1]
    assert out.splitlines()[-1] == "set()"
    assert "Play every combination" in out
    assert all(f"--{it}" in out for it in ("seed", "set", "plugin", "workers", "html", "json"))


@pytest.mark.slow
def test_text_needs_neither_matplotlib_nor_jinja2():
    code = (
        "import sys; from tidewar.cli.main import main; main();"
        "print({'matplotlib', 'jinja2'} & {*sys.modules})"
    )
    status, out, _ = python("-c", code, "sim", *COIN, "-n", 2, "--workers", 1)
    assert (status, "To repeat it" in out, out.splitlines()[-1]) == (0, True, "set()")
