"""Play changes only on purpose. The pins say what it is today, not what is right."""

import json

import pytest

from tests.pinned.pins import PINNED, play, scenario_files

ROWS = [json.loads(line) for line in PINNED.read_text("utf-8").splitlines()]


@pytest.mark.parametrize("file", scenario_files())
def test_a_scenario_plays_as_pinned(file):
    pinned = [
        row | {"units": {name: pytest.approx(it, abs=2e-4) for name, it in row["units"].items()}}
        for row in ROWS
        if row["file"] == file
    ]
    assert list(play(file)) == pinned, "If the change is meant, run: make pins"
