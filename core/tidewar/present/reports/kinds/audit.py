"""The report of `audit`: whether a result rests on a captain or on an unclear rule."""

from collections.abc import Iterator, Sequence
from itertools import takewhile

from tidewar.engine.events.standard import Overruled
from tidewar.present.reports import battles, charts, odds
from tidewar.present.reports.blocks import (
    Block,
    Bullets,
    Chart,
    Commands,
    Headline,
    Moment,
    Paragraph,
    Replay,
    Table,
)
from tidewar.present.text.figures import changed, counted, listed, percent, points
from tidewar.scenario.reading.overrides import format_value
from tidewar.studies.auditing.results import Audit, Finding, Gain, Overruling, Switch
from tidewar.studies.stats.intervals import Estimate, share
from tidewar.studies.stats.summaries import Notable

MOST_RULES_CHARTED = 5


def headline(audit: Audit) -> Headline:
    rules = counted(len({it.key for it in audit.rules}), "rule")
    checked = f"{counted(len(audit.captains), 'captain')} and {rules} checked"
    extent = f"{counted(audit.base.battles, 'battle')}, with {checked}"
    if not audit.base.completed:
        return Headline(extent, odds.ALL_FAILED, [odds.options(audit.base)])
    return Headline(extent, _verdict(audit), [*_caveats(audit), odds.options(audit.base)])


def blocks(audit: Audit) -> Iterator[Block]:
    if not audit.base.completed:
        return
    colours, gains = odds.colours_of(audit), audit.captains.items()
    causes = [(_gain(side, it), it.command) for side, it in gains if it.finding == "rests"]
    causes += [(_switch(it), it.command) for it in audit.rules if it.finding == "rests"]
    if causes:
        yield Commands(causes, title="What it rests on")
    yield from _charts(audit, colours)
    if audit.captains:
        yield _captains(audit)
    if decisions := [(_overruling(it), it.command) for it in audit.overruled]:
        yield Commands(decisions, title="Where the admiral gained most, by its own estimate")
    if audit.rules:
        yield from (_rules(audit), _meanings(audit))
    if effects := [
        f"With {it.setting}, {changed(it.moved)} as written."
        for it in audit.rules
        if it.moved and it.finding != "rests"
    ]:
        yield Bullets(effects, title="What the other rules change most")
    if unused := [_explained(audit, it) for it in audit.unused]:
        yield Bullets(unused, title="Never came into play")
    left_out = [f"This scenario does not allow {it}: {why}" for it, why in audit.skipped.items()]
    if left_out:
        yield Paragraph("\n".join(left_out), title="Rules left out")
    yield from (_replay(audit, it) for it in audit.overruled)
    yield from battles.page_section("The battles as written", {"": audit.base}, colours)


def _verdict(audit: Audit) -> str:
    """What the result rests on, or that it holds, or what is still in doubt."""
    if audit.verdict == "rests":
        return f"The result rests on {listed(_suspects(audit, 'rests'))}."
    if audit.verdict == "unsure":
        doubts = listed(_suspects(audit, "unsure") or ["the rules that have not come into play"])
        return f"Nothing is seen to decide the result, but it needs more battles to clear {doubts}."
    rules = f"no unclear rule moves it by {_points(audit.margin)}"
    if not audit.rules:
        rules = "no unclear rule came into play"
    if not audit.captains:
        return f"The result holds under these captains, who were not checked: {rules}."
    captains = f"no captain tilts it by {_points(audit.captain_margin)}"
    return f"The result holds: {rules}, and {captains}."


def _caveats(audit: Audit) -> Iterator[str]:
    """What follows the verdict: the result that it is about, and how to settle any doubt."""
    wins = [f"{percent(it.estimate)} for {side}" for side, it in audit.base.sides.items()]
    yield f"As written, the win rates are {listed(wins)}."
    if doubts := _suspects(audit, "unsure"):
        flags = ["-n"] * any(it.finding == "unsure" for it in audit.rules)
        flags += ["--admiral-battles"] * any(g.finding == "unsure" for g in audit.captains.values())
        lead = f"Still in doubt: {listed(doubts)}. " if audit.verdict == "rests" else ""
        yield f"{lead}To settle that, raise {' and '.join(flags)}."


def _charts(audit: Audit, colours: odds.Colours) -> Iterator[Chart]:
    gains = [
        charts.Bar(side, points(it), it, colours[side], pale=it.finding != "rests")
        for side, it in audit.captains.items()
        if it.battles
    ]
    switches = [it for it in audit.rules if it.battles][:MOST_RULES_CHARTED]
    if not (gains and switches):
        yield odds.win_rates({"": audit.base}, colours)
    if gains:
        note = "The change in a side's win rate when the admiral takes it over, on the same dice."
        plot = charts.bars(gains[: charts.MOST_SIDES], signed=True)
        yield Chart(plot, title="Better play", note=note)
    if switches:
        note = "The largest shifts, in points. A whisker that crosses zero may be chance."
        plot = charts.bars([_shift(it, colours[it.side]) for it in switches], signed=True)
        legend = {it.side: colours[it.side] for it in switches}
        yield Chart(plot, legend, title="Other rules", note=note)


