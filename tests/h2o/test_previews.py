"""A preview shows what the order then does. Expected odds are worked out from the rule pages."""

from dataclasses import dataclass
from itertools import product
from random import Random

import pytest
from icepool import Die, d

import tidewar as tw
from tests.h2o.harbour import beast, duel, foe, play, ship
from tests.h2o.test_strangers import Strangers
from tidewar import testing
from tidewar.decisions import Movement, Permit, ToHit
from tidewar_h2o import Guns, Rig
from tidewar_h2o.events import HandlingTested, PunkAttacked, RepairTried, ShotFired


@dataclass
class Spy:
    """A plugin that previews each order of `Us` just before it is carried out."""

    drag: float = 1
    aim: int = 0

    def __post_init__(self):
        self.shown, self.areas, self._busy = [], [], False

    def watch(self, battle, permit):
        if permit.unit.name == "Us" and battle.question and not self._busy:
            self._busy, rule = True, battle.rules.orders[type(permit.order)]
            self.shown.append(rule.preview and rule.preview(battle, permit.unit, permit.order))
            self.areas.append(rule.area and rule.area(battle, permit.unit))
            self._busy = False

    def plugins(self):
        def slow(battle, move):
            move.distance *= self.drag

        def steady(battle, roll):
            roll.bonus += self.aim

        modifiers = [
            tw.Modifier(Permit, lambda battle, permit: self.watch(battle, permit)),
            tw.Modifier(Movement, slow),
            tw.Modifier(ToHit, steady),
        ]

        class Watcher:
            @staticmethod
            @tw.hookimpl
            def tidewar_modifiers():
                return modifiers

        return [Watcher, Strangers]


def spied(us, them=None, *, drag=1, aim=0, **keywords):
    spy = Spy(drag, aim)
    return duel(us, them, plugins=spy.plugins(), **keywords), spy


@pytest.mark.parametrize("seed", range(60))
def test_a_previewed_move_ends_where_the_move_does(seed):
    pick = Random(seed)
    heading = pick.uniform(0, 20)
    last = pick.choice(["move", "trick surge", "dash", "turn P30", "trick S75", "hard P140"])
    written = pick.choice([f"move {pick.uniform(1, 3):.2f}", *[f"move 1.5, {last}"] * 4])
    ahead = tw.ahead((30, 10), heading + pick.uniform(-8, 8), pick.uniform(6, 13))
    obstacle = pick.choice(["none", "hull", "rock", "kelp"])
    piece = {"centre": list(ahead), "radius": 2.5}
    scenery = {"rock": [piece], "kelp": [piece | {"layers": [], "slows": 2}]}.get(obstacle, [])
    battle, spy = spied(
        ship("Us", written, at=(30, 10), heading=heading),
        foe(at=ahead if obstacle == "hull" else (60, 30), heading=pick.uniform(0, 360)),
        drag=pick.choice([1, 1, 0.5, 1.3, 0]),
        options={"wind": "S"},
        overrides={"sea.scenery": scenery},
    )
    us = play(battle, *[20] * ("trick" in written or "hard" in written))["Us"]
    shown = spy.shown[-1]
    assert len(spy.shown) == written.count(",") + 1
    assert (*shown.path[-1], shown.heading, shown.speed) == pytest.approx(
        (*us.at, us.heading, us.position.speed)
    )


@pytest.mark.parametrize(
    ("written", "fields", "options", "faces"),
    [
        ("trick S90", {}, {}, 6),
        ("trick surge", {"agility": 2}, {"weather": "huge_swells"}, 6),
        ("trick dodge", {"fubars": ["nav crystal damaged"]}, {}, 4),
        ("trick dodge", {}, {"wind": "S"}, 8),
        ("hard P90", {"agility": 1}, {}, 7),
        ("hard P136", {}, {}, 2),
        ("2 sail, shred, hard S100", {}, {}, 9),
        ("repair", {"damage": 5}, {}, 6),
        ("repair with 3", {"damage": 5, "intelligence": 1}, {}, 13),
        ("repair gun with 1", {"broken": ["Hydro Cannon"]}, {"repair_dc": 2}, 20),
    ],
)
def test_the_chance_of_a_test_is_the_share_of_faces_that_pass(written, fields, options, faces):
    battle, spy = spied(ship("Us", f"move 1, {written}", **fields), options=options)
    passed = 0
    for die in range(1, 21):
        (test,) = rolled(battle, [die], (HandlingTested, RepairTried))
        passed += test.passed
    assert (spy.shown[-1].chance, passed) == (faces / 20, faces)


