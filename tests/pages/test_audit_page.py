"""An audit's page, in a browser."""

import tidewar as tw
from benchmarks.scores import DSV


def test_each_decision_that_it_names_can_be_watched_from_that_moment(visit, tmp_path):
    sides = {name: {"units": [DSV]} for name in ("west", "east")}
    scenario = tw.load_scenario({"rulesets": ["aquazone"], "turns": 6, "sides": sides})
    found = tw.audit(scenario, 2, 1, admiral_battles=2, workers=1)
    assert len(found.overruled) > 1
    tw.write_report(found, tmp_path / "audit.html")
    page = visit(tmp_path / "audit.html", "#turn=2")
    *decisions, typical = page.locator(".player").all()
    told = page.evaluate("replays.map((it) => it.timeline.steps[it.cursor].text)")
    for it, player, text in zip(found.overruled, decisions, told[:-1], strict=True):
        assert text.startswith(f"The admiral overrules the tactician's order for {it.unit} ")
        assert player.locator(".moment").text_content() == f"Turn {it.turn} of {it.turns}"
    decisions[0].get_by_label("Next turn").click()
    assert f"Turn {found.overruled[0].turn} " not in decisions[0].locator(".moment").text_content()
    assert typical.locator(".moment").text_content().startswith("Turn 2 ")
