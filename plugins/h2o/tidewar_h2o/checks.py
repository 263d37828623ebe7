"""Mistakes that only show in a whole scenario."""

from collections import Counter
from collections.abc import Iterator

import tidewar as tw
from tidewar_h2o.characters import NamedPunk
from tidewar_h2o.components import DEED
from tidewar_h2o.options import H2O, Purse
from tidewar_h2o.rules.fubars import fubar_rows
from tidewar_h2o.rules.megdapus import Megdapus
from tidewar_h2o.rules.weather import weather_choices
from tidewar_h2o.tables import spelling
from tidewar_h2o.types import Ship

MOST_PUNKS = 200_000
"""In one scenario: far above real use, so that a slip cannot exhaust the machine."""

SCORES = range(3, 19)
TOP_MODIFIER = 6
"""Twice the best that a score gives. A crew's figure above this can only be a score."""


def check_budgets(scenario: tw.Scenario) -> Iterator[tw.Problem]:
    """A side's ships may not cost more Gizmos than its budget. Other units have no such price."""
    spent: Counter[str | None] = Counter()
    unpriced: dict[str | None, str] = {}
    for unit in scenario.units:
        if isinstance(unit.blueprint.type, Ship):
            spent[unit.side] += unit.blueprint.type.price
        else:
            unpriced.setdefault(unit.side, unit.name)
    for name, side in scenario.sides.items():
        budget = side.options(Purse).budget
        if budget is not None and spent[name] > budget:
            over = f"its ships cost {spent[name]:,} Gizmos, and the budget is {budget:,}"
            yield tw.Problem(f"sides.{name}.h2o.budget", over)
        if budget is not None and name in unpriced:
            left_out = f"counts only H2O's ships, so it leaves out {unpriced[name]}"
            fix = "Write tidewar.budget to count the value of every unit"
            yield tw.Problem(f"sides.{name}.h2o.budget", f"{left_out}. {fix}", warning=True)


def check_weather(scenario: tw.Scenario) -> Iterator[tw.Problem]:
    """The kinds of weather depend on the table and the plugins in play."""
    chosen = scenario.rules.options(H2O).weather
    choices = ["roll", *weather_choices(scenario.rules)]
    if spelling(chosen) not in choices:
        yield tw.Problem.unknown("h2o.weather", "weather", chosen, choices)


def check_crews(scenario: tw.Scenario) -> Iterator[tw.Problem]:
    """Every punk takes memory."""
    types = [unit.blueprint.type for unit in scenario.units]
    if (punks := sum(kind.complement for kind in types if isinstance(kind, Ship))) > MOST_PUNKS:
        yield tw.Problem(
            "sides", f"the crews come to {punks:,} punks, and the limit is {MOST_PUNKS:,}"
        )


def check_characters(scenario: tw.Scenario) -> Iterator[tw.Problem]:
    """An ability is a modifier on a ship and a score on a punk, and the two are easily swapped."""
    ability: tw.Lookup[int] = scenario.rules.table("h2o.ability")
    for place, ship in {it.place: it.blueprint.type for it in scenario.units}.items():
        if not isinstance(ship, Ship):
            continue
        for key in ("agility", "intelligence"):
            if (figure := getattr(ship, key)) >= SCORES[0]:
                fix = f"a score of {figure} write {ability[figure]}"
                if figure > TOP_MODIFIER:
                    yield tw.Problem(f"{place}.{key}", f"is a modifier on a ship, so for {fix}")
                else:
                    read = f"is read as a modifier of {figure:+}. For {fix}"
                    yield tw.Problem(f"{place}.{key}", read, warning=True)
        for number, punk in enumerate(ship.punks, 1):
            yield from _slips(punk, ability, f"{place}.punks.{number}")