def rolled(battle, d20s, kinds, other=1):
    """The events of a copy's turn, in which the d20s show these faces and other dice `other`."""
    left, heard = list(d20s), []
    copy = battle.fork(observer=lambda _, event: heard.append(event))

    def scripted(_, faces):
        return left.pop(0) if faces == 20 else min(other, faces)

    with pytest.MonkeyPatch.context() as patch:
        for kind in (tw.Dice, *tw.Dice.__subclasses__()):
            patch.setattr(kind, "d", scripted)
        copy.play_turn()
    assert not left
    return [event for event in heard if isinstance(event, kinds)]


def mean(die, least=1):
    return float(die.clip(min_outcome=least).mean())


FURTHER = (9 * 1 + 11 * 2 + 13 * 2 + 11 + 14 + 9 + 9 + 18) / 2
"""The sum of the mean damage of rows 1 to 10 of Table G."""
TABLE_G = FURTHER / 30 + (2 + 3 * 19) / 30 * (FURTHER / 12) / (1 - 5 / 12)

WHALE = testing.unit("strangers.whale", "Foe", at=(25, 24))
NEAR = {"at": (25, 24), "punk_hp": 1000}


@pytest.mark.parametrize(
    ("written", "ours", "them", "keywords", "faces", "damage"),
    [
        ("fire Foe", {}, foe(), {}, 11, 6.5),
        ("fire Foe", {"agility": 2}, foe(), {"aim": 1}, 14, 6.5),
        ("fire Foe", {"agility": 2}, foe(), {"aim": 18}, 19, 6.5),
        ("fire Foe", {"agility": -20}, foe(), {"options": {"crit_on": 19}}, 2, 6.5),
        ("fire Foe", {}, foe(), {"aim": 9, "options": {"break_on": 3}}, 17, 6.5),
        ("fire Foe", {}, foe(), {"options": {"weather": "huge_swells"}}, 9, 6.5),
        ("fire Foe", {}, foe(), {"options": {"cannon_damage": "d6-3"}}, 11, mean(d(6) - 3)),
        ("fire at crew aboard Foe", {}, foe(), {}, 3, 6.5),
        ("fire Foe", {}, WHALE, {}, 11, 6.5 + TABLE_G),
        ("attack Foe", {}, foe(**NEAR), {}, 10, 2.5),
        ("2 shred, attack Foe", {"agility": 1}, foe(**NEAR, punk_ac=14), {"aim": -1}, 9, 2.5),
        ("attack Foe", {}, foe(**NEAR, punk_ac=40), {}, 1, 2.5),
        ("attack Foe", {}, foe(**NEAR), {"options": {"weather": "huge_swells"}}, 8, 2.5),
        ("attack Foe", {}, WHALE, {}, 10, 2.5),
        (
            "attack Foe",
            {"punks": [{"name": "Dot", "agility": 13, "attack": 2, "damage": "d4-d4"}]},
            foe(**NEAR),
            {},
            13,
            mean(d(4) - d(4)),
        ),
    ],
)
def test_the_odds_of_one_attack(written, ours, them, keywords, faces, damage):
    battle, spy = spied(ship("Us", f"move 1, {written}", **ours), them, **keywords)
    hits = [rolled(battle, [die], (ShotFired, PunkAttacked))[0].damage > 0 for die in range(1, 21)]
    (odds,) = spy.shown[-1].odds
    assert (odds.target, sum(hits)) == ("Foe", faces)
    assert (odds.chance, odds.points) == pytest.approx((faces / 20, faces / 20 * damage))


def test_the_odds_count_that_a_high_deed_both_hits_more_and_hurts_more():
    """Against AC 11, deeds of 1, 2 and 3 hit on 11, 12 and 13 faces, for a d8 and the deed."""
    punks = [{"name": "Dot", "attack": "d3", "damage": "d8+deed"}]
    battle, spy = spied(ship("Us", "move 1, attack Foe", punks=punks), foe(**NEAR))
    battle.play_turn()
    (odds,) = spy.shown[-1].odds
    points = (11 * 5.5 + 12 * 6.5 + 13 * 7.5) / 60
    assert (odds.chance, odds.points) == pytest.approx((12 / 20, points))


def test_the_mean_counts_a_hit_as_at_least_1_as_the_roll_does():
    battle, spy = spied(ship("Us", "fire Foe"), options={"cannon_damage": "d6-3"})
    dealt = [rolled(battle, [15], ShotFired, face)[0].damage for face in range(1, 7)]
    assert dealt == [1, 1, 1, 1, 2, 3]
    assert spy.shown[-1].odds[0].points == pytest.approx(11 / 20 * sum(dealt) / 6)


