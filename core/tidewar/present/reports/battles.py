"""Blocks that describe the battles of one study, or of a base beside its variant."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from statistics import fmean

from tidewar.present.colours import NAVY, NEUTRAL_COLOUR, PALE_NAVY
from tidewar.present.reports import blocks, charts
from tidewar.present.reports.blocks import Block, Chart, Heading, Meter, Meters, Table
from tidewar.present.reports.odds import Colours, Studies, labelled
from tidewar.present.text.figures import amount, counted, percent
from tidewar.studies.results import Study
from tidewar.studies.stats.intervals import share
from tidewar.studies.stats.summaries import FATES, StatisticSummary, UnitSummary

MOST_UNITS_SHOWN = 24
MOST_LABELS_SHOWN = 4

OUTCOMES = {
    "victory": "won outright",
    "points": "won on points",
    "draw": "drawn",
    "stalemate": "left in stalemate",
    "turn_limit": "undecided at the turn limit",
}


def page_section(heading: str, studies: Studies, colours: Colours) -> Iterator[Block]:
    """The end of a page: endings, lengths, people, units, statistics and a battle to watch."""
    *others, main = studies.values()
    yield Heading(title=heading)
    yield from (endings(studies), lengths(studies))
    yield from blocks.only(blocks.PAGE, [*people(studies), _survival(studies, colours)])
    if counts := [_meters(*each) for each in _means(studies)]:
        note = f"Means for one battle{': the base, then the variant' if others else ''}."
        yield Heading(title="What the rules counted", note=note)
        yield from blocks.only(blocks.PAGE, counts)
    if typical := main.notable.get("typical"):
        title = f"A typical battle{' of the variant' if others else ''}"
        note = "has the commonest winner, and the median length of such battles."
        yield blocks.Replay(main, typical, title=title, note=f"Battle {typical.battle} {note}")
    yield from blocks.only(blocks.PAGE, notable(main))


def notable(study: Study) -> Iterator[Table]:
    """The typical, quickest and closest battles, with the commands that narrate them."""
    rows = [
        (name, it.winner or "none", str(it.turns), it.command) for name, it in study.notable.items()
    ]
    if rows:
        yield Table(("Worth a look", "Winner", "Turns", "Command"), rows, title="Notable battles")


def units(study: Study) -> Iterator[Table]:
    """How the units fared, as text. Only the summary groups a large fleet by type."""
    for output in blocks.TEXT:
        rows = [
            (name, side or "none", kind, share(_survived(group)), _damage(group), _fates(group))
            for name, side, kind, groups in _groups({"": study}, by_name=output == "details")
            for group in groups.values()
        ]
        headings = ("Unit", "Side", "Type", "Survived", "Mean damage", "Other fates")
        yield Table(headings, rows, outputs=[output])


def people(studies: Studies) -> Iterator[Table]:
    """Each named person's chance of each fate, and each side's chance of a death."""
    rows = [
        (labelled(name, label), aboard, *(percent(fates[fate]) for fate in FATES))
        for label, study in studies.items()
        for aboard, unit in study.units.items()
        for name, fates in unit.member_estimates.items()
    ]
    deaths = [
        f"At least one named person of {name} dies in {percent(side.loses_anyone)} of battles"
        f"{label and f' in the {label}'}."
        for label, study in studies.items()
        for name, side in study.sides.items()
        if side.loses_anyone
    ]
    if len(studies) > 1:
        rows.sort(key=lambda row: (row[1], row[0]))
    if rows:
        note = "\n".join(["Down is out of the fight at the end, but alive.", *deaths])
        headings = ("Person", "Aboard", *map(str.capitalize, FATES))
        yield Table(headings, rows, title="The people", note=note)


def statistics(studies: Studies) -> Iterator[Block]:
    """What the rules counted, as text. The summary has only the main counts' largest labels."""
    brief: list[Sequence[str]] = []
    whole: list[Sequence[str]] = []
    for name, statistic, means in _means(studies):
        ranked = sorted(means, key=lambda label: -max(map(abs, means[label])))
        shown = [(label, " -> ".join(map(amount, means[label]))) for label in ranked]
        whole += [(statistic.description, name, *pair) for pair in shown]
        if not statistic.detail:
            parts = [" ".join(pair) for pair in shown[:MOST_LABELS_SHOWN]]
            parts += ["..."] * (len(shown) > MOST_LABELS_SHOWN)
            brief.append((statistic.description or name, ", ".join(parts)))
    mean = labelled("Mean a battle", " -> ".join(studies))
    if brief:
        yield Table(("Counted", mean), brief, outputs=["summary"])
    if whole:
        yield blocks.Paragraph("Add --details for every statistic.", outputs=["summary"])
        yield Table(("Counted", "Statistic", "Of", mean), whole, outputs=["details"])