def _slips(punk: NamedPunk, ability: tw.Lookup[int], place: str) -> Iterator[tw.Problem]:
    for key in ("agility", "intelligence", "strength"):
        if (figure := getattr(punk, key)) is not None and figure <= SCORES[0]:
            fix = f"{figure:+} write {min(SCORES, key=lambda it: abs(ability[it] - figure))}"
            if figure in SCORES:
                read = f"is read as a score, which gives {ability[figure]:+}. For {fix}"
                yield tw.Problem(f"{place}.{key}", read, warning=True)
            else:
                yield tw.Problem(f"{place}.{key}", f"is a score from 3 to 18, so for {fix}")
    if isinstance(punk.attack, str) and punk.damage and DEED not in punk.damage:
        fix = f"leaves out the deed die. Write {punk.damage}{DEED} to add it"
        yield tw.Problem(f"{place}.damage", fix, warning=True)


def check_positions(scenario: tw.Scenario) -> Iterator[tw.Problem]:
    """A ship that begins damaged must be in a state that a battle could have left it in."""
    for unit in scenario.units:
        if isinstance(kind := unit.blueprint.type, Ship):
            yield from _impossible(scenario.rules, kind, unit.place)
        elif isinstance(kind, Megdapus) and kind.damage >= kind.hp:
            limit = f"is {kind.damage}, and it has {kind.hp} hit points. Write 0 to {kind.hp - 1}"
            yield tw.Problem(f"{unit.place}.damage", limit)


def _impossible(rules: tw.Rules, ship: Ship, place: str) -> Iterator[tw.Problem]:
    options = rules.options(H2O)
    if ship.damage > ship.sp:
        yield tw.Problem(
            f"{place}.damage", f"is {ship.damage}, and it has {ship.sp} SP. Write 0 to {ship.sp}"
        )
    if len(ship.fubars) >= (limit := options.fubar_limit):
        fatal = f"lists {len(ship.fubars)}, and FUBAR {limit} destroys a ship (H2O-17)"
        yield tw.Problem(f"{place}.fubars", f"{fatal}. List at most {limit - 1}")
    for name in ship.fubars:
        if spelling(name) not in (rows := fubar_rows(rules)):
            labels = dict.fromkeys(row.label for row in rows.values())
            yield tw.Problem.unknown(f"{place}.fubars", "FUBAR", name, labels)
    yield from _impossible_mounts([gun.name for gun in ship.fitted(options)], ship, place)
    yield from _impossible_wounds(ship, place)


def _impossible_mounts(mounts: list[str], ship: Ship, place: str) -> Iterator[tw.Problem]:
    numbers: set[int] = set()
    has, listed = Counter(map(spelling, mounts)), Counter[str]()
    for key, out in (("broken", ship.broken), ("busted", ship.busted)):
        for each in out:
            if isinstance(each, int):
                if each in numbers or not 1 <= each <= len(mounts):
                    fix = f"List each number from 1 to {len(mounts)} at most once"
                    yield tw.Problem(f"{place}.{key}", f"cannot list mount {each}. {fix}")
                    continue
                numbers.add(each)
            name = mounts[each - 1] if isinstance(each, int) else each
            listed[spelt := spelling(name)] += 1
            if not has[spelt]:
                yield tw.Problem.unknown(f"{place}.{key}", "mount", name, dict.fromkeys(mounts))
            elif listed[spelt] == has[spelt] + 1:
                too_often = f"lists {name!r} {listed[spelt]} times, and it has {has[spelt]}"
                yield tw.Problem(f"{place}.{key}", too_often)


def _impossible_wounds(ship: Ship, place: str) -> Iterator[tw.Problem]:
    unnamed, wounds = ship.complement - len(ship.punks), ship.crew_wounds
    if len(wounds) > unnamed or max(wounds, default=0) > ship.punk_hp:
        fix = f"should list at most {unnamed} punks' wounds, each from 0 to {ship.punk_hp}"
        yield tw.Problem(f"{place}.crew_wounds", f"{fix}, not {list(wounds)}")
    left = [punk.hp_left(ship.punk_hp) for punk in ship.punks]
    for number, (punk, hp) in enumerate(zip(ship.punks, left, strict=True), 1):
        if hp < 0:
            full = hp + punk.wounds
            too_many = f"is {punk.wounds}, and {punk.name} has {full} hit points. Write 0 to {full}"
            yield tw.Problem(f"{place}.punks.{number}.wounds", too_many)
    if left.count(0) + wounds.count(ship.punk_hp) == ship.complement:
        yield tw.Problem(f"{place}.punks", "are all at 0 hit points. At least one must be standing")
