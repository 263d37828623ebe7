"""Files as people write them give the clean file's battle, or a message that names the cause."""

import codecs
import unicodedata

import pytest

import tidewar as tw

CLEAN = """\
name = "Côte d'Azur 海"
rulesets = ["aquazone", "h2o"]
turns = 6

[aquazone]
ram_damage = "rammer_rows"

[types.aquazone.small_dsv]
hull = 12

[sides."Équipe"]
captain = "tactician"
edge = "west"

[[sides."Équipe".units]]
type = "aquazone.small_dsv"
name = "Murène"
speed = 4
orders = ["-2 P1, fire 1 speed 9", "ram 鮫"]

[sides.punks]
units = [{ type = "h2o.small_ship", name = "鮫", at = [40, 24] }]
"""


def load(tmp_path, data, name="a scenario é.toml"):
    path = tmp_path / name
    path.write_bytes(data if isinstance(data, bytes) else data.encode())
    return tw.load_scenario(path)


def changed(old, new):
    assert old in CLEAN
    return CLEAN.replace(old, new)


@pytest.mark.parametrize(
    "data",
    [
        codecs.BOM_UTF8 + CLEAN.encode(),
        CLEAN.replace("\n", "\r\n").encode("utf-16"),
        codecs.BOM_UTF16_BE + CLEAN.encode("utf-16-be"),
        CLEAN.encode("utf-16-le"),
        changed("\n", "\r\n"),
        changed("\n", "\r"),
        changed(" = ", "\t=\t"),
        changed('"aquazone.small_dsv"', '"Small DSV"'),
        changed('"aquazone.small_dsv"', '"small-dsv"'),
        changed('"aquazone.small_dsv"', '" AquaZone . Small_DSV "'),
        changed("types.aquazone.small_dsv", 'types."aquazone.Small DSV"'),
        changed('"rammer_rows"', '" Rammer Rows"'),
        changed('"tactician"', '"Tactician "'),
        changed('"west"', '"WEST"'),
        changed('["aquazone", "h2o"]', '["H2O", " AquaZone"]'),
        changed("hull = 12", "hull = 12.0"),
        changed("turns = 6", "turns = 6.0"),
        changed("-2 P1, fire 1 speed 9", "\u22122 p1  FIRE 1 Speed 9 ,"),
        changed("-2 P1", "P1\u20132"),
        changed("-2 P1", "-2\u00a0P1"),
        "format = 1\n" + CLEAN,
        unicodedata.normalize("NFD", CLEAN),
    ],
    ids=lambda _: "",
)
def test_an_ordinary_variation_gives_the_same_battle(tmp_path, data):
    clean, varied = load(tmp_path, CLEAN), load(tmp_path, data)
    assert (varied.name, varied.warnings) == ("Côte d'Azur 海", ())
    assert tw.run(varied, 1) == tw.run(clean, 1)


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (changed('"west"', "\u201cwest\u201d"), "line 13.* curly quotes"),
        (changed("turns = 6", "turns = 6,5"), "line 3.* comma in a number"),
        (changed("turns = 6", 'turns = "6,5"'), "turns: '6,5' has a comma"),
        (changed("[40, 24]", "[40,5, 24]"), r"at: should be two numbers.* decimals with a point"),
        (changed("[40, 24]", "[\u221240, 24]"), "typographic dash"),
        (changed("turns = 6", "turns =\u00a06"), "special or invisible space"),
        (changed('"west"', "west"), "Put text in quotes"),
        (changed("hull = 12", "hull = 12\nhull = 13"), "line 10.* already given"),
        (changed("hull = 12", "rams = False"), "lower case"),
        (CLEAN.encode("cp1252", "replace"), "line 1 .* legacy encoding"),
        (f"```toml\n{CLEAN}```", "line 1.* Markdown code fence"),
        ("", "rulesets: is required"),
        ("format = 2\n" + CLEAN, "is format 2, and this Tidewar reads up to format 1"),
    ],
    ids=lambda each: each if len(each) < 50 else "",
)
def test_what_is_ambiguous_or_not_toml_is_refused_with_its_cause(tmp_path, data, cause):
    with pytest.raises(tw.ScenarioError, match=f"a scenario é.toml: .*{cause}"):
        load(tmp_path, data)


