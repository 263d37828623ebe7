"""Programs written for the release, commit c4c86ea, still run. Never edit those in frozen/.

They are its examples, the package that its `tidewar new` wrote, and the blocks of its README and
docs: a folder a page, but for the findings, which are long studies. There, `NN-NAME` is a file that
the page has its reader save, and `NN.LANGUAGE` a block to run.
"""

import runpy
from pathlib import Path
from random import Random

import pytest

import tidewar as tw
from tests.support.bundled import ROOT, examples
from tests.support.programs import BLOCK, run_blocks, steps

FROZEN = Path(__file__).with_name("frozen")
SCENARIOS = examples(FROZEN) | {"scaffold/scenario.toml": [FROZEN / "scaffold"]}
SCAFFOLD_TESTS = runpy.run_path(str(FROZEN / "scaffold/tests/test_rules.py"))


@pytest.mark.parametrize("file", SCENARIOS)
@pytest.mark.parametrize("command", [["check"], ["run", "--seed", 1]], ids=lambda words: words[0])
def test_an_example_is_checked_and_plays(cli, command, file):
    (plugin,) = SCENARIOS[file]
    ran = cli(*command, FROZEN / file, "--plugin", plugin)
    assert ran.status == 0, ran.out + ran.err


@pytest.mark.parametrize("file", SCENARIOS)
def test_an_example_can_be_played_as_a_game(file):
    scenario = tw.load_scenario(FROZEN / file, {"turns": 4}, SCENARIOS[file])
    chance, given = Random(1), 0
    with tw.Game(scenario, seed=1) as game:
        while request := game.request:
            if request.choices and not request.given:
                game.give(chance.choice(request.choices))
                given += 1
            else:
                game.delegate()
        assert given >= len(scenario.units)
        assert game.result.turns > 1


def test_an_order_that_says_too_little_to_be_offered_can_be_typed_and_check_says_why(cli):
    file, plugin = FROZEN / "examples/gyrocopters.toml", FROZEN / "examples/gyrocopters"
    with tw.Game(tw.load_scenario(file, plugins=[plugin]), 1, "flyers") as game:
        name = game.request.unit
        start = game.view("flyers").find(name).at
        assert not game.request.choices
        game.give("fly 80 bank -45")
        while game.request.decision == "ChooseCourse":
            game.delegate()
        assert game.view("flyers").find(name).at != start
    ran = cli("check", file, "--plugin", plugin)
    assert "`metres` and `degrees`" in ran.out + ran.err


@pytest.mark.slow
@pytest.mark.parametrize("name", [name for name in SCAFFOLD_TESTS if name.startswith("test_")])
def test_the_scaffold_passes_its_own_tests(name):
    SCAFFOLD_TESTS[name]()


@pytest.mark.slow
@pytest.mark.parametrize("page", sorted((FROZEN / "docs").iterdir()), ids=lambda page: page.name)
def test_the_programs_on_a_page_run(page, cli, tmp_path, monkeypatch):
    files = sorted(page.iterdir())
    blocks = [(it.suffix[1:], it.name.partition("-")[2], it.read_text("utf-8")) for it in files]
    today = ROOT / ("README.md" if page.name == "readme" else f"docs/{page.name}.md")
    if today.exists() and steps(BLOCK.findall(today.read_text("utf-8"))) == steps(blocks):
        pytest.skip("today's page has the very same programs, and test_docs.py runs them")
    monkeypatch.chdir(tmp_path)
    run_blocks(blocks, cli)
