"""`fleet`: the strongest fleets for a side, or those that meet some aims."""

from collections.abc import Iterable, Iterator, Sequence
from math import ceil

from tidewar.base.arguments import choose_seed, seed_after
from tidewar.base.outputs import FilePath
from tidewar.studies.axes import written
from tidewar.studies.house_rules import check_files, house_rules, write_rules
from tidewar.studies.pricing.arena import type_list
from tidewar.studies.searching.aims import Aim, Aims, aim_words, checked_aims, find_side, share_aim
from tidewar.studies.searching.candidates import FIRST_LOOK, Candidate, CandidatePlayer
from tidewar.studies.searching.lineups import FleetSpace
from tidewar.studies.searching.results import Bargain, Fleets, FleetTrial
from tidewar.studies.searching.search import Coordinates, ModelSearch
from tidewar.studies.session import Progress, ScenarioSource, Session, as_scenario, count
from tidewar.studies.stats.intervals import Estimate, sure_lead

FINALISTS = 8
HEATS = (0.5, 1, 2, 4, 8)
"""The lengths, in multiples of `-n`, at which the clear losers of the final are dropped."""
FINAL = 24
"""The battles of the final, in the same multiples, past which no more heats are begun."""
ENCOUNTERS = 3
"""How many fleets that meet the aims are looked for."""
TOO_CHEAP = 0.15
"""The least by which a type surely lifts the share of decided battles, if it is too cheap."""
LIKE_TOTAL = 0.9
"""A fleet is a fair rival for another if it is worth this share of it."""


def fleet(
    scenario: ScenarioSource,
    side: str,
    types: str | Iterable[str] = (),
    budget: float | None = None,
    battles: int = FIRST_LOOK,
    seed: int | None = None,
    *,
    aims: Aims | None = None,
    even: bool = False,
    write: FilePath | None = None,
    workers: int | None = None,
    cluster: str | None = None,
    progress: Progress = False,
) -> Fleets:
    """Find the strongest fleets of `types` that `side` can buy, against the scenario's others.

    With `aims`, as for `balance`, find fleets that meet them instead. `even` adds the aim of an
    even fight. `types` and `budget` go by the side as it stands, unless they are given. `write` is
    a new TOML file for the best fleet. The other arguments are as for `balance`.
    """
    base, session = as_scenario(scenario), Session(workers, cluster, progress)
    battles, seed, side = count("battles", battles), choose_seed(seed), find_side(base, side)
    names, name = type_list(types), base.origin.source
    wanted = checked_aims(aims, {name: base})
    wanted += [share_aim(name, side, 1 / len(base.sides))] * bool(even)
    space = FleetSpace(base, side, names, budget, full=not wanted)
    strength = Aim(name, f"sides.{side}.rate", None, None, is_share=True)
    player = CandidatePlayer(session, {name: base}, wanted or [strength])
    for point in space.landmarks:
        player.candidate(space.changes(point), seed)  # An aim may name a unit that gives way.
    check_files([write] if write else [], [base])
    with session.open([base], None):
        search = ModelSearch(player, space, battles, seed)
        if wanted:
            ranked = search.meet_aims(ENCOUNTERS)
            leaders = [point for point in ranked if search.confirmed[point].met]
        else:
            ranked, leaders = _strongest(search, space, seed_after(seed, 1))

    def trial(point: Coordinates, played: Candidate) -> FleetTrial:
        (study,) = played.studies().values()
        won, measured = study.sides[side], played.measured if wanted else ()
        about = space.units(point), space.total(point), won.estimate, won.decided, study.battles
        return FleetTrial(*about, measured, played.fresh and point in leaders, study.command, study)

    fleets = tuple(trial(point, search.confirmed[point]) for point in ranked)
    words = ["--side", side, *names, *aim_words(aims), *["--even"] * bool(even), "-n", str(battles)]
    words += [] if budget is None else ["--budget", written(budget)]
    command = base.command("fleet", "--seed", str(seed), *words)
    toml, _ = house_rules({name: base}, {name: search.confirmed[ranked[0]].runs[name].scenario})
    if write:
        what = f"The {'best' if leaders else 'closest'} fleet for {side}"
        missed = "" if leaders else ". It does not surely meet every aim"
        write_rules(write, toml, [f"{what}{missed}. Found by: {command}"])
    return Fleets(
        title=base.name,
        command=command,
        seed=seed,
        failed=player.failed,
        side=side,
        budget=space.budget,
        types={name: design.value for name, design in space.designs.items()},
        battles=player.played,
        fleets=fleets,
        aims=fleets[0].aims,
        too_cheap=() if wanted else tuple(_too_cheap(space, fleets)),
        conflicts=() if leaders else tuple(search.conflicts()),
        toml=toml,
        explored=tuple(trial(*each) for each in search.explored),
        written=(str(write),) if write else (),
    )


def _strongest(
    search: ModelSearch, space: FleetSpace, seed: int
) -> tuple[list[Coordinates], list[Coordinates]]:
    """The finalists, best first, and those of them that cannot be told from the best.

    The best fleet without each type is a finalist too, to show what that type adds.
    """
    search.explore()
    ranked = search.ranked()
    without = (
        next((it for it in ranked if not it[n]), ranked[0]) for n in range(len(space.designs))
    )
    points = dict.fromkeys([*ranked[:FINALISTS], *without, space.landmarks[0]])
    final = {point: it for point in points if (it := search.fresh(point, seed))}

    def rate(point: Coordinates) -> Estimate:
        return final[point].measured[0].estimate

    left, limit = list(final), search.player.played + FINAL * search.battles
    for size in dict.fromkeys(ceil(heat * search.battles) for heat in HEATS):
        search.player.play("The final", [run for point in left for run in final[point]], size)
        left.sort(key=lambda point: (-rate(point).value, space.total(point)))
        left = [point for point in left if sure_lead(rate(left[0]), rate(point)) <= 0]
        if search.player.played >= limit or (len(left) == 1 and size >= 2 * search.battles):
            break
    return [*left, *sorted(final.keys() - left, key=lambda it: (-rate(it).value, it))], left


def _too_cheap(space: FleetSpace, fleets: Sequence[FleetTrial]) -> Iterator[Bargain]:
    """Judged by decided battles, since a fleet that often dies with its enemy still loses few."""
    ranked = sorted(fleets, key=lambda it: -it.decided.value)
    for name, design in space.designs.items():
        mostly = [it for it in ranked if 2 * it.units.get(name, 0) * design.value >= it.total]
        rivals = [it for it in ranked if name not in it.units]
        if not (mostly and any(it.total >= LIKE_TOTAL * mostly[0].total for it in rivals)):
            continue
        if all(sure_lead(mostly[0].decided, it.decided) >= TOO_CHEAP for it in rivals):
            yield Bargain(name, fleets.index(mostly[0]), fleets.index(rivals[0]))
