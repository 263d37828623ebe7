"""Previews, against what then happens and against exact odds from the rule pages."""

from fractions import Fraction
from itertools import product
from random import Random
from types import ModuleType

import pytest
from icepool import Die, d6

import tidewar as tw
from tests.aquazone.fleet import dsv, duel, hulk
from tests.homebrew.workshop import ROOT
from tidewar import testing
from tidewar.decisions import Movement, Permit, ToHit
from tidewar.engine.decisions.fog import known_to
from tidewar_aquazone import Fire, Helm, Ram, RamTried, Repair, RepairTried, Steer

ROWS = [[1, 1, 1, 2, 3, 4], [0, 0, 0, 1, 2, 3]]
POINTS_A_BOX = 1.3
SCENERY = [
    {"name": "Wall", "points": [[42, 6], [44, 6], [44, 42], [42, 42]]},
    {"name": "Kelp", "points": [[26, 26], [41, 26], [41, 34], [26, 34]], "slows": 2},
]


def modifying(subject, change):
    plugin = ModuleType(subject.__name__.lower())
    plugin.tidewar_modifiers = tw.hookimpl(lambda: [tw.Modifier(subject, change)])
    return plugin


def bonus_to_hit(bonus):
    return modifying(ToHit, lambda _, roll: setattr(roll, "bonus", roll.bonus + bonus))


def drag(battle, movement):
    """It reads the unit's speed, which must therefore be the new one."""
    movement.distance -= movement.unit.speed / 3


def previewed(battle, order, name="Moray"):
    with battle.entered(), known_to(battle, battle[name].side):
        return order.preview(battle, battle[name])


def odds(preview):
    return {it.target: (it.chance, it.points) for it in preview.odds}


def expected(chance, dice, armour):
    points = chance * (dice @ Die(ROWS[armour])).mean() * POINTS_A_BOX
    return pytest.approx((float(chance), float(points)))


def first_preview(kind, west, east=None, **keywords):
    """Plays a scripted battle, and previews the first order of a kind as it is being checked."""
    found = []

    def peek(battle, permit):
        if isinstance(permit.order, kind) and battle.question and not found:
            found.append(None)
            with known_to(battle, permit.unit.side):
                found[0] = permit.order.preview(battle, permit.unit)

    plugins = [modifying(Permit, peek), *keywords.pop("plugins", ())]
    battle = duel(west, east, plugins=plugins, **keywords)
    while not found:
        battle.play_turn()
    return battle, found[0]


@pytest.mark.parametrize("scenery", [[], SCENERY], ids=["open", "scenery"])
@pytest.mark.parametrize("plugins", [[], [modifying(Movement, drag)]], ids=["plain", "dragged"])
def test_every_previewed_move_ends_where_the_move_does(plugins, scenery):
    random, halted = Random(1), 0
    for _ in range(40):
        speed, heading = random.choice([0, *range(13)]), random.uniform(0, 360)
        helm = Helm(random.randint(max(-3, -speed), min(3, 12 - speed)), random.randint(-3, 3))
        moray = dsv(
            at=(random.uniform(33, 41), 24), heading=heading, speed=speed, orders=[str(helm)]
        )
        battle = duel(moray, plugins=plugins, overrides={"sea.scenery": scenery})
        ghost = previewed(battle, helm)
        battle.play_turn()
        moray = battle["Moray"]
        assert (ghost.path[-1], ghost.heading, ghost.speed) == (
            moray.at,
            moray.heading,
            moray.speed,
        )
        halted += moray.speed != speed + helm.change
    assert bool(halted) == bool(scenery)


def test_a_ghost_allows_for_a_dive_that_is_already_written():
    moray = dsv(speed=8, orders=["dive, ram Hulk"])
    ghosts = []

    def peek(battle, permit):
        if isinstance(permit.order, Ram) and battle.question:
            ghosts.append((Helm(2).preview(battle, permit.unit), Ram.area(battle, permit.unit)))

    plugins = [ROOT / "examples" / "diving.py", modifying(Permit, peek)]
    battle = duel(moray, plugins=plugins, rulesets=["aquazone", "h2o"])
    battle.play_turn()
    [(ghost, [reach])] = ghosts
    assert (ghost.path[-1], ghost.speed) == (pytest.approx((36, 29)), 10)
    assert reach.at == battle["Moray"].at == pytest.approx((36, 28))


