"""What `tw.setting` and `tw.Settings` refuse."""

import pytest
from pydantic import ValidationError

import tidewar as tw


class Gun(tw.Settings):
    jammed: bool = False


class Fort(tw.Settings):
    ranges: dict[str, int] = tw.setting({}, "Inches, by gun")
    rows: dict[str, tuple[float, ...]] = tw.setting({}, "Damage, by gun")
    gun: Gun | int = 0


@pytest.mark.parametrize(
    ("keyword", "hint"), [("min", "ge="), ("max", "le="), ("max_lenght", "'max_length'")]
)
def test_a_setting_refuses_a_keyword_that_would_do_nothing(keyword, hint):
    with pytest.raises(TypeError, match=f"'{keyword}'.*{hint}"):
        tw.setting(6, "The score that hits", **{keyword: 1})


@pytest.mark.parametrize("fields", [{"ranges": {"a": True}}, {"rows": {"a": (1, True)}}])
def test_true_is_no_number_in_a_table(fields):
    with pytest.raises(ValidationError, match="should be a number, not true"):
        Fort(**fields)


def test_true_is_still_true_in_a_table_that_has_a_place_for_it():
    assert Fort(gun={"jammed": True}).gun.jammed