def _means(studies: Studies) -> Iterator[tuple[str, StatisticSummary, dict[str, list[float]]]]:
    """Each statistic that counted something, with the mean in each study for each of its labels."""
    declared = {name: it for study in studies.values() for name, it in study.statistics.items()}
    for name, statistic in declared.items():
        each = [s.statistics[name].means if name in s.statistics else {} for s in studies.values()]
        if means := {label: [one.get(label, 0) for one in each] for some in each for label in some}:
            yield name, statistic, means


def _meters(name: str, statistic: StatisticSummary, means: dict[str, list[float]]) -> Meters:
    most = max(abs(mean) for row in means.values() for mean in row) or 1
    meters = [
        Meter(label, " → ".join(map(amount, row)), [abs(mean) / most for mean in row])
        for label, row in means.items()
    ]
    return Meters(meters, source=name, title=statistic.description or name, width="third")


def endings(studies: Studies) -> Chart:
    """The share of each named ending, with the outcomes in a note."""
    *_, main = studies
    rows = [
        charts.Bar(labelled(name, label), share(rate), charts.exactly(rate), NAVY, label != main)
        for name in {name: None for study in studies.values() for name in study.endings}
        for label, study in studies.items()
        for rate in [study.endings.get(name, 0)]
    ]
    notes = []
    for label, study in studies.items():
        shares = {end: count / study.completed for end, count in study.outcomes.items() if count}
        ways = ", ".join(f"{share(rate)} {OUTCOMES[end]}" for end, rate in shares.items())
        notes.append(f"{labelled('Outcomes', label)}: {ways}.")
    return Chart(charts.bars(rows), title="How battles ended", note=" ".join(notes))


def lengths(studies: Studies) -> Chart:
    """A histogram of the battles' turns."""
    *others, main = studies
    tints = dict.fromkeys(others, PALE_NAVY) | {main: NAVY}
    note = " ".join(
        f"{labelled('Mean', label)}: {study.mean_turns:.1f} turns, "
        f"from {min(study.lengths)} to {max(study.lengths)}."
        for label, study in studies.items()
    )
    plot = charts.histogram([(tints[label], study.lengths) for label, study in studies.items()])
    return Chart(plot, tints if others else {}, title="How long they lasted", note=note)


def _survival(studies: Studies, colours: Colours) -> Meters:
    meters = []
    for name, side, kind, groups in _groups(studies):
        rates = [_survived(group) for group in groups.values()]
        figure, caption = " → ".join(map(share, rates)), f"{side or 'no side'} · {kind}"
        note = "\n".join(
            labelled(f"{label and f'{label}: '}mean damage {_damage(group)}", _fates(group))
            for label, group in groups.items()
        )
        colour = NEUTRAL_COLOUR if side is None else colours[side]
        meters.append(Meter(name, figure, rates, colour, caption, note))
    note = (
        "The bars are how often each unit survived, which includes escaping. "
        "Damage is in its own ruleset's measure, before repairs."
    )
    return Meters(meters, title="Survival and damage", note=note)


def _groups(
    studies: Studies, *, by_name: bool = False
) -> Iterator[tuple[str, str | None, str, dict[str, list[UnitSummary]]]]:
    """Each unit's name, side, type and summaries by study. Large fleets are grouped by type."""
    by_name = by_name or all(len(study.units) <= MOST_UNITS_SHOWN for study in studies.values())
    found: dict[tuple[str, str | None, str], dict[str, list[UnitSummary]]] = {}
    for label, study in studies.items():
        for name, unit in study.units.items():
            key = (name if by_name else "", unit.side, unit.type)
            found.setdefault(key, defaultdict(list))[label].append(unit)
    for (name, side, kind), groups in found.items():
        sizes = dict.fromkeys(counted(len(group), "unit") for group in groups.values())
        yield name or " / ".join(sizes), side, kind, groups


def _survived(group: Sequence[UnitSummary]) -> float:
    return fmean(unit.survived for unit in group)


def _damage(group: Sequence[UnitSummary]) -> str:
    return f"{fmean(unit.damage_taken for unit in group):.1f}"


def _fates(group: Sequence[UnitSummary]) -> str:
    statuses = sorted({status for unit in group for status in unit.statuses} - {"active"})
    return ", ".join(f"{it} {share(fmean(unit.fates[it] for unit in group))}" for it in statuses)
