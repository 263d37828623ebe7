"""Plays match-ups in rounds, fits prices to them, and tests the prices on fresh fleets."""

from collections.abc import Iterable, Mapping, Sequence
from decimal import ROUND_CEILING, ROUND_FLOOR, ROUND_HALF_EVEN, Context

from tidewar.base.arguments import choose_seed
from tidewar.base.errors import InputError
from tidewar.base.spelling import quoted
from tidewar.engine.dice import Dice
from tidewar.scenario.scenario import Scenario
from tidewar.studies.pricing.arena import Arena, find_types, type_list, values_as_toml
from tidewar.studies.pricing.fit import Fit, Guess, Limits, Score
from tidewar.studies.pricing.flaws import distances, flaws, unarmed
from tidewar.studies.pricing.fleets import MOST_IN_A_FLEET, FleetPair, FleetPicker
from tidewar.studies.pricing.matchups import ROUNDS, MatchupPlayer
from tidewar.studies.pricing.results import Matchup, Price, Pricing
from tidewar.studies.session import BATTLES, Progress, ScenarioSource, Session, as_scenario, count

MOST_TYPES = 12
DUELS, TEST = 0.1, 0.4
"""The shares of the battles that go to a first look at each pair of types, and to the test."""
IN_A_ROUND = 12
"""The most match-ups in a round, for each type priced."""
MIXED_TESTS = 2
"""How many tests of mixed fleets there are for each type, the yardstick included."""
NEARLY_EVEN = 0.15
"""A test is dropped if whole units cannot bring its expected share this near to a half."""
FIRST_GUESS_WITHIN = 4
"""A first guess is kept within this factor of the yardstick: a value is often only inherited."""
HIGHEST_VALUE = 1e9


def price(
    scenario: ScenarioSource,
    types: str | Iterable[str],
    against: str,
    battles: int = BATTLES,
    seed: int | None = None,
    *,
    workers: int | None = None,
    cluster: str | None = None,
    progress: Progress = False,
) -> Pricing:
    """Find values for `types` at which fleets of equal total are even. `against` keeps its own.

    Varied fleets take the places of the scenario's first two, under its sea, rules and captains.
    `battles` is for each type priced, and two in five of them go to a test on fresh fleets. The
    other arguments are as for `simulate`.
    """
    base, session = as_scenario(scenario), Session(workers, cluster, progress)
    battles, seed = count("battles", battles), choose_seed(seed)
    against, *priced = names = _checked_types(base, types, against)
    blueprints = {name: base.rules.types[name] for name in names}
    was = {name: each.type.value for name, each in blueprints.items()}
    arena = Arena(base, ({name: MOST_IN_A_FLEET} for name in names))
    dice, planned = Dice(f"price/{seed}"), battles * len(priced)
    with session.open([base], planned):
        player = MatchupPlayer(session, arena, dice, planned)
        picker, guess = FleetPicker(dice), _first_guess(was)
        fitted = player.play("First look", picker.duels(guess), guess, DUELS * planned)
        picker.harmless = unarmed(blueprints, fitted)
        for left in range(ROUNDS, 0, -1):
            guess = _rounded(_fit(fitted, picker, guess).next_guess())
            share = ((1 - TEST) * planned - player.played) / left
            drawn = picker.varied(guess, min(IN_A_ROUND * len(priced), max(0, round(share / 2))))
            fitted += player.play("Fitting", drawn, guess, share)
        idle = [it for it in names if it not in player.fought]
        fit = _fit([it for it in fitted if not _has_any(it.fleets, idle)], picker, guess)
        prices = {against: Price(*[was[against]] * 4)}
        prices |= {name: _price(found, was[name]) for name, found in fit.limits().items()}
        unpriced = priced if against in idle else idle
        prices |= {name: Price(None, 0.0, None, was[name]) for name in unpriced}
        values = {name: it.value for name, it in prices.items() if it.value}
        guess = Guess(values, _rounded(fit.next_guess()).steepness)
        share = planned - player.played
        tests = player.play("Testing", _tests(picker, guess, share), guess, share)
    distance, chance = distances(tests)
    failed = sum(study.failed for it in (*fitted, *tests) for study in it.studies)
    words = [*priced, "--against", against, "-n", str(battles)]
    return Pricing(
        title=base.name,
        command=base.command("price", "--seed", str(seed), *words),
        seed=seed,
        against=against,
        battles=player.played,
        failed=failed,
        prices=prices,
        steepness=guess.steepness,
        distance=distance,
        chance=chance,
        flaws=tuple(flaws(names, picker.harmless, fitted, tests)),
        never_fought=tuple(idle) if player.played > failed else (),
        never_ordered=player.never_ordered,
        left_out=tuple(arena.left_out),
        toml=values_as_toml(base, values) if len(values) > 1 else "",
        tests=tuple(tests),
        fitted=tuple(fitted),
    )


def _checked_types(scenario: Scenario, types: str | Iterable[str], against: object) -> list[str]:
    """The yardstick, and then the types to price."""
    if not isinstance(against, str):
        raise InputError(f"against should be the name of one type, not {quoted(against)}")
    names = find_types(scenario, [against, *type_list(types)])
    if len(names) == 1:
        raise InputError(f"name a type to price besides {names[0]}, which keeps its value")
    if len(names) > MOST_TYPES:
        raise InputError(f"{len(names)} types is past the limit of {MOST_TYPES}, with --against")
    return names


def _has_any(fleets: FleetPair, types: Sequence[str]) -> bool:
    return any(name in fleet for fleet in fleets for name in types)


def _first_guess(values: Mapping[str, float]) -> Guess:
    unit = next(iter(values.values()))
    least, most = unit / FIRST_GUESS_WITHIN, unit * FIRST_GUESS_WITHIN
    return Guess({name: min(most, max(least, value)) for name, value in values.items()})


def _fit(matchups: Sequence[Matchup], picker: FleetPicker, guess: Guess) -> Fit:
    """Fit the match-ups that both fleets could win. The others say nothing about prices."""
    fair = (it for it in matchups if picker.can_be_won(*it.fleets))
    return Fit([Score(it.fleets, it.wins) for it in fair], guess)


def _tests(picker: FleetPicker, guess: Guess, battles: int) -> list[FleetPair]:
    duels = picker.duels(guess, test=True)
    mixed = picker.fresh(guess, min(MIXED_TESTS * len(guess.values), max(0, battles // 2)))
    return [it for it in (*duels, *mixed) if abs(guess.share(it) - 0.5) <= NEARLY_EVEN]


def _price(found: Limits, was: float) -> Price:
    value, low, high = found
    return Price(
        value and _three_digits(value),
        _three_digits(low, ROUND_FLOOR) if low else 0.0,
        high and _three_digits(high, ROUND_CEILING),
        was,
    )


def _rounded(guess: Guess) -> Guess:
    """The guess to three digits, so that rounding errors cannot change which fleets are drawn."""
    yardstick, *rest = guess.values.items()
    values = dict([yardstick, *((name, _three_digits(value)) for name, value in rest)])
    return Guess(values, _three_digits(guess.steepness))


def _three_digits(value: float, rounding: str = ROUND_HALF_EVEN) -> float:
    return min(HIGHEST_VALUE, float(Context(3, rounding).create_decimal(value)))
