"""The tables that describe a study's units, people and statistics, for terminals and pages."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from statistics import fmean
from typing import NamedTuple

from tidewar.present.text.figures import amount, counted, percent
from tidewar.studies.results import Study
from tidewar.studies.stats.intervals import share
from tidewar.studies.stats.summaries import FATES, UnitSummary

MOST_UNITS_SHOWN = 24
MOST_LABELS_SHOWN = 4

Studies = Mapping[str, Study]
"""By label, the main one last. A lone study's label is empty."""


class Columns(NamedTuple):
    headings: Sequence[str]
    rows: Sequence[Sequence[str]]


class Fared(NamedTuple):
    """How a unit, or a group of one type, fared in one study. `fates` is what else befell it."""

    label: str
    survived: float
    damage: float
    fates: str


class Group(NamedTuple):
    name: str
    side: str | None
    type: str
    fared: Sequence[Fared]


def groups(studies: Studies, *, details: bool = False) -> list[Group]:
    """One for each unit; or for each side's types, if the units are too many to read."""
    by_name = details or all(len(study.units) <= MOST_UNITS_SHOWN for study in studies.values())
    found: dict[tuple[str, str | None, str], dict[str, list[UnitSummary]]] = {}
    for label, study in studies.items():
        for name, unit in study.units.items():
            key = (name if by_name else "", unit.side, unit.type)
            found.setdefault(key, defaultdict(list))[label].append(unit)
    return [
        Group(
            name or " / ".join(dict.fromkeys(counted(len(m), "unit") for m in members.values())),
            side,
            kind,
            [_fared(label, each) for label, each in members.items()],
        )
        for (name, side, kind), members in found.items()
    ]


def units(study: Study, *, details: bool = False) -> Columns:
    rows = [
        (name, side or "none", kind, share(it.survived), f"{it.damage:.1f}", it.fates)
        for name, side, kind, (it,) in groups({"": study}, details=details)
    ]
    return Columns(("Unit", "Side", "Type", "Survived", "Mean damage", "Other fates"), rows)


def people(studies: Studies) -> Columns | None:
    """Each named person's chance of each fate. Several studies read `base -> variant`."""
    each = [
        {
            (name, unit): rates
            for unit, it in study.units.items()
            for name, rates in it.members.items()
        }
        for study in studies.values()
    ]
    rows = [
        (
            *who,
            *(
                " -> ".join(share(it[who][fate]) if who in it else "-" for it in each)
                for fate in FATES
            ),
        )
        for who in dict.fromkeys(who for it in each for who in it)
    ]
    return Columns(("Person", "Aboard", *map(str.capitalize, FATES)), rows) if rows else None


def deaths(studies: Studies) -> Iterator[str]:
    """A sentence for each side with named people."""
    for label, study in studies.items():
        for name, side in study.sides.items():
            if side.loses_anyone:
                chance = f"{percent(side.loses_anyone)} of battles{label and f' in the {label}'}"
                yield f"At least one named person of {name} dies in {chance}."


def statistics(studies: Studies, *, details: bool = False) -> Columns | None:
    """The rules' counts under their descriptions. In brief, only the main ones' largest labels."""
    declared = {name: it for study in studies.values() for name, it in study.statistics.items()}
    rows: list[Sequence[str]] = []
    for name, statistic in declared.items():
        each = [s.statistics[name].means if name in s.statistics else {} for s in studies.values()]
        means = {label: [one.get(label, 0) for one in each] for some in each for label in some}
        ranked = sorted(means, key=lambda label: -max(map(abs, means[label])))
        shown = {label: " -> ".join(map(amount, means[label])) for label in ranked}
        if details:
            rows += [(statistic.description, name, *pair) for pair in shown.items()]
        elif shown and not statistic.detail:
            parts = [f"{label} {shown[label]}" for label in ranked[:MOST_LABELS_SHOWN]]
            parts += ["..."] * (len(ranked) > MOST_LABELS_SHOWN)
            rows.append((statistic.description or name, ", ".join(parts)))
    mean = "Mean a battle" + f", {' -> '.join(studies)}" * (len(studies) > 1)
    headings = ("Counted", "Statistic", "Of", mean) if details else ("Counted", mean)
    return Columns(headings, rows) if rows else None


def _fared(label: str, members: Sequence[UnitSummary]) -> Fared:
    statuses = sorted({status for unit in members for status in unit.statuses} - {"active"})
    fates = [f"{it} {share(fmean(unit.fates[it] for unit in members))}" for it in statuses]
    survived = fmean(unit.survived for unit in members)
    return Fared(label, survived, fmean(unit.damage_taken for unit in members), ", ".join(fates))
