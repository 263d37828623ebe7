"""The report of `review`: what is wrong with a game."""

from collections.abc import Iterator

from tidewar.present.colours import NAVY
from tidewar.present.reports import battles, charts, odds
from tidewar.present.reports.blocks import (
    TEXT,
    Block,
    Chart,
    Commands,
    Heading,
    Headline,
    Output,
    Paragraph,
    Replay,
    Table,
)
from tidewar.present.text.figures import amount, counted, listed
from tidewar.studies.reviewing.orders import in_points
from tidewar.studies.reviewing.results import OrderWorth, Review
from tidewar.studies.stats.intervals import share

MOST_FINDINGS_SHOWN = 5
ENOUGH_BATTLES = 300
"""In fewer, an order can hardly be shown to be idle."""

_BRIEF: tuple[Output, ...] = ("summary",)
_FULL: tuple[Output, ...] = ("details", "page")
_VERDICTS = {
    "dominant": "Dominant",
    "compulsory": "Cannot do without",
    "matters": "Matters",
    "replaceable": "Another does as well",
    "unsure": "Too few battles to tell",
    "idle": "Idle",
    "harmful": "Better without",
    "overlooked": "The captain overlooks",
    "untried": "Never tried",
}


def headline(review: Review) -> Headline:
    base, found = review.base, len(review.findings)
    extent = f"{counted(base.battles, 'battle')} as written and {review.battles:,} in all"
    if not base.completed:
        return Headline(extent, odds.ALL_FAILED)
    answer = f"No flaw stands out in {review.checks} checks."
    if found:
        rank = f"gravest of {found} findings" if found > 1 else "only finding"
        answer = f"{review.findings[0].claim}. That is the {rank}."
    few = "So few battles can show only gross flaws." if base.completed < ENOUGH_BATTLES else ""
    return Headline(extent, answer, [few, *odds.conditions(review)])


def blocks(review: Review) -> Iterator[Block]:
    if not review.base.completed:
        return
    if found := [(it.text, it.command) for it in review.findings]:
        more = len(found) - MOST_FINDINGS_SHOWN
        note = f"Add --details for {more} more." if more > 0 else ""
        yield Commands(found[:MOST_FINDINGS_SHOWN], title="Findings", note=note, outputs=_BRIEF)
        yield Commands(found, title="Findings", outputs=_FULL)
    yield Paragraph(_overview(review), outputs=TEXT)
    yield from _orders(review)
    yield from _how_it_goes(review)
    if review.unused:
        title = "Never came up"
        brief = [(name, listed(each)) for name, each in review.unused.items()]
        yield Table((title, ""), brief, MOST_FINDINGS_SHOWN, outputs=_BRIEF)
        whole = [(name, ", ".join(each)) for name, each in review.unused.items()]
        yield Table((title, "Which"), whole, title="Rules left unused", outputs=_FULL)
    if shown := next((it for it in review.findings if it.battle), None):
        assert shown.battle is not None
        yield Replay(review.base, shown.battle, title="A battle that shows it", note=shown.text)
    elif typical := review.base.notable.get("typical"):
        yield Replay(review.base, typical, title="A typical battle")


def _overview(review: Review) -> str:
    base, pace = review.base, review.pace
    scores = ", ".join(f"{side} {share(it.value, 0)}" for side, it in review.scores.items())
    endings = ", ".join(f"{name} {share(rate, 0)}" for name, rate in base.endings.items())
    timing = [f"{base.mean_turns:.1f} turns"]
    if pace.empty_turns is not None:
        timing.append(f"{pace.empty_turns:.1f} of them before the first blow")
    if early := [turn for turn in pace.settled if turn <= base.mean_turns / 2]:
        settled = share(pace.settled[early[-1]].value, 0)
        timing.append(f"and after {early[-1]} the result stands on fresh dice in {settled}")
    return f"Scores, with draws shared: {scores}\nEndings: {endings}\nPace: {', '.join(timing)}"


def _orders(review: Review) -> Iterator[Block]:
    if not review.orders:
        return
    colours = odds.colours_of(review)
    ranked = sorted(review.orders, key=lambda it: -it.value)
    sides = {side: [it for it in ranked if it.side == side] for side in review.scores}
    brief = [
        (side, words, ", ".join(names))
        for side, worths in sides.items()
        for verdict, words in _VERDICTS.items()
        if (names := [it.order for it in worths if it.verdict == verdict])
    ]
    yield Table(("Side", "Verdict", "Orders"), brief, outputs=_BRIEF)
    note = (
        "What a side loses, in points of its score, when it is forbidden an order and chooses "
        f"again. Intervals are widened to allow for all {review.checks} checks."
    )
    yield Heading(title="What each order is worth", note=note)
    for side, worths in list(sides.items())[: charts.MOST_SIDES]:
        given = [it for it in worths if it.given][: charts.MOST_ROWS]
        if bars := [charts.Bar(it.order, in_points(it), it, colours[side]) for it in given]:
            yield Chart(charts.bars(bars, signed=True), title=side)
    headings = ("Side", "Order", "Verdict", "Given in", "Losing it costs", "Insisting on it gains")
    rows = [_row(it) for worths in sides.values() for it in worths]
    yield Table(headings, rows, title="Every order", outputs=_FULL)


def _row(it: OrderWorth) -> tuple[str, ...]:
    gain = in_points(it.insisted) if it.insisted else "-"
    return it.side, it.order, _VERDICTS[it.verdict], share(it.given, 0), in_points(it), gain


def _how_it_goes(review: Review) -> Iterator[Block]:
    alone = {"": review.base}
    yield Heading(title="How the game goes")
    yield odds.win_rates(alone, odds.colours_of(review))
    yield battles.endings(alone)
    yield battles.lengths(alone)
    if settled := review.pace.settled:
        line = charts.Line(NAVY, list(settled.values()))
        note = "How often the result stays the same when the rest is played again on fresh dice."
        plot = charts.curve("turns played", list(settled), [line])
        yield Chart(plot, title="How early it is settled", note=note)
    if rows := [(name, *map(amount, means.values())) for name, means in review.hits.items()]:
        headings = ("Hits a battle", "On foes", "On friends", "On no side")
        yield Table(headings, rows, title="Who gets hit", outputs=_FULL)