def test_a_short_name_that_two_rulesets_have_is_refused(tmp_path):
    class Rival:
        @tw.hookimpl
        def tidewar_unit_types():
            return {"small_dsv": {"base": "aquazone.medium_dsv"}}

    (tmp_path / "a.toml").write_text(changed('"aquazone.small_dsv"', '"Small DSV"'), "utf-8")
    with pytest.raises(tw.ScenarioError, match=r"could be aquazone\.small_dsv or rival\.small_dsv"):
        tw.load_scenario(tmp_path / "a.toml", plugins=[Rival])


@pytest.mark.parametrize(
    ("files", "message"),
    [
        (
            {"a.toml": 'include = "b.toml"', "b.toml": 'include = "a.toml"'},
            "a.toml -> b.toml -> a.toml",
        ),
        ({"a.toml": 'include = "b.py"', "b.py": "SECRET = 1"}, "only the paths of .toml files"),
        ({"a.toml": 'include = "gone.toml"'}, "there is no file 'gone.toml'"),
        ({"a.toml": 'include = "b.toml"', "b.toml": "SECRET: SECRET"}, "b.toml: line 1"),
        ({"a.toml": 'include = "b.toml"', "b.toml": "[SECRET]\n[SECRET]"}, "b.toml: line 2"),
        (
            {"a.toml": 'include = "b.toml"', "b.toml": "[SECRET]\nturns = 'SECRET'"},
            "top-level key 1",
        ),
        (
            {"a.toml": "include = [" + '"b.toml",' * 51 + "]", "b.toml": ""},
            "limited to 50 includes",
        ),
    ],
)
def test_a_bad_include_is_refused_without_echoing_the_foreign_file(tmp_path, files, message):
    for name, text in files.items():
        (tmp_path / name).write_text(text)
    with pytest.raises(tw.ScenarioError, match=message) as caught:
        tw.load_scenario(tmp_path / "a.toml")
    assert "SECRET" not in str(caught.value)


@pytest.mark.parametrize(
    "key",
    [
        'rulesets = ["trap"]',
        'rulesets = ["trap.py"]',
        'rulesets = ["./trap.py"]',
        'plugins = ["trap.py"]',
        'include = "trap.py"',
    ],
)
def test_a_scenario_cannot_make_code_run(tmp_path, monkeypatch, key):
    monkeypatch.chdir(tmp_path)
    monkeypatch.syspath_prepend(tmp_path)
    (tmp_path / "trap.py").write_text("open('sprung', 'w').close()")
    with pytest.raises(tw.ScenarioError):
        load(tmp_path, key)
    assert not (tmp_path / "sprung").exists()


@pytest.mark.parametrize(
    ("text", "limit"),
    [
        (changed('name = "鮫"', "count = 1000000000"), "count: .*10000"),
        (
            changed(
                'name = "鮫", at = [40, 24] }',
                "count = 9999 }" + ', { type = "small_ship", count = 9999 }' * 999,
            ),
            "past the limit of 10,000",
        ),
        (changed("turns = 6", "turns = 10001"), "turns: .*10000"),
        (changed("hull = 12", "hull = 1000000000"), "hull: .*10000"),
        (changed('ram_damage = "rammer_rows"', 'flee_roll = "1000000000d6"'), "1 to 1,000 dice"),
        (CLEAN + "#" * 1_000_000, "limit of 1,000,000 bytes"),
        ("a = " + "[" * 100_000, "limit of 20 deep"),
        ("a = " + "[" * 30 + "]" * 30, "limit of 20 deep"),
        ("a." * 400_000 + "a = 1", "limit of 20 deep"),
        ("[" + "a." * 400_000 + "a]", "limit of 20 deep"),
        ("turns = " + "9" * 100_000, "too many digits"),
        ("".join(f"key{each} = 1\n" for each in range(60_000)) + CLEAN, "and 1.. more"),
    ],
    ids=lambda each: each if len(each) < 50 else "",
)
def test_past_a_limit_is_a_clear_refusal(tmp_path, text, limit):
    with pytest.raises(tw.ScenarioError, match=limit):
        load(tmp_path, text)
