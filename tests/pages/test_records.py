import json
import os
import subprocess
import sys
from dataclasses import dataclass

import pytest

import tidewar as tw
from tests.pages.samples import PLUGIN, RAFTS, each_turn, lines, rafts, rewrite, states
from tidewar.present.record import load_record, record
from tidewar.records import display
from tidewar.records.format import standing


def unfoldered(out):
    """A record is sent to others, so its command names files without their folders."""
    return out.replace(f"{PLUGIN.parent}{os.sep}", "")


def test_run_and_replay_tell_the_same_story_without_the_plugin(cli, log):
    told = cli("run", *RAFTS, "--seed", 1).out
    assert cli("replay", log).out == unfoldered(told)
    assert told.startswith("Raft fight\nSeed 1, battle 0.")
    assert "west: captain tactician, home edge west" in told
    assert "\nTurn 2\n" in told
    assert "  RAFT-1  west raft 1 throws a rock" in told
    assert told.endswith("--seed 1 --battle 0\n")


def test_the_narration_places_the_scenery_and_says_what_it_does():
    lines = record(tw.load_scenario("salvage-rights", {"turns": 5}), 1).narration().splitlines()
    stack, sandbar, weed = lines[lines.index("Scenery (TW-1, TW-2)") + 1 :][:3]
    assert 'centre (36, 39), radius 3.5"' in stack
    assert stack.endswith("blocks moves (surface, shallow, deep) and fire")
    assert sandbar.endswith("low enough to shoot over")
    assert weed.endswith("each inch in it costs 2")


def test_json_is_the_same_with_a_log_and_a_page(cli, tmp_path):
    log, page = tmp_path / "a.jsonl", tmp_path / "a.html"
    watched = cli("run", *RAFTS, "--seed", 4, "--json", "--log", log, "--html", page).out
    assert watched == cli("run", *RAFTS, "--seed", 4, "--json").out
    assert lines(log)[-1]["result"]["digest"] == json.loads(watched)["digest"]
    assert "<canvas" in page.read_text("utf-8")


@pytest.mark.slow
def test_the_record_follows_a_mixed_battle_turn_by_turn(tmp_path):
    scenario, path = tw.load_scenario("mixed"), tmp_path / "mixed.jsonl"
    record(scenario, 3).save(path)
    entries = lines(path)[1:-1]
    turns = {entry["turn"]: units for entry, units in zip(entries, states(entries), strict=True)}
    with tw.Battle(scenario, 3) as battle:
        while not battle.over:
            battle.play_turn()
            for name, state in turns[battle.turn].items():
                unit = battle[name]
                assert state["at"] == pytest.approx(unit.at, abs=1e-6)
                assert (state["status"], state["damage_taken"]) == (unit.status, unit.damage_taken)
                if unit.on_table:
                    for written, part in zip(state["sheet"], unit.sheet(), strict=True):
                        for key in written.keys() & {"label", "crossed", "value", "text"}:
                            assert written[key] == getattr(part, key)
    assert load_record(path).verify() == []


def test_damage_is_recorded_with_the_hit_that_did_it(log):
    hits = [line for line in lines(log) if line.get("event") == "HitLanded"]
    assert hits[0]["units"][hits[0]["data"]["target"]]["damage_taken"] == hits[0]["data"]["points"]


def test_recording_does_not_look_at_every_unit_for_every_event(monkeypatch):
    looks = []
    monkeypatch.setattr(tw.Unit, "sheet", lambda unit: looks.append(unit) or [])
    events = len(record(rafts(count=100, turns=6), 1)._entries)
    assert events < len(looks) < 5 * events


def melee(people):
    """Two ships side by side, each with so many named punks."""
    ships = {
        side: {
            "type": "h2o.small_ship",
            "at": [x, 20],
            "max_crew": people,
            "punks": [{"name": f"{side} {n}", "hp": 8, "level": 1} for n in range(people)],
        }
        for side, x in (("west", 30), ("east", 34))
    }
    sides = {side: {"units": [ship]} for side, ship in ships.items()}
    return tw.load_scenario({"rulesets": ["h2o"], "turns": 3, "sides": sides})


