"""The file is the user's: an edit changes its own lines, and nothing else."""

import shutil
from copy import deepcopy
from difflib import ndiff
from functools import reduce
from operator import getitem
from random import Random

import pytest
import tomli

from tests.support.bundled import ROOT, scenario_files
from tests.workshop.users import DUEL, KEEP, TOWER
from tidewar.base.errors import InputError
from tidewar.server.workshop.files import ScenarioFile
from tidewar.server.workshop.forms import forms
from tidewar.server.workshop.messages import Edit
from tidewar.server.workshop.patching import edited
from tidewar.server.workshop.reading import Reading

FILES = scenario_files() | {"examples/house-rules.toml": []}


def changed(before, after):
    lines = ndiff(before.splitlines(), after.splitlines())
    return [line for line in lines if line[0] in "+-"]


def after(text, path, value=None, do="set"):
    return edited(text, [Edit(do=do, path=path, value=value)])


def leaves(value, *path):
    if not isinstance(value, dict | list):
        yield [*path], value
        return
    for key, each in value.items() if isinstance(value, dict) else enumerate(value):
        yield from leaves(each, *path, key)


@pytest.mark.parametrize("name", FILES)
def test_opening_and_saving_changes_no_byte_and_an_edit_only_its_own_line(name, tmp_path):
    path = tmp_path / "copy.toml"
    shutil.copy(ROOT / name, path)
    shutil.copy(ROOT / "examples/house-rules.toml", tmp_path)
    file, original = ScenarioFile(path, tmp_path), path.read_bytes()
    reading = Reading(file, tmp_path, FILES[name])
    assert forms(reading)["types"]
    assert bool(reading.scenario) == ("house-rules" not in name)
    drawn = {name for it in reading.table()["entries"] for name, _ in it.get("units", ())}
    assert drawn >= {name for entry in reading.entries for name in entry["names"]}
    file.save(edited(file.text, []))
    assert path.read_bytes() == original
    for keys, value in leaves(reading.own):
        if type(value) is int:
            assert [it[0] for it in changed(file.text, after(file.text, keys, 987))] == ["-", "+"]


@pytest.mark.parametrize("name", FILES)
def test_any_run_of_edits_gives_the_data_meant_and_keeps_the_comments(name):
    text, random = (ROOT / name).read_text("utf-8"), Random(name)
    comments = [line for line in text.splitlines() if line.startswith("#")]
    for number in range(25):
        data = tomli.loads(text)
        paths = [path[:n] for path, _ in leaves(data) for n in range(1, len(path) + 1)]
        *outer, key = path = random.choice(paths)
        holder, do = reduce(getitem, outer, data), "set"
        value = random.choice([None, 1.5, 'a "b"', [1, 2], [{"c": 1}], {"d": {"e": [3]}}])
        if isinstance(holder, dict) and value is not None:
            path[-1] = random.choice([f"k {number}", f"k{number}"])
            holder[path[-1]] = value
        elif value is not None:
            do, value = "insert", deepcopy(holder[key])
            holder.insert(key, value)
        elif len(holder) > 1:
            del holder[key]
        else:
            continue
        text = after(text, path, value, do)
        assert tomli.loads(text) == data
        assert [line for line in text.splitlines() if line.startswith("#")] == comments


def test_new_lines_go_with_their_own_section_and_not_under_the_next_ones_comment():
    assert ']\ncaptain = "idle"\n\n# The visitors.\n[sides.east]' in after(
        DUEL, ["sides", "west", "captain"], "idle"
    )
    assert '}]\n\n[types.raft]\nbase = "fort"\n\n# The home side.\n' in after(
        DUEL, ["types", "raft"], {"base": "fort"}
    )
    assert changed(DUEL, after(DUEL, [*KEEP, "heading"], 90)) == [
        '-   { type = "fort", name = "Keep", at = [10, 24] }, # On the left.',
        '+   { type = "fort", name = "Keep", at = [10, 24], heading = 90 }, # On the left.',
    ]
    assert changed(DUEL, after(DUEL, ["turns"], 5))[1] == "+ turns = 5 # Short, for the tests."


def test_a_renamed_side_keeps_its_place_and_so_its_edge():
    text = after(DUEL, ["sides", "west"], "St. Elmo's", "rename")
    assert changed(DUEL, text) == ["- [sides.west]", '+ [sides."St. Elmo\'s"]']
    with pytest.raises(InputError, match="'east' is taken"):
        after(DUEL, ["sides", "west"], "east", "rename")


@pytest.mark.parametrize(
    "saved",
    [
        lambda text: text.replace("\n", "\r\n").encode("utf-8-sig"),
        lambda text: text.replace("\n", "\r\n").encode("utf-16"),
        lambda text: f"\ufeff{text}".encode("utf-16-be"),
        lambda text: text.replace("\n", "\r").encode(),
        lambda text: text.replace("\n", "\r\n", 7).rstrip("\n").encode() + b"\x1a",
    ],
    ids=["notepad", "powershell", "big-endian", "old mac", "mixed and ctrl-z"],
)
def test_a_file_keeps_its_encoding_and_line_ends(saved, tmp_path):
    (path := tmp_path / "a.toml").write_bytes(saved(DUEL))
    file = ScenarioFile(path, tmp_path)
    file.save(after(file.text, ["name"], "Dué ⚓"))
    assert path.read_bytes() == saved(DUEL.replace('"Duel"', '"Dué ⚓"'))
    file.undo()
    assert path.read_bytes() == saved(DUEL)


