"""Every kind of page can be read on a desktop, on a phone and on paper.

To add a kind, write a function under `@kind` that yields its open page, once for each state worth
checking. Its parameters are fixtures. A new study needs only a line in `STUDIES`.
"""

from inspect import signature

import pytest

import tidewar as tw
from tests.homebrew.workshop import example_scenario
from tests.pages.layout import layout_faults
from tests.play.conftest import serve, sit  # noqa: F401
from tests.workshop.conftest import design  # noqa: F401

FEW = {"battles": 4, "seed": 1, "workers": 1}
SHORT = {"turns": 3}
RATE = "aquazone.points_per_box"
PRICED = ["aquazone.small_dsv", "h2o.small_ship"]
STUDIES = {
    "study": lambda _: tw.simulate(tw.load_scenario("cliffhanger"), **FEW),
    "comparison": lambda it: tw.compare(it, {RATE: 2}, **FEW),
    "sweep": lambda it: tw.sweep(it, {RATE: [1, 2], "h2o.hit_on": [8, 12]}, **FEW),
    "balance": lambda it: tw.balance(it, RATE, 1, 2, 2, 1, workers=1),
    "review": lambda it: tw.review(it, 2, 1, workers=1),
    "audit": lambda it: tw.audit(it, 2, 1, admiral_battles=0, workers=1),
    "pricing": lambda it: tw.price(it, PRICED, PRICED[0], 20, 1, workers=1),
}
KINDS = {}


def kind(states):
    KINDS[states.__name__] = states
    return states


@kind
def replay(visit, tmp_path):
    tw.record(tw.load_scenario("cliffhanger"), 3).save_page(tmp_path / "a.html")
    yield (page := visit(tmp_path / "a.html"))
    page.keyboard.press("End")
    yield page
    page.locator(".fleets").get_by_title("Leaky Promise").click()
    yield page


@kind
def handout(visit, tmp_path):
    scenarios = map(tw.load_scenario, ("salvage-rights", "cliffhanger"))
    for scenario in (*scenarios, example_scenario("gyrocopters")):
        tw.write_handout(scenario, tmp_path / "a.html")
        yield visit(tmp_path / "a.html")


@kind
def start(serve, sit):  # noqa: F811
    yield sit(serve().address).page


@kind
def play(serve, sit):  # noqa: F811
    for side in tw.load_scenario("mixed").sides:
        yield sit(serve("mixed", side).address).page


@kind
def workshop(design):  # noqa: F811
    user = design(tw.load_scenario("cliffhanger").origin.files[0].read_text("utf-8")).settle()
    user.page.wait_for_selector(".risks")
    yield user.page
    for button in ("Leaky Promise", "Its design"):
        user.press(button)
        yield user.page


def report_of(study):
    def report(visit, tmp_path):
        tw.write_report(study(tw.load_scenario("mixed", SHORT)), tmp_path / "a.html")
        yield visit(tmp_path / "a.html")

    return report


KINDS |= {f"{name} report": report_of(study) for name, study in STUDIES.items()}


@pytest.mark.slow
@pytest.mark.usefixtures("browser")
@pytest.mark.parametrize("name", KINDS)
def test_every_kind_of_page_can_be_read(request, name):
    fixtures = map(request.getfixturevalue, signature(KINDS[name]).parameters)
    faults = [layout_faults(page) for page in KINDS[name](*fixtures)]
    assert faults
    assert not any(faults), "\n".join(line for state in faults for line in state[:12])


FATES = """
    <style>
    table { width: 100%; overflow-wrap: anywhere; }
    STYLE
    </style>
    <table class="fates"><tr><td>Pizza Shark</td><td>destroyed</td><td>survived</td></tr></table>
"""


def faults_of(visit, tmp_path, html):
    (tmp_path / "a.html").write_text(f"<!doctype html>{html}", "utf-8")
    return {tuple(it.split(": ")[:2]) for it in layout_faults(visit(tmp_path / "a.html"))}


def test_a_table_that_another_components_style_makes_a_narrow_grid_is_caught(visit, tmp_path):
    """The first `make demo` had this: the replay's `.fates` also matched the report's table."""
    clash = ".fates { display: grid; grid-template-columns: 54px minmax(0, 1fr); }"
    assert faults_of(visit, tmp_path, FATES.replace("STYLE", "")) == set()
    assert faults_of(visit, tmp_path, FATES.replace("STYLE", clash)) == {
        (view, "squeezed") for view in ("desktop", "phone", "print")
    }


@pytest.mark.parametrize(
    ("style", "fault", "views"),
    [
        ("width: 30px; overflow: hidden", "clipped", "desktop phone print"),
        ("height: 20px; overflow: auto", "clipped", "print"),
        ("line-height: 4px", "overlapping", "desktop phone print"),
        ("width: 500px", "sideways", "phone"),
    ],
)
def test_each_other_fault_is_caught_in_the_views_that_have_it(visit, tmp_path, style, fault, views):
    html = f'<p style="{style}">Megdapus<br>surfaces</p>'
    assert faults_of(visit, tmp_path, html) == {(view, fault) for view in views.split()}