def test_a_preview_rolls_none_of_the_battles_dice_and_tells_nothing():
    def gust(battle, movement):
        movement.distance += battle.dice("movement.gusts").d(6)

    battle = duel(dsv(speed=4), hulk(at=(36, 40)), plugins=[modifying(Movement, gust)])
    told = len(battle.log)
    with battle.dice_showing():
        for order in Helm(1), Ram("Hulk"), Fire(1, 8), Fire(2, 8):
            previewed(battle, order)
    assert (len(battle.log), battle["Moray"].speed, len(battle.units_with(tw.Position))) == (
        told,
        4,
        2,
    )


@pytest.mark.parametrize("scenery", [[], SCENERY], ids=["open", "scenery"])
@pytest.mark.parametrize("blast", ["at_once", "after_moves"])
@pytest.mark.parametrize("order", ["fire 1", "fire 2", "steer"])
def test_a_missile_flies_and_hits_as_previewed_if_all_hold_their_course(order, blast, scenery):
    random, hits = Random(2), 0
    for _ in range(20):
        steers, speed = order == "steer", random.randint(4, 12)
        script = [f"{'fire 1' if steers else order} speed {speed}"]
        script += [str(Steer(1, random.randint(-60, 60)))] * steers
        moray = hulk("Moray", (30, 6), heading=random.uniform(-10, 60) % 360, orders=script)
        others = [
            hulk(
                name, (random.uniform(25, 41), random.uniform(15, 40)), heading=90 * way, speed=way
            )
            for way, name in enumerate(["Ada", "Bea", "Cod"])
        ]
        options = {"guided_blast": blast, "detonate_on": 1}
        keywords = {"options": options, "overrides": {"sea.scenery": scenery}}
        if steers:
            battle, preview = first_preview(Steer, [moray, others[0]], others[1:], **keywords)
        else:
            battle = duel([moray, others[0]], others[1:], **keywords)
            battle.play_turn()
            twin = duel([moray | {"orders": []}, others[0]], others[1:], **keywords)
            twin.play_turn()
            preview = previewed(twin, Fire(int(order[-1]), speed))
        battle.play_turns(4 - battle.turn)
        moves = [it.path for it in battle.events(tw.Moved) if it.unit == "Moray missile 1"]
        if steers:
            assert list(preview.path) == list(moves[1])
        elif order == "fire 1":
            assert list(preview.path[1:]) == [it[-1] for it in moves][: len(preview.path) - 1]
        else:
            assert preview.path[1] == moves[0][-1]
        struck = {it.target for it in battle.events(tw.HitLanded)}
        assert preview.ordnance
        assert odds(preview) == dict.fromkeys(struck, expected(1, 4, 0))
        hits += bool(struck)
    assert hits


def test_a_blast_counts_armour_and_the_friends_that_it_catches():
    battle = duel([dsv(missile_dice=5), hulk("Friend", (39, 44))], hulk(at=(36, 46), armour=1))
    wanted = {"Friend": expected(1, 5, 0), "Hulk": expected(1, 5, 1)}
    assert odds(previewed(battle, Fire(1, 10))) == wanted


@pytest.mark.parametrize("bonus", [-5, -1, 0, 1, 3])
def test_a_seekers_chance_is_the_share_of_faces_that_detonate_it(bonus):
    def battle(**fields):
        return duel(dsv(**fields), hulk(at=(36, 40), armour=1), plugins=[bonus_to_hit(bonus)])

    chance = (d6 + bonus >= 3).probability(True)
    assert odds(previewed(battle(), Fire(2, 10))) == (
        {"Hulk": expected(chance, 4, 1)} if chance else {}
    )
    hits = 0
    for face in range(1, 7):
        played = battle(orders=["fire 2 speed 10"])
        with played.dice_showing(face, stream="aquazone.seekers"):
            played.play_turns(4)
        hits += len(played.events(tw.HitLanded))
    assert Fraction(hits, 6) == chance