def test_a_legacy_encoding_is_marked_and_keeps_its_bytes_until_that_line_is_retyped(editing):
    legacy = DUEL.replace("Duel", "Dué").encode("cp1252")
    editor = editing(legacy)
    assert "line 2 is not UTF-8" in editor.state["problems"][0]["message"]
    editor.do("retype", start=0, stop=1, lines=["# Forts."])
    assert editor.path.read_bytes().split(b"\n")[1:] == legacy.split(b"\n")[1:]
    editor.do("retype", start=1, stop=2, lines=['name = "Dué"'])
    assert editor.state["playable"]


@pytest.mark.parametrize(
    ("wrong", "place"),
    [
        (("at = [10, 24]", "at = [99, 24]"), "sides.west.units.1.at"),
        (('"fort", name = "Tower"', '"frot", name = "Tower"'), "sides.east.units.1.type"),
        (("range = 12", "range = -1"), "types.fort.weapons.1.range"),
        (("turns = 2", "turns = nan"), "turns"),
        (("turns = 2", "turns = 1999-01-01"), "turns"),
        (("turns = 2", 'rulesets = ["chess"]'), "rulesets"),
        (("turns = 2", "format = 9"), "format"),
        (("turns = 2", "sea = 3"), "sea"),
        (("turns = 2", "turns = two"), ""),
        (("turns = 2", 'include = "gone.toml"'), "include"),
        (('base = "tidewar.craft"', 'base = "fort"'), "rulesets"),
        (("units = [{", "units = [3, [], {"), "sides.east.units.1"),
        (("# The visitors.", '[objectives.tidewar.destroy]\nunit = "x"'), "objectives.tidewar"),
    ],
)
def test_a_file_that_does_not_load_opens_with_its_mistake_marked(editing, wrong, place):
    editor = editing(DUEL.replace(*wrong))
    assert not editor.state["playable"]
    assert editor.state["problems"][0]["at"].startswith(place)
    assert editor.state["text"] == editor.path.read_text("utf-8") == DUEL.replace(*wrong)
    assert editor.refusal("play", name="west") == (400, "mend the scenario's mistakes first")


def test_the_keystrokes_of_one_field_are_undone_together(editing):
    editor = editing()
    editor.set(["turns"], 9)
    middle = editor.path.read_bytes()
    for name in ("K", "Ki", "Kit"):
        editor.set([*KEEP, "name"], name, gesture="typing")
    last = editor.path.read_bytes()
    steps = [("undo", middle), ("undo", DUEL.encode()), ("redo", middle), ("redo", last)]
    for verb, data in steps:
        editor.do(f"{verb}-edit")
        assert editor.path.read_bytes() == data


def test_a_change_made_elsewhere_is_never_overwritten(editing):
    editor = editing()
    editor.set(["turns"], 9)
    editor.path.write_text(theirs := DUEL.replace("Tower", "Spire"))
    assert editor.refusal("edit", edits=[{"path": ["turns"], "value": 4}])[0] == 409
    assert editor.refusal("undo-edit")[0] == 409
    assert editor.look()["state"]["text"] == theirs
    editor.do("undo-edit")
    assert editor.path.read_text() == theirs


def test_a_change_that_lands_in_mid_save_is_not_overwritten_either(tmp_path, monkeypatch):
    (path := tmp_path / "a.toml").write_text(DUEL)
    file = ScenarioFile(path, tmp_path)
    monkeypatch.setattr("os.fsync", lambda _: path.write_text("theirs = 1"))
    with pytest.raises(InputError, match="changed elsewhere"):
        file.save(after(file.text, ["turns"], 4))
    assert [it.read_text() for it in tmp_path.iterdir()] == ["theirs = 1"]


def test_an_include_is_kept_and_followed_but_never_written(editing, tmp_path):
    (house := tmp_path / "house.toml").write_text("[types.fort]\narmour = 1\n")
    editor = editing(f'include = "house.toml"\n{DUEL}')
    editor.set(["types", "fort", "armour"], 2)
    editor.set([*TOWER, "heading"], 90)
    assert editor.path.read_text().startswith('include = "house.toml"\n')
    assert house.read_text() == "[types.fort]\narmour = 1\n"
    house.write_text("[sea]\nwidth = 80\n")
    assert editor.look()["state"]["table"]["sea"]["width"] == 80


def test_a_bundled_scenario_is_copied_and_an_edited_copy_is_left_alone(serve, tmp_path):
    client, original = serve(), (ROOT / "configs/mixed.toml").read_bytes()
    assert [client.post("open", name="mixed").json()["file"] for _ in "ab"] == ["mixed-1.toml"] * 2
    assert (tmp_path / "mixed-1.toml").read_bytes() == original
    (tmp_path / "mixed-1.toml").write_text(DUEL)
    assert client.post("open", name="mixed").json()["file"] == "mixed-2.toml"
    assert (tmp_path / "mixed-1.toml").read_text() == DUEL
