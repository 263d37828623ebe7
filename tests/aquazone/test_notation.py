import re
from pathlib import Path

import pytest

import tidewar as tw
from tests.aquazone.fleet import dsv, duel, hulk
from tidewar import testing
from tidewar_aquazone import AquaZone, Fire, Helm, Load, Ram, Repair, Steer, Unload

HERE = Path(__file__).parent
RULES = [f"AZ-{number}" for number in range(1, 23)] + [f"AZ-H{number}" for number in range(1, 5)]
DOC = (HERE.parents[1] / "docs" / "aquazone.md").read_text("utf-8")


def read(text):
    enemies = [hulk(), hulk("Old Grey, Esq")]
    return list(testing.scenario(west=dsv(orders=[text]), east=enemies).units[0].script[0])


@pytest.mark.parametrize(
    ("text", "orders"),
    [
        ("P2+4", [Helm(4, -2)]),
        ("+4 p2", [Helm(4, -2)]),
        ("\u22121,S1", [Helm(-1, 0), Helm(0, 1)]),
        (
            "  LOAD 1  Guided load 2 heat-seeker unload 1",
            [Load(1, "guided"), Load(2, "heat"), Unload(1)],
        ),
        ("ram hulk, +1", [Ram("Hulk"), Helm(1, 0)]),
        ('ram "old grey, esq" +1', [Ram("Old Grey, Esq"), Helm(1, 0)]),
        ("ram \u201cHulk\u201d S1", [Ram("Hulk"), Helm(0, 1)]),
        ("fire 1 speed 12 fire 2 speed 3", [Fire(1, 12), Fire(2, 3)]),
        ("steer 2 P30 steer 3 s7.5", [Steer(2, -30), Steer(3, 7.5)]),
        ("steer Moray missile 2 S30", [Steer(2, 30, "Moray")]),
        ('steer "Moray missile 2" S30', [Steer(2, 30, "Moray")]),
        ("repair Tube 2 with 1 repair missile rack", [Repair("tube 2", 1), Repair("rack")]),
        ("repair drive +2", [Repair("drive"), Helm(2, 0)]),
        ("", []),
    ],
)
def test_orders_are_read_as_written_and_written_as_read(text, orders):
    assert read(text) == orders
    assert read(", ".join(map(str, orders))) == orders


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("fire 1", "Did you mean 'fire 1 speed 12'"),
        ("load 1 torpedo", "cannot read the order 'load 1 torpedo'"),
        ("+2.5", "cannot read the order"),
        ("ram Hulc", "unknown unit 'Hulc'. Did you mean 'Hulk'"),
    ],
)
def test_an_order_that_cannot_be_read_is_an_error_at_load(text, message):
    with pytest.raises(tw.ScenarioError, match=rf"Moray\.orders\.1: .*{re.escape(message)}"):
        read(text)


def test_when_written_orders_run_out_the_captain_takes_over():
    battle = duel(dsv(orders=["+1"]), overrides={"sides.west.captain": "tactician"})
    battle.play_turns(2)
    deciders = [each.by for each in battle.events(tw.Decided) if each.unit == "Moray"]
    assert (deciders[0], deciders[-1]) == ("script", "tactician")


@pytest.mark.parametrize("rule", RULES)
def test_every_rule_has_a_marked_entry_in_the_docs(rule):
    assert re.search(rf"^\| {rule} \|.*\| (P|FT|R|H)(, (FT|R|H))* \|", DOC, re.MULTILINE)


@pytest.mark.parametrize("option", AquaZone.model_fields)
def test_every_option_is_in_the_docs(option):
    assert f"`{option}`" in DOC
