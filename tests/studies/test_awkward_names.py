"""Whatever changes one side reaches it, whatever marks and spaces its name holds."""

import pytest

import tidewar as tw
from tests.studies.helpers import answer, coin
from tidewar.scenario.reading.overrides import join_key, parse_settings, split_key
from tidewar.server.seating import with_captains

pytestmark = pytest.mark.parametrize(
    ("written", "side"),
    [('The "Elmo"=1', 'The "Elmo"=1'), ("St.  Elmo: 2", "St. Elmo: 2"), ("*", "*")],
)


def toss(written, **options):
    return coin({"sides": {it: {"units": ["token"]} for it in (written, "tails")}}, **options)


def test_a_key_with_the_name_in_it_can_be_typed(written, side):
    (key,) = parse_settings([f"{join_key('sides', side, 'edge')}=north"])
    assert split_key(key) == ["sides", side, "edge"]
    assert toss(written).with_overrides({key: "north"}).sides[side].edge == "north"


def test_the_start_page_can_change_its_captain(written, side):
    seated = with_captains(toss(written), {side: "idle"})
    assert [it.captain for it in seated.sides.values()] == ["idle", "tactician"]


def test_a_fleet_can_be_chosen_for_it(written, side):
    found = tw.fleet(toss(written), side, budget=200, battles=2, seed=1)
    assert [unit.side for unit in found.fleets[0].study.scenario.units] == [side, side, "tails"]


def test_a_review_s_answer_gives_the_whole_name(written, side):
    review = tw.review(toss(written, bias=1e9), 30, 1)
    assert answer(review).startswith(f"The game favours {side}, which scores 100%")