def test_a_seeker_that_passes_one_unit_by_may_hit_the_next():
    battle = duel(dsv(at=(36, 4)), [hulk("Near", (36, 20)), hulk("Far", (36, 30))])
    wanted = {"Near": expected(Fraction(2, 3), 4, 0), "Far": expected(Fraction(2, 9), 4, 0)}
    assert odds(previewed(battle, Fire(2, 10))) == wanted


@pytest.mark.parametrize(("thrust", "bonus"), [(6, 0), (4, 0), (6, 2), (3, -1)])
def test_a_rams_chance_is_the_share_of_rolls_that_land_it(thrust, bonus):
    moray = dsv(thrust=thrust, speed=3, orders=["+3, ram Hulk"])
    target = hulk(at=(36, 37), heading=180, speed=4, rows=3)
    keywords = {"west": moray, "east": target, "plugins": [bonus_to_hit(bonus)]}
    chance = (d6 + thrust + bonus > d6 + 6).probability(True)
    _, preview = first_preview(Ram, **keywords)
    assert odds(preview) == {"Hulk": expected(chance, 2, 0), "Moray": expected(chance, 3, 1)}
    scenario, landed = testing.scenario(**keywords), 0
    for faces in product(range(1, 7), repeat=2):
        with (
            testing.TestBattle(scenario) as battle,
            battle.dice_showing(*faces, stream="aquazone.rams"),
        ):
            battle.play_turn()
            landed += battle.events(RamTried)[0].landed
    assert Fraction(landed, 36) == chance


def test_a_ram_that_would_fall_short_has_no_odds():
    assert not previewed(duel(dsv(speed=3), hulk(at=(36, 31.5))), Ram("Hulk")).odds


def test_odds_do_not_tell_what_the_other_side_has_written():
    def preview(theirs):
        east = dsv(orders=["ram Hulk"])
        return first_preview(Ram, hulk(at=(36, 27), orders=[theirs]), east)[1]

    assert preview("+6").odds
    assert preview("+6") == preview("+0")


@pytest.mark.parametrize("order", [Ram("Hulk"), Fire(1, 4), Fire(2, 2)])
def test_a_unit_that_cannot_be_seen_makes_no_difference_to_a_preview(order):
    def preview(at, *plugins):
        return previewed(duel(dsv(), hulk(at=at), plugins=plugins), order)

    murk = modifying(tw.Sighting, lambda _, sighting: setattr(sighting, "seen", False))
    assert "Hulk" in odds(preview((36, 27)))
    assert preview((36, 27), murk) == preview((70, 2), murk)


@pytest.mark.parametrize(
    ("orders", "crew"),
    [("repair rack", 3), ("repair rack with 1", 1), ("repair rack with 2", 2)],
)
def test_a_repairs_chance_is_that_of_a_six_among_its_crew(orders, crew):
    moray = dsv(crew=3, lost=["rack"], orders=[orders])
    chance = (crew @ (d6 == 6).if_else(1, 0) >= 1).probability(True)
    assert first_preview(Repair, moray)[1].chance == pytest.approx(float(chance))
    scenario, mended = testing.scenario(west=moray, east=hulk()), 0
    for faces in product(range(1, 7), repeat=crew):
        with testing.TestBattle(scenario) as battle, battle.dice_showing(*faces):
            battle.play_turn()
            mended += battle.events(RepairTried)[0].repaired
    assert Fraction(mended, 6**crew) == chance


@pytest.mark.parametrize(
    ("fields", "tubes"),
    [
        ({}, 2),
        ({"lost": ["tube 1"]}, 1),
        ({"lost": ["rack"], "loaded": ["guided", "empty"]}, 1),
        ({"lost": ["rack"], "loaded": []}, 0),
        ({"lost": ["tube 1", "tube 2"]}, 0),
    ],
)
def test_missiles_count_as_a_weapon_only_for_the_tubes_that_can_still_fire(fields, tubes):
    battle = duel(dsv(**fields))
    points = {it.name: it.points for it in battle.weapons(battle["Moray"])}
    assert points.get("missile") == (pytest.approx(tubes * 4 * POINTS_A_BOX) if tubes else None)
    assert "ram" in points
