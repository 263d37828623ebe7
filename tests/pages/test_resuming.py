"""A saved game goes on as it was left, or says why not, and nothing takes its place unasked."""

import json
from random import Random

import pytest

import tidewar as tw
from tests.core.games import game_of, seen, wander
from tests.pages.samples import PLUGIN, each_turn, lines, rafts, rewrite
from tidewar.records.replaying import ResumeWarning, scenario_at

pytestmark = pytest.mark.filterwarnings("error")

SWELL = """
import tidewar as tw

class Swell(tw.Settings):
    height: int = tw.setting({0}, "Feet")

class Nerve(tw.Settings):
    nerve: int = tw.setting({0}, "Pluck")

class Keel(tw.Equipment):
    depth: int = tw.setting({0}, "Feet")

def tell(battle):
    side, ark = battle.scenario.sides[battle["Ark"].side], battle["Ark"]
    (keel,) = ark.blueprint.equipment
    figures = battle.options(Swell).height, side.options(Nerve).nerve, keel.depth
    battle.emit(tw.Told, f"{{figures}} {{battle.table('swell.waves')[2]}}")

@tw.hookimpl
def tidewar_options(): return Swell
@tw.hookimpl
def tidewar_side_options(): return Nerve
@tw.hookimpl
def tidewar_equipment(): return Keel
@tw.hookimpl
def tidewar_tables(): return [tw.Table("waves", int, {{"1-{0}": {0}}})]
@tw.hookimpl
def tidewar_systems(): return [tw.System(tell, "end")]
"""


@pytest.fixture
def file(tmp_path):
    return tmp_path / "game.jsonl"


@pytest.fixture
def saved(file):
    """The request at which a game was saved in `file`."""
    with game_of("aquazone-duel") as game:
        wander(game, Random(2), 12)
        game.save(file)
        return seen(game.request)


def swell(folder, default, more=""):
    (folder / str(default)).mkdir()
    (path := folder / str(default) / "swell.py").write_text(SWELL.format(default) + more)
    return path


def test_a_record_and_its_position_keep_the_defaults_that_they_were_played_under(file, tmp_path):
    then, now, second = swell(tmp_path, 2), swell(tmp_path, 3), tmp_path / "second.jsonl"
    tw.record(rafts(then, turns=3), 1).save(file)
    tw.record(scenario_at(file, 2, [PLUGIN, then]), 1).save(second)
    assert "(3, 3, 3) 3" in tw.record(rafts(now, turns=1), 1).narration()
    for path in (file, second):
        assert "(2, 2, 2) 2" in tw.load_record(path).narration()
        (change,) = tw.load_record(path).verify([PLUGIN, now])
        assert change.startswith("plugin swell was")
    with pytest.warns(ResumeWarning, match=r"code has changed .* plugin swell was [^.]*\.$"):
        assert tw.load_game(file, plugins=[PLUGIN, now]).result


@pytest.mark.parametrize(("exact", "given", "height"), [(False, 0, 5), (True, 0, 4), (True, 7, 7)])
def test_format_1_is_played_under_the_defaults_of_its_release(file, tmp_path, exact, given, height):
    former = {"3d502b8": {"height": 5}, "c4c86ea": {"height": 4}}
    about = f"@tw.hookimpl\ndef tidewar_about(): return tw.About(former_defaults={former})"
    plugin = swell(tmp_path, 2, about)
    tw.record(rafts(plugin, turns=1), 1).save(file)
    head = lines(file)[0] | {"format": 1, "exact": exact}
    del head["in_force"], head["order"]
    head["scenario"]["swell"] = {"height": given} if given else {}
    rewrite(file, [head])
    with pytest.warns(ResumeWarning, match="cut off"):
        game = tw.load_game(file, plugins=[PLUGIN, plugin])
    assert f"({height}, 2, 2)" in tw.record(game.scenario, 1).narration()


def test_dice_seen_in_the_last_turn_may_not_change_but_words_may(file):
    def lookout(line, die):
        def act(battle):
            roll = battle.dice("lookout").roll(die if battle.turn == 3 else "d6").total
            battle.emit(tw.Told, line.format(roll))

        return each_turn(act)

    tw.record(rafts(lookout("The lookout rolls {}", "d6"), turns=3), 1).save(file)
    reworded = [PLUGIN, lookout("The watch throws {}", "d6")]
    assert tw.load_game(file, plugins=reworded).result
    with pytest.raises(tw.TidewarError, match="dice, orders and units are as recorded"):
        tw.load_record(file).verify(reworded)
    with pytest.warns(ResumeWarning, match="in turn 3 .*lookout rolls.* goes on from turn 3"):
        tw.load_game(file, plugins=[PLUGIN, lookout("The lookout rolls {}", "d6+10")])


@pytest.mark.parametrize("lost", [1, 2, 3])
def test_a_save_that_has_lost_whole_lines_says_so(file, saved, lost):
    assert seen(tw.load_game(file).request) == saved
    rewrite(file, lines(file)[:-lost])
    with pytest.warns(ResumeWarning, match="is cut off, so its latest orders may be lost.$"):
        tw.load_game(file)


@pytest.mark.parametrize("name", ["aquazone-duel", "h2o-skirmish"])
def test_a_save_that_a_json_tool_rewrote_resumes_at_the_same_request(file, name):
    with game_of(name) as game:
        wander(game, Random(2), 14)
        game.save(file)
        data = [json.loads(it, parse_int=float) for it in file.read_text("utf-8").splitlines()]
        data[0]["scenario"]["sides"] = dict(reversed(data[0]["scenario"]["sides"].items()))
        for sort_keys in (False, True):
            file.write_text("".join(json.dumps(it, sort_keys=sort_keys) + "\n" for it in data))
            assert seen(tw.load_game(file).request) == seen(game.request)
            assert tw.load_record(file).verify() == []


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-be"])
def test_no_output_replaces_a_game_played_by_hand(cli, file, saved, encoding):
    data, file = lines(file), file.with_suffix(".txt")
    file.write_text("".join(json.dumps(it, sort_keys=True) + "\n" for it in data), encoding)
    before = file.read_bytes()
    for command in (("run", "--log"), ("sim", "--csv")):
        ran = cli(command[0], "aquazone-duel", command[1], file)
        assert (ran.status, "played by hand" in ran.err) == (2, True)
    with pytest.raises(tw.InputError, match="played by hand"):
        tw.record(rafts(turns=1), 1).save(file)
    assert file.read_bytes() == before
    assert cli("run", file, "--set", "turns=6").status == 0


def test_a_log_replaces_a_log(file):
    for seed in (1, 2):
        tw.record(rafts(turns=1), seed).save(file)
    assert lines(file)[0]["seed"] == 2
