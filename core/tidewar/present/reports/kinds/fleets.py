"""The report of `fleet`: the strongest fleets, or those that meet the aims."""

import shlex
from collections.abc import Iterator

from tidewar.present.reports import aims, battles, charts, odds
from tidewar.present.reports.blocks import Block, Chart, Code, Commands, Headline, Table
from tidewar.present.text.figures import counted, fleet_name, how_to_use, listed, number, percent
from tidewar.studies.searching.results import Bargain, Fleets, FleetTrial
from tidewar.studies.stats.intervals import share

WALKOVER = 0.95
"""A win rate at which the enemy is too weak to tell strong fleets apart."""


def headline(found: Fleets) -> Headline:
    extent = f"fleets for {found.side} from {counted(found.battles, 'battle')}"
    best = found.fleets[0]
    if not best.study.completed:
        return Headline(extent, odds.ALL_FAILED)
    offer = ", ".join(f"{name} {number(value)}" for name, value in found.types.items())
    notes = [*(_bargain(found, it) for it in found.too_cheap), *_caveats(found)]
    notes += [f"Budget: {number(found.budget)}. On offer: {offer}", *odds.conditions(found)]
    return Headline(extent, _meets_aims(found) if found.aims else _strongest(found), notes)


def blocks(found: Fleets) -> Iterator[Block]:
    best, colours = found.fleets[0], odds.colours_of(found)
    if not best.study.completed:
        return
    if found.aims:
        yield from aims.against_each({_name(found, it): it.aims for it in found.fleets})
    else:
        colour = colours[found.side]
        rows = [
            charts.Bar(_name(found, it), share(it.rate.value), it.rate, colour, not it.leading)
            for it in found.fleets
        ]
        note = "Whiskers are 95% intervals. The pale bars are surely weaker than the first."
        yield Chart(charts.bars(rows), title=f"Win rates of {found.side}", note=note)
    yield _table(found)
    yield Code(found.toml, title=how_to_use(found.written))
    prices = {f"A fair value for {it.type}": _price(found, it) for it in found.too_cheap}
    if commands := [(what, command) for what, command in prices.items() if command]:
        yield Commands(commands, title="To mend the price")
    yield from battles.page_section(
        f"The battles of {_name(found, best)}", {"": best.study}, colours
    )


def _strongest(found: Fleets) -> str:
    best, *tied = (it for it in found.fleets if it.leading)
    wins = f"wins {percent(best.rate)} of battles"
    if not best.rate.value:
        return f"No fleet of {found.side} won a battle on the fresh seed."
    if len(found.fleets) == 1:
        return f"The budget is spent only by {_name(found, best)}, which {wins}."
    if not tied:
        return f"The strongest fleet is {_name(found, best)}, which {wins}."
    others = listed([_name(found, it) for it in tied])
    return (
        f"{len(tied) + 1} fleets are too close to call. First is {_name(found, best)}, "
        f"which {wins}. Level with it: {others}."
    )


def _meets_aims(found: Fleets) -> str:
    best = found.fleets[0]
    name = f"{_name(found, best)}, worth {number(best.total)}"
    if not best.leading:
        lead = "No fleet was confirmed to meet every aim"
        return f"{lead}. The closest is {name}: {aims.shortfall(best.aims)}."
    figures = " and ".join(f"{it.measure} is {aims.figure(it)}" for it in best.aims)
    more = [_name(found, it) for it in found.fleets[1:] if it.leading]
    also = f" Also confirmed: {listed(more)}." if more else ""
    return f"Every aim is met by {name}: on a fresh seed, {figures}.{also}"


def _caveats(found: Fleets) -> Iterator[str]:
    best = found.fleets[0]
    yield from aims.notes(found.aims, found.conflicts, "fleets")
    if found.aims and not best.leading:
        yield "Whole units are coarse. `tidewar balance` can then tune one, such as by its damage."
    if not found.aims and best.rate.value >= WALKOVER and _tied(found):
        yield "They win nearly always. A stronger enemy or a smaller budget would part them."


def _bargain(found: Fleets, bargain: Bargain) -> str:
    fleet, rival = found.fleets[bargain.fleet], found.fleets[bargain.rival]
    return (
        f"Too cheap at {number(found.types[bargain.type])}, against this enemy: {bargain.type}. "
        f"{_name(found, fleet)} wins {percent(fleet.decided)} of decided battles, and the best "
        f"fleet without it, {_name(found, rival)}, wins {percent(rival.decided)}."
    )


def _price(found: Fleets, bargain: Bargain) -> str:
    """The command that prices a type, or nothing for a unit's own build, which has no name."""
    scenario, rival = found.fleets[0].study.scenario, found.fleets[bargain.rival]
    against = max(rival.units, key=lambda name: rival.units[name] * found.types[name])
    if scenario is None or not {bargain.type, against} <= scenario.rules.types.keys():
        return ""
    words = shlex.split(found.command)
    return shlex.join(
        ["tidewar", "price", *words[2 : words.index("--seed")], bargain.type, "--against", against]
    )


def _table(found: Fleets) -> Table:
    def row(it: FleetTrial) -> tuple[str, ...]:
        figures, mark = [percent(it.rate), percent(it.decided) if it.study.decided else "-"], ""
        if found.aims:
            figures = [aims.figure(each) for each in it.aims]
            missed = any(each.missed for each in it.aims)
            mark = "met" if it.leading else "missed" if missed else "unsure"
        elif it.leading:
            mark = "too close to call" if _tied(found) else "best"
        return _name(found, it), number(it.total), f"{it.battles:,}", *figures, mark

    measures = [f"{it.measure}, {aims.wanted(it)}" for it in found.aims]
    headings = ("Fleet", "Total", "Battles", *(measures or ("Wins", "Of decided battles")), "")
    title = "The fleets that were played on a fresh seed, with 95% intervals"
    return Table(headings, [row(it) for it in found.fleets], title=title)


def _tied(found: Fleets) -> bool:
    return sum(it.leading for it in found.fleets) > 1


def _name(found: Fleets, trial: FleetTrial) -> str:
    return fleet_name(found.types, trial.units)
