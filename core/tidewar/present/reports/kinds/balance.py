"""The report of `balance`: the values that meet the aims, and what each key does."""

from collections.abc import Iterator, Sequence
from statistics import fmean

from tidewar.present.colours import NAVY
from tidewar.present.reports import aims, battles, charts, halving, odds
from tidewar.present.reports.blocks import PAGE, Block, Chart, Code, Heading, Headline, Table
from tidewar.present.text.figures import counted, how_to_use, settings
from tidewar.scenario.reading.overrides import format_value
from tidewar.studies.axes import all_numbers
from tidewar.studies.searching.results import Balance, KeyEffect, Trial

MOST_EFFECTS = 8


def headline(balance: Balance) -> Headline:
    if balance.halved or balance.best is None:
        return halving.headline(balance)
    keys, aimed = counted(len(balance.values), "key"), counted(len(balance.aims), "aim")
    extent = f"{keys} and {aimed}, {counted(balance.battles, 'battle')}"
    if balance.failed == balance.battles:
        return Headline(extent, odds.ALL_FAILED)
    notes = [*aims.notes(balance.aims, balance.conflicts, "keys"), *odds.conditions(balance)]
    return Headline(extent, _answer(balance), notes)


def blocks(balance: Balance) -> Iterator[Block]:
    best, before = balance.best, balance.before
    if best is None or before is None:
        yield from halving.blocks(balance)
        return
    if balance.failed == balance.battles:
        return
    found = "Found" if balance.verdict == "even" else "Closest"
    yield from aims.against_each({"As it stands": before.aims, found: best.aims})
    yield from _tables(balance, before, found)
    if balance.toml:
        yield Code(balance.toml, title=how_to_use(balance.written))
    files = dict(zip(balance.own_toml, balance.written[1:], strict=False))
    for name, toml in balance.own_toml.items():
        where = f". Add --set include={files[name]}, which includes any others" if files else ""
        yield Code(toml, title=f"For {name} only{where}")
    if balance.effects:
        note = "As the search's model has it, with the other keys at the values found."
        yield Heading(title="What each key does", note=note)
        yield from (_effect(balance, it) for it in _strongest(balance.effects))
    name, study = next(iter(best.studies.items()))
    if study.completed:
        heading = f"The battles{f' of {name}' if len(best.studies) > 1 else ''} at those values"
        yield from battles.page_section(heading, {"": study}, odds.colours_of(balance))


def _answer(balance: Balance) -> str:
    changed = {key: it for key, it in balance.values.items() if balance.was[key] != [it]}
    at = settings(changed) if changed else "the rules as they stand"
    if balance.verdict != "even":
        lead = "No values were confirmed to meet every aim"
        return f"{lead}. The closest are {at}, where {aims.shortfall(balance.aims)}."
    if not changed:
        return "The rules as they stand meet every aim, so nothing needs to change."
    return f"Every aim is met, on a fresh seed, at {at}."


def _tables(balance: Balance, before: Trial, found: str) -> Iterator[Table]:
    rows = [
        (
            key,
            " / ".join(map(format_value, balance.was[key])) or "-",
            "no change" if balance.was[key] == [value] else format_value(value),
        )
        for key, value in balance.values.items()
    ]
    yield Table(("Key", "As it stands", found), rows, title="The keys")
    figures = [
        (
            aims.name(now, balance.aims),
            aims.wanted(now),
            *map(aims.figure, (was, now)),
            aims.verdict(now),
        )
        for was, now in zip(before.aims, balance.aims, strict=True)
    ]
    headings = ("Measure", "Aim", "As it stands", found, "")
    yield Table(headings, figures, title="The aims, with 95% intervals")
    tried = [
        (
            *map(format_value, it.values.values()),
            f"{sum(study.battles for study in it.studies.values()):,}",
            *(f"{aims.figure(each)}, {aims.verdict(each)}" for each in it.aims),
        )
        for it in balance.trials
    ]
    columns = (*balance.values, "Battles", *(aims.name(it, balance.aims) for it in balance.aims))
    yield Table(columns, tried, title="Every run on a fresh seed", outputs=PAGE)


def _strongest(effects: Sequence[KeyEffect]) -> list[KeyEffect]:
    """Each key's clearest effect, and then the clearest of the rest, in their first order."""

    def clarity(effect: KeyEffect) -> float:
        values = [it.value for it in effect.estimates]
        return (max(values) - min(values)) / (fmean(it.margin for it in effect.estimates) or 1)

    ranked = sorted(range(len(effects)), key=lambda place: -clarity(effects[place]))
    clearest = {effects[place].key: place for place in reversed(ranked)}
    shown = list(dict.fromkeys([*clearest.values(), *ranked]))[:MOST_EFFECTS]
    return [effects[place] for place in sorted(shown)]


def _effect(balance: Balance, effect: KeyEffect) -> Chart:
    aim, lines = effect.aim, [charts.Line(NAVY, effect.estimates)]
    band = aims.band(aim, effect.estimates)
    title = f"{aims.name(aim, balance.aims)}, by {effect.key}"
    if not all_numbers(effect.values):
        names = [format_value(value) for value in effect.values]
        plot = charts.dots(names, lines, shares=aim.is_share, band=band)
        return Chart(plot, title=title, note="The green band is the aim.")
    chosen = balance.values[effect.key]
    plot = charts.curve(
        effect.key, effect.values, lines, shares=aim.is_share, band=band, chosen=chosen
    )
    return Chart(
        plot, title=title, note="The green band is the aim, and the dashed line the value."
    )
