"""Every rule has an entry in the manual."""

import re
from pathlib import Path

import pytest

from tidewar_h2o import H2O, Ship
from tidewar_h2o.orders import ORDERS

HERE = Path(__file__).parent
MANUAL = (HERE.parents[1] / "docs" / "h2o.md").read_text(encoding="utf-8")
ORIGIN = r"(?:P|DCC|R|H)"


@pytest.mark.parametrize("number", range(1, 25))
def test_a_rule_has_an_entry_with_its_origin(number):
    assert re.search(rf"^\| H2O-{number} \|.*\b{ORIGIN}\b", MANUAL, re.MULTILINE)


def test_every_option_and_order_is_in_the_manual():
    names = [*H2O.model_fields, *(kind.example for kind in ORDERS)]
    assert [name for name in names if f"`{name}`" not in MANUAL] == []


def test_every_number_says_where_it_comes_from():
    own = {name: Ship.model_fields[name] for name in Ship.__annotations__ if name != "shape"}
    own = {name: it for name, it in own.items() if "under way" not in it.description}
    for name, field in (H2O.model_fields | own).items():
        assert re.search(rf"\({ORIGIN}(, {ORIGIN})*\)$", field.description), name
