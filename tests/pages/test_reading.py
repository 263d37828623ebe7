import json
from contextlib import suppress

import pytest
from hypothesis import given, settings, strategies as st

import tidewar as tw
from tests.pages.samples import FORMAT_1, PLUGIN, lines, rafts, rewrite
from tidewar.present.pages.replay import battle_data
from tidewar.present.record import load_record, record
from tidewar.records import files

JSON = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | st.text(max_size=5),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(st.text(max_size=3), inner),
    max_leaves=4,
)


@pytest.fixture(scope="module")
def scratch(tmp_path_factory):
    return tmp_path_factory.mktemp("records") / "any.jsonl"


def test_the_format_1_sample_opens_and_shows(cli, tmp_path):
    ran = cli("replay", FORMAT_1, "--html", tmp_path / "old.html")
    assert ran.status == 0
    assert "incomplete" not in ran.out
    for entry in lines(FORMAT_1)[1:-1]:
        assert entry.get("text", "") in ran.out


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-be", "utf-32"])
@pytest.mark.parametrize("newline", ["\n", "\r\n", "\r"])
def test_a_record_saved_again_by_an_editor_reads_the_same(scratch, encoding, newline):
    original = record(rafts(name="Évé 海"), 1)
    original.save(scratch)
    scratch.write_bytes((scratch.read_text("utf-8") + "\n").replace("\n", newline).encode(encoding))
    assert load_record(scratch).narration() == original.narration()


def test_a_record_cut_at_any_byte_shows_what_it_has(scratch):
    record(rafts(name="海"), 1).save(scratch)
    whole = scratch.read_bytes()
    start = whole.index(b"\n")
    for size in [*range(start, start + 900, 5), *range(len(whole) - 400, len(whole) - 1)]:
        scratch.write_bytes(whole[:size])
        cut = load_record(scratch)
        assert not cut.complete
        assert len(cut._entries) == whole[: size + 1].count(b"\n") - 1
        assert "This record is incomplete" in cut.narration()


def test_a_cut_record_verifies_as_far_as_it_goes(cli, log):
    log.write_bytes(log.read_bytes()[:9000])
    ran = cli("replay", log, "--verify", "--plugin", PLUGIN)
    assert (ran.status, "incomplete" in ran.out) == (0, True)


@pytest.mark.parametrize(
    ("spoil", "said"),
    [
        (lambda data: b"", "not a battle record"),
        (lambda data: b'secret = "hunter2"', "not a battle record"),
        (lambda data: data[:60], "cut off in its first line"),
        (lambda data: data.replace(b'"format":2', b'"format":7'), "format 7, .* up to format 2"),
        (lambda data: data.replace(b"Raft", b"R\xe9ft"), "legacy encoding"),
        (lambda data: data.replace(b'"turn":1}}', b'"turn":1'), "line 3 is damaged"),
        (lambda data: data.replace(b'"turn":1,', b'"turn":NaN,'), "line 3 is damaged"),
        (lambda data: data.replace(b'"turn":1,', b'"turn":-1,'), "line 3 is damaged: turn"),
        (lambda data: data.replace(b":1}}", b":" + b"[" * 30 + b"]" * 30 + b"}}"), "limit of 20"),
        (lambda data: data + b"[" * 100_000, "limit of 20"),
        (lambda data: data.removesuffix(b"}\n") + b",}", r"line \d+ is damaged"),
        (lambda data: data + data, "after the battle's end"),
    ],
)
def test_a_bad_record_is_refused_with_its_cause(log, spoil, said):
    log.write_bytes(spoil(log.read_bytes()))
    with pytest.raises(tw.InputError, match=said) as caught:
        load_record(log)
    assert "hunter2" not in str(caught.value)


def test_a_record_past_a_size_limit_is_refused(scratch):
    scratch.write_bytes(b"x" * (files.LINE_CHARACTERS + 1))
    with pytest.raises(tw.InputError, match="limit of 30,000,000 characters"):
        load_record(scratch)
    with scratch.open("wb") as sparse:
        sparse.truncate(files.RECORD_BYTES + 1)
    with pytest.raises(tw.InputError, match="limit of 500,000,000 bytes"):
        load_record(scratch)
    scratch.unlink()


def show_or_refuse(path):
    with suppress(tw.InputError):
        shown = load_record(path)
        assert "To play it again" in shown.narration()
        json.dumps(battle_data(shown._head, shown._entries, shown._foot), allow_nan=False)


@given(st.booleans(), st.binary(max_size=40) | st.text(max_size=40).map(str.encode))
def test_any_bytes_give_a_record_or_our_error(scratch, headed, data):
    head = FORMAT_1.read_bytes().partition(b"\n")[0] + b"\n"
    scratch.write_bytes(head * headed + data)
    show_or_refuse(scratch)


@settings(max_examples=200)
@given(st.data(), JSON)
def test_any_value_anywhere_gives_a_record_or_our_error(scratch, data, value):
    sample = lines(FORMAT_1)
    inner = sample = [*sample[:4], sample[-1]]
    for _ in range(data.draw(st.integers(1, 6))):
        if inner and isinstance(inner, dict | list):
            keys = list(inner) if isinstance(inner, dict) else range(len(inner))
            holder, key = inner, data.draw(st.sampled_from(keys))
            inner = holder[key]
    holder[key] = value
    rewrite(scratch, sample)
    show_or_refuse(scratch)
