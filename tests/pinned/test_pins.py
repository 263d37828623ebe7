"""The rules change only on purpose. The pins say what they do today, not what is right."""

import pytest

from tests.pinned.pins import FOLDER, holds, read, replay, unpinned


@pytest.mark.parametrize("path", sorted(FOLDER.glob("*.jsonl")), ids=lambda path: path.stem)
def test_the_same_orders_have_the_same_result(path):
    document, pins = read(path)
    results = [replay(document, pin) for pin in pins]
    assert results == [pin["result"] for pin in pins], "If a rule was meant to change: make pins"


def test_every_bundled_scenario_is_pinned():
    assert unpinned() == [], "Run: make pins"


def test_a_pin_breaks_when_a_rules_number_changes():
    document, (pin, *_) = read(FOLDER / "mixed.jsonl")
    assert not holds(document | {"aquazone": {"points_per_box": 2}}, pin)
