import re
from base64 import b64decode
from xml.etree import ElementTree

import pytest

import tidewar as tw
from tests.pages.samples import HOSTILE, RAFTS, each_turn, rafts
from tests.studies.helpers import answer, coin, python, scales
from tidewar.present.pages.page import assets
from tidewar.present.pages.report import write_report

FEW = {"battles": 6, "seed": 1, "workers": 1}
FEWER = FEW | {"battles": 2}
SHORT = {"mean_turns": (None, 2)}
LOGS = "sides.east.units.Log.logs"
STUDIES = {
    "sim": (lambda it: tw.simulate(it, **FEW), "Win rates"),
    "compare": (lambda it: tw.compare(it, {LOGS: 30}, **FEW), "What the change does"),
    "curve": (lambda it: tw.sweep(it, {LOGS: [20, 4, 12]}, **FEW), "Length"),
    "named": (lambda it: tw.sweep(it, {"at_limit": ["points", "undecided"]}, **FEW), "Length"),
    "map": (lambda it: tw.sweep(it, {LOGS: [4, 20], "turns": [2, 9]}, **FEW), "Win rate of east"),
    "balance": (lambda it: tw.balance(it, LOGS, 2, 40, 2, 1, workers=1), "The search"),
    "aims": (
        lambda it: tw.balance(it, {LOGS: "2..40", "turns": "9..20"}, aims=SHORT, **FEWER),
        "mean_turns",
    ),
    "fleet": (lambda it: tw.fleet(it, "east", **FEWER), "Win rates of east"),
    "encounter": (lambda it: tw.fleet(it, "east", aims=SHORT, **FEWER), "mean_turns"),
}


def chart_labels(path):
    charts = re.findall(r'src="data:image/svg\+xml;base64,([^"]+)', path.read_text("utf-8"))
    nodes = (node for chart in charts for node in ElementTree.fromstring(b64decode(chart)).iter())
    return [node.text for node in nodes if node.tag.endswith("}text")]


@pytest.mark.parametrize("kind", STUDIES)
def test_each_kind_of_report_answers_first_and_has_a_battle_to_watch(visit, tmp_path, kind):
    study, chart = STUDIES[kind]
    result = study(rafts(name=HOSTILE, side=HOSTILE))
    write_report(result, tmp_path / "a.html")
    page = visit(tmp_path / "a.html")
    assert page.locator(".report-answer").text_content() == answer(result)
    assert page.locator(".report-repeat").text_content() == result.command
    headings = set(page.locator(".report-card h3").all_text_contents())
    assert headings >= {chart, "How battles ended", "Survival and damage", "Rocks thrown"}
    assert page.evaluate("[...document.images].every((image) => image.naturalWidth > 0)")
    names = page.locator(".report-meter > span").first.bounding_box()
    assert names["width"] > 200, "the units' names are squeezed"
    page.get_by_label("Next turn").click()
    assert page.locator(".moment").text_content().startswith("Turn 1 of")
    assert page.evaluate("window.owned") is None
    page.set_viewport_size({"width": 360, "height": 740})
    assert page.evaluate("document.documentElement.scrollWidth") == 360


def test_the_reports_styles_and_the_replays_keep_to_their_own_elements(visit, tmp_path):
    write_report(tw.simulate(rafts(), **FEW), tmp_path / "a.html")
    page = visit(tmp_path / "a.html")
    matched = """([css, within]) => {
        const sheet = new CSSStyleSheet();
        sheet.replaceSync(css);
        const selectors = (it) => it.selectorText ?? [...(it.cssRules ?? [])].flatMap(selectors);
        const elements = [...document.querySelectorAll(within)];
        return selectors(sheet).filter((it) => elements.some((element) => element.matches(it)));
    }"""
    report, replay = assets(["report.css"]), assets(["player.css", "panels.css"])
    inside, outside = ".player *", "body :not(.player, .player *)"
    assert page.evaluate(matched, [report, inside]) == []
    assert page.evaluate(matched, [replay, outside]) == []
    assert page.evaluate(matched, [report, outside])
    assert page.evaluate(matched, [replay, inside])


