"""`compare` sees everything that a result reports."""

import pytest

import tidewar as tw
from tests.studies.helpers import answer, coin
from tidewar.studies.jobs import Row


def test_a_change_to_nothing_but_a_fate_is_seen_and_leads_the_headline():
    """The first passenger of a lost token dies, so putting Bo first takes his deaths to a half."""
    base = coin(
        {"sides.heads.units": [{"type": "token", "name": "Ark", "passengers": ["Al", "Bo"]}]}
    )
    found = tw.compare(base, {"sides.heads.units.Ark.passengers": ["Bo", "Al"]}, 200, 1)
    assert found.base.digest == found.variant.digest
    lost = found.base.sides["tails"]
    assert found.differing == lost.wins
    change = next(it for it in found.moved if it.measure == "units.Ark.members.Bo.dead")
    assert (change.before, change.after, change.sure) == (0, lost.rate, True)
    assert answer(found).startswith("The largest change is that Al of Ark ends dead in 0.0%")
    assert found.variant.units["Ark"].member_estimates["Bo"]["dead"] == lost.estimate


@pytest.mark.parametrize(
    "change",
    [
        {"ending": "race won"},
        {"statistics": {"coin.luck": {"heads": 1.0}}},
        {"members": {"Ark": {"Al": "dead"}}},
        {"strength": (0.5, 1.0)},
    ],
)
def test_battles_with_one_digest_can_still_differ(change):
    row = Row("heads", "victory", "fight", 1, 2, "abc")
    assert row.differs_from(row._replace(**change))
    assert not row.differs_from(row._replace(overrulings=({"gain": 1},)))


def test_a_longer_game_is_named_when_the_odds_stand_still():
    found = tw.compare(coin(calm=1), {"turns": 3}, 50, 1)
    assert "the number of turns averages 3.00, against 1.00" in answer(found)


def test_a_change_in_a_few_battles_is_not_called_sure():
    found = tw.compare(coin(), {"coin.bias": 1.05}, 100, 1)
    assert found.differing
    assert not any(it.sure for it in found.moved)


def test_a_stored_study_keeps_the_names_of_its_endings(tmp_path):
    played = tw.simulate("stingray", 8, 1, out=tmp_path / "s.db")
    assert {"stingray herded", "stingray killed"} & played.endings.keys()
    assert tw.load_study(tmp_path / "s.db").endings == played.endings