def test_an_event_costs_no_more_checks_or_bytes_with_ten_times_the_people(monkeypatch, tmp_path):
    checked, check, costs = [], display._part, []
    monkeypatch.setattr(display, "_part", lambda part: checked.append(repr(part)) or check(part))
    for people in (6, 60):
        checked.clear()
        record(melee(people), 1).save(path := tmp_path / f"{people}.jsonl")
        events = len(lines(path))
        costs.append((len("".join(checked)) / events, path.stat().st_size / events))
    assert all(large < 1.5 * small for small, large in zip(*costs, strict=True))


def test_a_long_sheet_is_read_back_whole_and_verifies_however_it_was_written(monkeypatch, tmp_path):
    scenario, brief, full = melee(20), tmp_path / "brief.jsonl", tmp_path / "full.jsonl"
    record(scenario, 1).save(brief)
    with monkeypatch.context() as patch:
        patch.setattr(display, "LONG", 1000)
        record(scenario, 1).save(full)
    assert brief.stat().st_size < full.stat().st_size
    with tw.Battle(scenario, 1) as battle:
        battle.play()
    for path in (brief, full):
        kept = load_record(path)
        assert kept.verify() == []
        for name, unit in standing(kept._entries).items():
            assert list(unit.sheet) == battle[name].sheet()


def test_a_list_that_a_plugin_changes_in_place_is_redrawn_and_a_slip_in_it_shown():
    items, sheet = [(f"oar {n}", True) for n in range(20)], display.Sheet()
    parts = [tw.Checklist("Oars", items), tw.Note("Flag", "red")]
    assert sheet.draw(None, lambda _: parts)[0].items[3] == ("oar 3", True)
    items[3] = ("oar 3", False)
    assert sheet.draw(None, lambda _: parts)[0].items == tuple(items)
    items[3] = ("oar 3", "snapped")
    oars, flag = sheet.draw(None, lambda _: parts)
    assert (oars.label, "cannot be shown" in oars.text, flag) == ("Oars", True, parts[1])


def test_odd_events_are_recorded_and_verify(tmp_path):
    class Odd(tw.Event):
        def __init__(self, unit):
            self.who, self.flags, self.depth = unit, {"b", "a"}, float("nan")
            self.thing, self.loop, self.pairs = object(), [], {(1, 2): 3}
            self.loop.append(self.loop)

    @dataclass
    class Broken(tw.Event):
        def tell(self):
            return 1 / 0

    def act(battle):
        battle.emit(Odd, battle["Ark"])
        battle.emit(Broken)

    plugin, path = each_turn(act), tmp_path / "odd.jsonl"
    record(rafts(plugin), 1).save(path)
    assert next(line["data"] for line in lines(path) if line.get("event") == "Odd") == {
        "who": "Ark",
        "flags": ["a", "b"],
        "depth": "nan",
        "thing": "<object object>",
        "loop": "[[...]]",
        "pairs": "{(1, 2): 3}",
    }
    assert "Broken cannot be shown in full: ZeroDivisionError" in load_record(path).narration()
    assert load_record(path).verify([PLUGIN, plugin]) == []


def test_a_battle_that_fails_is_narrated_and_logged_so_far(cli, tmp_path):
    plugin, log = tmp_path / "leak.py", tmp_path / "a.jsonl"
    plugin.write_text(
        "import tidewar as tw\n"
        "def leak(battle): 1 / (battle.turn - 2)\n"
        "@tw.hookimpl\n"
        "def tidewar_systems(): return [tw.System(leak, 'end')]\n"
    )
    ran = cli("run", *RAFTS, "--plugin", plugin, "--log", log)
    assert (ran.status, "ZeroDivisionError" in ran.err) == (1, True)
    assert "Turn 2" in ran.out
    assert "This battle is incomplete" in ran.out
    assert cli("replay", log).out == unfoldered(ran.out).replace(f"{tmp_path}{os.sep}", "")
    assert cli("replay", log, "--verify", "--plugin", PLUGIN, "--plugin", plugin).status == 0


def test_verify_names_the_first_difference_and_the_changed_plugin(cli, log, tmp_path):
    assert cli("replay", log, "--verify", "--plugin", PLUGIN).out.startswith("Verified")
    edited = tmp_path / "rafts.py"
    edited.write_text(PLUGIN.read_text().replace('"2d6"', '"3d6"'))
    first = [line.get("event") for line in lines(log)].index("RockThrown")
    ran = cli("replay", log, "--verify", "--plugin", edited)
    assert ran.status == 1
    assert f"event {first}, RockThrown on turn" in ran.err
    assert "plugin rafts was" in ran.err