def test_a_report_of_prices_has_them_to_paste_and_names_stay_text(visit, tmp_path):
    name = "<img src=x onerror=window·owned=1> $x$"
    mule = {"timid": True, "declares": False}
    result = tw.price(scales({name: {}, "mule": mule}), [name, "mule"], "pound", 100, 1, workers=1)
    write_report(result, tmp_path / "a.html")
    page = visit(tmp_path / "a.html")
    assert page.locator(".report-answer").text_content() == answer(result)
    assert name in page.locator(".report-card .report-code").text_content() == result.toml
    assert (
        page.locator(".report-bullets").inner_text() == f"mule cannot hurt scales.pound or {name}."
    )
    assert name in chart_labels(tmp_path / "a.html")
    page.set_viewport_size({"width": 360, "height": 740})
    assert page.evaluate("document.documentElement.scrollWidth") == 360


@pytest.mark.slow
@pytest.mark.filterwarnings("error")
def test_chart_labels_stay_text_in_any_script_and_give_the_studys_rates(tmp_path):
    side = r"$\x{$ <b>海 ש"
    study = tw.simulate(rafts(side=side), **FEW)
    write_report(study, tmp_path / "a.html")
    labels, rate = chart_labels(tmp_path / "a.html"), study.sides[side]
    assert labels[labels.index(side) + 1] == f"{rate.rate:.1%} ({rate.low:.1%} to {rate.high:.1%})"


@pytest.mark.parametrize("kind", STUDIES)
def test_a_report_of_battles_that_all_failed_says_so(tmp_path, kind):
    write_report(STUDIES[kind][0](rafts(each_turn(lambda battle: 1 / 0))), tmp_path / "a.html")
    assert "ZeroDivisionError" in (tmp_path / "a.html").read_text("utf-8")


@pytest.mark.slow
def test_a_stored_study_is_reported_without_its_plugin(cli, tmp_path):
    stored, page = tmp_path / "a.db", tmp_path / "a.html"
    assert cli("sim", *RAFTS, "-n", 4, "--workers", 1, "--out", stored).status == 0
    assert cli("report", stored, "--html", page).status == 0
    assert "rules are not installed or have changed" in page.read_text("utf-8")
    assert "west" in chart_labels(page)


@pytest.mark.slow
def test_every_named_value_of_a_sweep_is_labelled_in_full(tmp_path):
    names = [f"a long name that differs at the end {n}" for n in range(9)]
    write_report(tw.sweep(rafts(), {"name": names}, **FEW), tmp_path / "a.html")
    labels = {it.removesuffix(" (most even)") for it in chart_labels(tmp_path / "a.html")}
    assert set(names) <= labels
    write_report(tw.sweep(rafts(), {"turns": [1, 2], "name": names}, **FEW), tmp_path / "a.html")
    ends = {label[-9:] for label in chart_labels(tmp_path / "a.html")}
    assert {name[-9:] for name in names} <= ends


@pytest.mark.parametrize("rows", [25, 45])
def test_a_long_table_shows_every_row_or_says_that_it_scrolls(visit, tmp_path, rows):
    write_report(
        tw.sweep(rafts(), {"turns": range(1, rows + 1)}, 1, workers=1), tmp_path / "a.html"
    )
    page = visit(tmp_path / "a.html")
    hidden = page.locator(".report-scroller").first.evaluate(
        "it => it.scrollHeight > it.clientHeight"
    )
    assert hidden == page.get_by_text(f"{rows} rows. Scroll").is_visible() == (rows == 45)


@pytest.mark.slow
def test_the_balance_chart_has_the_run_that_the_headline_quotes(tmp_path):
    found = tw.balance(coin(), "coin.bias", 0.5, 2, 20, 1, workers=1)
    write_report(found, tmp_path / "a.html")
    assert "on a fresh seed" in answer(found)
    chart = re.search(r"svg\+xml;base64,([^\"]+)", (tmp_path / "a.html").read_text("utf-8"))
    assert b'id="confirmed"' in b64decode(chart[1])


@pytest.mark.slow
def test_charts_leave_this_process_s_matplotlib_alone(tmp_path):
    script = (
        "import sys, tidewar as tw;"
        "tw.write_report(tw.simulate('aquazone-duel', 1), sys.argv[1]);"
        "print('matplotlib' in sys.modules)"
    )
    assert python("-c", script, tmp_path / "a.html") == (0, "False\n", "")
    assert "dsec" in chart_labels(tmp_path / "a.html")