def test_a_dodge_counts_against_a_shot():
    battle, spy = spied(ship("Us", "fire Foe"))
    battle["Foe"][Rig].dodge = 2
    assert sum(rolled(battle, [die], ShotFired)[0].damage for die in range(1, 21)) == 9
    assert spy.shown[-1].odds[0].chance == pytest.approx(9 / 20)


@pytest.mark.slow
@pytest.mark.parametrize(
    ("written", "before", "event", "faces", "damage"),
    [
        ("fire Foe, 3 shred, 2 gun Foe", [2], ShotFired, (14, 11), 6.5),
        ("3 shred, 2 attack Foe", [], PunkAttacked, (13, 10), 2.5),
    ],
)
def test_shredding_helps_only_the_first_of_two_rolls(written, before, event, faces, damage):
    us = ship("Us", f"move 1, {written}", size="medium", weapons=3, length=20)
    battle, spy = spied(us, foe(**NEAR))
    pairs = product(range(1, 21), repeat=2)
    hits = [[it.damage > 0 for it in rolled(battle, [*before, *two], event)[-2:]] for two in pairs]
    chance = 1 - (1 - faces[0] / 20) * (1 - faces[1] / 20)
    (odds,) = spy.shown[-1].odds
    assert odds.chance == pytest.approx(chance) == sum(map(any, hits)) / 400
    assert (
        odds.points == pytest.approx(sum(faces) / 20 * damage) == sum(map(sum, hits)) / 400 * damage
    )


@pytest.mark.parametrize(("victim", "faces"), [("random", (5 + 10) / 2), ("weakest", 5)])
def test_the_odds_allow_for_whom_an_attack_may_fall_on(victim, faces):
    them = foe(**NEAR, crew=2, punks=[{"name": "Zed", "ac": 16, "hp": 2}])
    battle, spy = spied(ship("Us", "attack Foe"), them, options={"victim": victim})
    rolls = product(range(1, 21), (1, 2))
    hits = [rolled(battle, [die], PunkAttacked, who)[0].damage > 0 for die, who in rolls]
    assert spy.shown[-1].odds[0].chance == pytest.approx(faces / 20) == sum(hits) / 40


def test_a_chain_on_table_g_is_cut_off_in_the_mean_too():
    """Only the first roll is made, and rows 11 and up do nothing themselves."""
    battle, spy = spied(ship("Us", "fire Foe"), WHALE, options={"crit_most_rolls": 1})
    play(battle, 2)
    assert spy.shown[-1].odds[0].points == pytest.approx(11 / 20 * (6.5 + FURTHER / 30))


def test_fog_cuts_ranges_short_and_lost_mounts_have_none():
    mounts = [{"name": "Harpoon", "damage": "d6", "range": 99, "ammo": 1}]
    us = ship("Us", "move 1, fire Foe", size="big", mounts=mounts, broken=["Hydro Cannon"])
    fog = {"weather": "dense_fog", "fog_range": 55}
    battle, spy = spied(us, foe(at=(30, 28)), neutral=beast((70, 45), reach=99), options=fog)
    us = play(battle, 2)["Us"]
    assert [arc.most for arc in spy.areas[-1]] == [11, 11]
    weapons = [(it.name, it.range) for it in battle.weapons(us)]
    assert weapons == [*[("Hydro Cannon", 11)] * 2, ("Harpoon", 11), ("spearguns", 6)]
    assert [it.range for it in battle.weapons(battle["Meg"])] == [11]
    us[Guns].put_out(us[Guns].working[-1], for_good=True)
    assert "Harpoon" not in [it.name for it in battle.weapons(us)]


def test_the_reach_of_a_move_allows_for_modifiers():
    battle, spy = spied(ship("Us", "move 1"), drag=0.5)
    play(battle)
    assert [(arc.least, arc.most) for arc in spy.areas[0]] == [(2, 6)]


@pytest.mark.parametrize(
    ("text", "exact"),
    [("3", Die([3])), ("d6", d(6)), ("2d6-d4+1", 2 @ d(6) - d(4) + 1), ("-3d7", -(3 @ d(7)))],
)
def test_the_chances_of_a_roll(text, exact):
    shares = zip(exact.outcomes(), map(float, exact.probabilities()), strict=True)
    assert tw.roll_chances(text) == pytest.approx(dict(shares))
