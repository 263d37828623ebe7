"""`balance`: the values of some keys that make the fight even, or that meet other aims."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from numbers import Real
from pathlib import Path
from typing import Any

import tomlkit

from tidewar.base import limits
from tidewar.base.arguments import choose_seed
from tidewar.base.errors import InputError
from tidewar.base.outputs import FilePath
from tidewar.base.spelling import quoted
from tidewar.scenario.origin import NO_FILE
from tidewar.studies.axes import Span
from tidewar.studies.house_rules import check_files, house_rules, own_file, write_rules
from tidewar.studies.searching.aims import (
    Aim,
    Aims,
    Scenarios,
    aim_words,
    checked_aims,
    find_side,
    length_aim,
    share_aim,
)
from tidewar.studies.searching.candidates import FIRST_LOOK, Candidate, CandidatePlayer
from tidewar.studies.searching.halving import Halving
from tidewar.studies.searching.keys import KeySpace
from tidewar.studies.searching.results import Balance, KeyEffect, Trial
from tidewar.studies.searching.search import LOOKS, Coordinates, ModelSearch
from tidewar.studies.session import Progress, ScenarioSource, Session, as_scenario, count

MOST_SCENARIOS = 6


def balance(
    scenario: ScenarioSource | Sequence[ScenarioSource],
    key: str | Mapping[str, str | Iterable[Any]],
    low: float | None = None,
    high: float | None = None,
    battles: int = FIRST_LOOK,
    seed: int | None = None,
    *,
    aims: Aims | None = None,
    side: str | None = None,
    target: float | None = None,
    target_turns: float | None = None,
    write: FilePath | None = None,
    workers: int | None = None,
    cluster: str | None = None,
    progress: Progress = False,
) -> Balance:
    """Find the smallest change of some keys that meets every aim, and confirm it on a fresh seed.

    `scenario` can be a list. `key` is one numeric key, from `low` to `high`, or a dict of keys,
    each with a list of values or text such as `"1..6"`. `aims` gives measures their ranges, as in
    `{"mean_turns": (6, 8)}`. `SCENARIO:` before a key or a measure keeps it to that scenario.

    A scenario with no aim is made even: `side`, the first by default, wins an equal share of the
    decided battles, to within five points. `target` aims at another share, and `target_turns` at a
    mean length. All effort is in proportion to `battles`. `write` is a new TOML file for the
    answer. The other arguments are as for `simulate`.
    """
    scenarios, session = _checked_scenarios(scenario), Session(workers, cluster, progress)
    battles, seed = count("battles", battles), choose_seed(seed)
    if isinstance(key, Mapping) and (low, high) != (None, None):
        raise InputError("low and high are for one key. With a dict of keys, write battles=N")
    space = KeySpace(key if isinstance(key, Mapping) else {key: Span(low, high)}, scenarios)  # type: ignore[arg-type]
    (first, *others), (base, *more) = space.keys, scenarios.values()
    span = None if others else first.span
    halved = bool(span and not (more or aims))
    _check_targets(target, target_turns, alone=halved)
    wanted = checked_aims(aims, scenarios)
    player = CandidatePlayer(
        session, scenarios, _with_targets(wanted, scenarios, side, target, target_turns)
    )
    player.candidate(space.changes(space.landmarks[0]), seed)  # The keys may not be legal together.
    chosen, share = find_side(base, side), float(target or 1 / len(base.sides))
    if write:
        check_files([write, *(own_file(write, it) for it in scenarios if more)], scenarios.values())
    with session.open(list(scenarios.values()), None):
        if span and halved:
            halving = Halving(player, first, target_turns or share, battles, seed)
            found = _by_halving(halving, first.typed, span, chosen)
        else:
            found = _by_model(ModelSearch(player, space, battles, seed), space, chosen, seed)
    best: Trial | None = found["best"]
    measured = (best or found["trials"][0]).aims
    met, missed = all(it.met for it in measured), any(it.missed for it in measured)
    changes = space.changes_for(best.values) if best else {name: {} for name in scenarios}
    variants = {name: it.with_overrides(changes[name]) for name, it in scenarios.items()}
    toml, own_toml = house_rules(scenarios, variants)
    words = [*(it.origin.source for it in more), *(it.argument for it in space.keys)]
    words += [*aim_words(aims), "-n", str(battles), *(["--side", chosen] if side else [])]
    words += ["--target", str(target)] if target else []
    words += ["--target-turns", str(target_turns)] if target_turns else []
    result = Balance(
        title=" and ".join(it.name for it in scenarios.values()),
        command=base.command("balance", "--seed", str(seed), *words),
        seed=seed,
        failed=player.failed,
        key=None if others else first.typed,
        low=span.low if span else None,
        high=span.high if span else None,
        side=chosen,
        target=share,
        target_turns=None if target_turns is None else float(target_turns),
        verdict="even" if met else "uneven" if missed else "unsure",
        value=best.value if best and met else None,
        values=best.values if best else {},
        was={it.typed: it.now for it in space.keys},
        aims=measured,
        battles=player.played,
        changes=changes,
        toml=toml,
        own_toml=own_toml,
        **found,
    )
    return replace(result, written=_write(result, write)) if write and best else result


def _by_halving(halving: Halving, key: str, span: Span, side: str) -> dict[str, Any]:
    """The fields of a result that come of halving one range."""
    halving.explore(span)
    best = halving.settle()
    trials = tuple(_trial({key: it}, halving.trials[it], side) for it in sorted(halving.trials))
    studies = [it.study for it in trials]
    first, *rest = ((it.sides, it.lengths, it.units, it.statistics) for it in studies)
    return {
        "halved": True,
        "best": best and _trial({key: best[0]}, best[1], side),
        "trials": trials,
        "cliff": halving.cliff() if best and best[1].missed else None,
        "inert": any(it.completed for it in studies) and all(it == first for it in rest),
    }


def _by_model(search: ModelSearch, space: KeySpace, side: str, seed: int) -> dict[str, Any]:
    """The fields of a result that come of the search. The rules as they stand go first."""
    if space.origin is not None and (before := search.fresh(space.origin)):
        ranked = [space.origin] if search.confirm(before, LOOKS[:-1]) else search.meet_aims()
        stood = space.values(space.origin)
    else:
        before = search.player.candidate({}, seed, fresh=True)
        search.player.play("As it stands", [*before], search.battles)
        ranked, stood = search.meet_aims(), {}
    trials = tuple(_trial(space.values(it), search.confirmed[it], side) for it in ranked)
    return {
        "best": trials[0],
        "trials": trials,
        "before": _trial(stood, before, side),
        "explored": tuple(_trial(space.values(at), it, side) for at, it in search.explored),
        "effects": tuple(_effects(search, space, ranked[0])) if search.explored else (),
        "conflicts": () if search.confirmed[ranked[0]].met else tuple(search.conflicts()),
    }


def _effects(search: ModelSearch, space: KeySpace, best: Coordinates) -> Iterator[KeyEffect]:
    for which, key in enumerate(space.keys):
        points = [(*best[:which], place, *best[which + 1 :]) for place in range(len(key.values))]
        for aim in search.player.aims:
            if aim.scenario in key.scenarios:
                yield KeyEffect(key.typed, aim, key.values, search.forecast(aim, points))


def _trial(values: Mapping[str, Any], played: Candidate, side: str) -> Trial:
    studies = played.studies()
    study, *_ = studies.values()
    value = next(iter(values.values())) if len(values) == 1 else None
    return Trial(value, study.sides[side].decided, study, values, played.measured, studies)


def _write(result: Balance, path: FilePath) -> tuple[str, ...]:
    """Write the shared changes, and for a scenario with its own, a file that includes those."""
    what = (
        "meet every aim" if result.verdict == "even" else "came closest, but may not meet the aims"
    )
    remarks = [f"House rules that {what}. Found by: {result.command}"]
    write_rules(path, result.toml, remarks)
    for name, toml in result.own_toml.items():
        include = tomlkit.dumps({"include": [Path(path).name]})
        write_rules(own_file(path, name), f"{include}\n{toml}", [*remarks, f"For {name} only."])
    return (str(path), *(str(own_file(path, name)) for name in result.own_toml))


def _checked_scenarios(given: Any) -> Scenarios:
    """Each scenario by the name that it was loaded from, or by its title if it has no file."""
    sources = given if isinstance(given, list | tuple) else [given]
    if not 0 < len(sources) <= MOST_SCENARIOS:
        raise InputError(f"balance takes from 1 to {MOST_SCENARIOS} scenarios, not {len(sources)}")
    loaded = [as_scenario(source) for source in sources]
    names = [it.name if it.origin.source == NO_FILE else it.origin.source for it in loaded]
    if len(set(names)) < len(names):  # Variants of one file can still differ in their titles.
        names = [it.name for it in loaded]
    if twice := [name for name in names if names.count(name) > 1]:
        raise InputError(f"the scenario {quoted(twice[0])} is given twice")
    return dict(zip(names, loaded, strict=True))


def _check_targets(share: float | None, turns: float | None, *, alone: bool) -> None:
    if alone and share is not None and turns is not None:
        raise InputError(
            "give a target share or a target of turns, not both: one key meets one aim"
        )
    if share is not None and not (isinstance(share, Real) and 0 < share < 1):
        wanted = "above 0 and below 1, as in 0.85 for 85% of the decided battles"
        raise InputError(f"the target should be {wanted}, not {quoted(share)}")
    if turns is not None and not (isinstance(turns, Real) and 1 <= turns <= limits.TURNS):
        wanted = f"a number from 1 to {limits.TURNS:,}"
        raise InputError(f"the target of turns should be {wanted}, not {quoted(turns)}")


def _with_targets(
    given: list[Aim],
    scenarios: Scenarios,
    side: str | None,
    share: float | None,
    turns: float | None,
) -> list[Aim]:
    """The aims by scenario, with any targets. A scenario that has neither is to be even."""
    aims: list[Aim] = []
    for name, scenario in scenarios.items():
        own = [aim for aim in given if aim.scenario == name]
        own += [length_aim(name, float(turns))] if turns else []
        if share or not own:
            even = 1 / len(scenario.sides)
            own.append(share_aim(name, find_side(scenario, side), float(share or even)))
        aims += dict.fromkeys(own)
    return aims