def _shift(switch: Switch, colour: str) -> charts.Bar:
    shift, label = switch.shift[switch.side], switch.setting.partition(".")[2]
    return charts.Bar(label, points(shift).split()[0], shift, colour, switch.finding != "rests")


def _captains(audit: Audit) -> Table:
    rows = [
        (
            *(side, it.captain, f"{it.battles:,}"),
            *((*map(share, it.rates), _change(it), _change(it.net)) if it.battles else "----"),
            _result(it),
        )
        for side, it in audit.captains.items()
    ]
    headings = ("Side", "Captain", "Battles", "Wins", "As admiral", "Gain, points", "Net gain")
    note = (
        f"Each side in turn was handed to the admiral, at effort {audit.effort:,}. A net gain is a "
        f"side's gain less its rivals'. One of {_points(audit.captain_margin)} matters."
    )
    return Table((*headings, "Result"), rows, title="The captains", note=note)


def _rules(audit: Audit) -> Table:
    """With two sides, every shift is given for the first. With more, for the side moved most."""
    first, *others = audit.base.sides
    many = len(others) > 1
    rows = [
        (
            *(it.setting, "house rule" if it.house else "reading", f"{it.battles:,}"),
            *[it.side] * many,
            _change(it.shift[it.side]) if it.battles else "-",
            _result(it),
        )
        for it in audit.rules
    ]
    shift = ["Side", "Shift, points"] if many else [f"Shift to {first}, points"]
    headings = ("Switched to", "Kind", "Battles", *shift, "Result")
    note = (
        "A shift is the change in a side's share of the battles, with those that nobody won shared "
        f"out. One of {_points(audit.margin)} matters. Intervals are 95%, and a finding must "
        "also pass a test that allows for the number of rules."
    )
    return Table(headings, rows, title="The rules", note=note)


def _meanings(audit: Audit) -> Bullets:
    written = dict.fromkeys(f"{it.key}={format_value(it.was)}" for it in audit.rules)
    return Bullets([_explained(audit, it) for it in written], title="Those rules as written")


def _explained(audit: Audit, setting: str) -> str:
    meaning = audit.meanings[setting.partition("=")[0]]
    return f"{setting}. {meaning}" if meaning else setting


def _result(check: Gain | Switch) -> str:
    if not check.battles:
        return "failed"
    return "rests on it" if check.finding == "rests" else check.finding


def _suspects(audit: Audit, finding: Finding) -> list[str]:
    sides = [side for side, it in audit.captains.items() if it.finding == finding]
    keys = dict.fromkeys(it.key for it in audit.rules if it.finding == finding)
    if finding == "unsure":  # One of a rule's values may be a finding, and another in doubt.
        keys = {key: None for key in keys if key not in _suspects(audit, "rests")}
    if len(sides) > 1 and len(sides) == len(audit.captains):
        return ["the captains", *keys]
    return [*(f"the captain of {side}" for side in sides), *keys]


def _gain(side: str, gain: Gain) -> str:
    before, after = map(share, gain.rates)
    return (
        f"Under the admiral, {side} wins {after} of {counted(gain.battles, 'battle')}, "
        f"against {before} under {gain.captain}."
    )


def _switch(switch: Switch) -> str:
    side = max(switch.difference, key=lambda it: round(abs(switch.difference[it].value), 9))
    before, after = map(share, switch.rates[side])
    return (
        f"With {switch.setting}, {side} wins {after} of {counted(switch.battles, 'battle')}, "
        f"against {before} with {format_value(switch.was)}. {switch.description}"
    ).rstrip()


def _overruling(it: Overruling) -> str:
    now, usual = _unlike(it.orders, it.usual), _unlike(it.usual, it.orders)
    return (
        f"Battle {it.battle}, turn {it.turn}: {it.unit} orders {now} in place of {usual}, "
        f"for about {100 * it.gain:.0f} points{f', and {it.side} now wins' * it.turned}."
    )


def _replay(audit: Audit, it: Overruling) -> Replay:
    """The battle under the admiral, opened at the decision."""
    told = Overruled(it.turn, it.unit, it.decision, it.usual, it.orders, it.gain).tell()
    return Replay(
        audit.captains[it.side].study,
        Notable(it.battle, False, it.winner, it.turns, it.command),
        start=Moment(it.turn, told),
        title=f"Watch the admiral's order for {it.unit} in battle {it.battle}",
        note=_overruling(it),
    )


def _unlike(orders: Sequence[str], others: Sequence[str]) -> str:
    """Quoted orders, cut short where a long tail is the same in the others."""
    ends = zip(reversed(orders), reversed(others), strict=False)
    alike = len(list(takewhile(lambda pair: pair[0] == pair[1], ends)))
    shown = [*orders[: 1 - alike], "..."] if alike > 2 else orders
    return f"'{', '.join(shown)}'" if orders else "nothing"


def _change(change: Estimate) -> str:
    return points(change).replace(" points", "")


def _points(margin: float) -> str:
    return f"{100 * margin:.3g} points"
