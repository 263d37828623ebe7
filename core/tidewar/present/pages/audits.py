"""The cards that lead an audit's report."""

from collections.abc import Iterator, Mapping

from tidewar.present.pages import charts
from tidewar.present.pages.cards import MOST_SIDES_CHARTED, Card, win_rates
from tidewar.present.pages.charts import Bar
from tidewar.present.text import audits
from tidewar.present.text.figures import points
from tidewar.studies.auditing.results import Audit

MOST_RULES_CHARTED = 5


def audit_cards(audit: Audit, colours: Mapping[str, str]) -> Iterator[Card]:
    if findings := audits.findings(audit):
        yield Card("What it rests on", commands=findings, wide=True)
    yield from _charts(audit, colours)
    if audit.captains:
        yield Card(
            "The captains", audits.captains_note(audit), table=audits.captains(audit), wide=True
        )
    if shown := audits.overrulings(audit):
        note = "The gains are the admiral's own estimates. Each command narrates the battle."
        yield Card("Where the admiral gained most", note, commands=shown, wide=True)
    left_out = list(audits.left_out(audit))
    if audit.rules:
        note = " ".join([audits.rules_note(audit), *left_out])
        yield Card("The rules", note, table=audits.rules(audit), wide=True)
    elif left_out:
        yield Card("The rules", " ".join(left_out), wide=True)


def _charts(audit: Audit, colours: Mapping[str, str]) -> Iterator[Card]:
    gains = [
        Bar(side, points(it), it, colours[side], pale=it.finding != "rests")
        for side, it in audit.captains.items()
        if it.battles
    ]
    shifts = []
    for it in audit.rules:
        if it.battles:
            shift, label = it.shift[it.side], it.setting.partition(".")[2]
            figure = points(shift).partition(" ")[0]
            shifts.append(Bar(label, figure, shift, colours[it.side], pale=it.finding != "rests"))
    if not (gains and shifts):
        yield win_rates({"": audit.base}, colours)
    if gains:
        note = "The change in a side's win rate when the admiral takes it over, on the same dice."
        yield Card("Better play", note, charts.bars(gains[:MOST_SIDES_CHARTED], signed=True))
    if shifts:
        shown = shifts[:MOST_RULES_CHARTED]
        note = "The largest shifts, in points. A whisker that crosses zero may be chance."
        legend = {side: tint for side, tint in colours.items() if tint in {b.colour for b in shown}}
        yield Card("Other rules", note, charts.bars(shown, signed=True), legend=legend)