@pytest.mark.parametrize(
    ("tamper", "said"),
    [
        (lambda data: data[-1]["result"].update(winner="nobody"), "the result differs"),
        (lambda data: data.pop(-2), "and now follows"),
        (lambda data: data.insert(-1, data[3]), "the battle is over"),
        (lambda data: data[3].update(text="a lie"), "event 3, Decided"),
        (lambda data: data[0]["sea"].update(width=9), "the table differs"),
    ],
)
def test_verify_finds_tampering(cli, log, tamper, said):
    data = lines(log)
    tamper(data)
    data[0]["versions"]["shapely"] = "0.1"
    rewrite(log, data)
    ran = cli("replay", log, "--verify", "--plugin", PLUGIN)
    assert (ran.status, said in ran.err, "shapely was 0.1" in ran.err) == (1, True, True)


@pytest.mark.parametrize(("line", "status"), [("", 0), ("a lie", 1)])
def test_events_may_gain_fields_but_not_change_their_lines(cli, log, line, status):
    data = lines(log)
    thrown = next(it for it in data if it.get("event") == "RockThrown")
    thrown["data"].popitem()
    thrown["text"] = line or thrown["text"]
    del thrown["about"]
    rewrite(log, data)
    ran = cli("replay", log, "--verify", "--plugin", PLUGIN)
    assert ran.status == status
    assert ("The dice, orders and units are as recorded" in ran.err) == (status == 1)


@pytest.mark.parametrize("key", ["rulesets", "include"])
def test_a_record_never_loads_code_or_files_from_a_path(cli, log, tmp_path, key):
    trap, sprung = tmp_path / "trap.py", tmp_path / "sprung"
    trap.write_text(f"open({str(sprung)!r}, 'w').close()")
    head, *rest = lines(log)
    head["scenario"][key] = [str(trap)]
    head["command"] += f" --plugin {trap}"
    head["plugins"][str(trap)] = {"version": "", "fingerprint": ""}
    rewrite(log, [head, *rest])
    assert cli("replay", log).status == 0
    ran = cli("replay", log, "--verify", "--plugin", PLUGIN)
    assert (ran.status, f"{log}: {key}" in ran.err, sprung.exists()) == (2, True, False)


def test_outputs_are_checked_before_anything_is_played(cli, log, tmp_path):
    before, scenario = log.read_bytes(), tmp_path / "mine.toml"
    scenario.write_bytes(RAFTS[0].read_bytes())
    for arguments in (
        ("replay", log, "--html", log),
        ("run", scenario, "--plugin", PLUGIN, "--log", scenario),
        ("run", *RAFTS, "--log", log, "--html", log),
        ("run", *RAFTS, "--log", log, "--html", tmp_path / "missing" / "a.html"),
    ):
        ran = cli(*arguments)
        assert (ran.status, ran.out, "cannot write" in ran.err) == (2, "", True)
    assert (log.read_bytes(), scenario.read_bytes()) == (before, RAFTS[0].read_bytes())


def test_a_full_disk_leaves_the_old_record_whole(cli, log, monkeypatch):
    def full(_):
        raise OSError(28, "No space left on device")

    before = log.read_bytes()
    monkeypatch.setattr("os.fsync", full)
    ran = cli("run", *RAFTS, "--seed", 2, "--log", log)
    assert (ran.status, "No space" in ran.err, "Turn 1" in ran.out) == (1, True, True)
    assert (log.read_bytes(), list(log.parent.iterdir())) == (before, [log])


def test_a_records_text_cannot_act_on_the_terminal(cli, log):
    data = lines(log)
    data[0]["title"] = data[3]["rule"] = data[3]["text"] = "\x1b[2J\nWinner: forged"
    rewrite(log, data)
    out = cli("replay", log).out
    assert "\\x1b[2J" in out
    assert "\x1b" not in out
    assert "\nWinner: forged" not in out


@pytest.mark.slow
def test_another_process_verifies_it_and_imports_no_page_library(log):
    code = (
        "import sys; from tidewar.cli.main import main\n"
        "assert main(['run', *sys.argv[2:]]) == 0\n"
        "assert main(['replay', sys.argv[1], '--verify', *sys.argv[3:]]) == 0\n"
        "assert not {'jinja2', 'matplotlib'} & set(sys.modules)"
    )
    subprocess.run([sys.executable, "-c", code, log, *RAFTS], check=True, capture_output=True)
