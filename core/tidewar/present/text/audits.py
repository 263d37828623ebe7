"""An audit in words and tables, for terminals and pages."""

from collections.abc import Iterator, Sequence
from itertools import takewhile
from typing import NamedTuple

from tidewar.present.text.figures import counted, listed, percent, points
from tidewar.present.text.tables import Columns
from tidewar.scenario.reading.overrides import format_value
from tidewar.studies.auditing.results import Audit, Finding, Gain, Overruling, Switch
from tidewar.studies.stats.intervals import Estimate, share

FINDINGS = {"rests": "rests on it", "unsure": "unsure", "holds": "holds"}


class Shown(NamedTuple):
    """A statement, and the command that shows it."""

    statement: str
    command: str


def extent(audit: Audit) -> str:
    rules = counted(len({it.key for it in audit.rules}), "rule")
    checked = f"{counted(len(audit.captains), 'captain')} and {rules} checked"
    return f"{counted(audit.base.battles, 'battle')}, with {checked}"


def verdict(audit: Audit) -> str:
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


def caveats(audit: Audit) -> Iterator[str]:
    """What follows the verdict: the result that it is about, and how to settle any doubt."""
    if not audit.base.completed:
        return
    wins = [f"{percent(it.estimate)} for {side}" for side, it in audit.base.sides.items()]
    yield f"As written, the win rates are {listed(wins)}."
    if doubts := _suspects(audit, "unsure"):
        flags = ["-n"] * any(it.finding == "unsure" for it in audit.rules)
        flags += ["--admiral-battles"] * any(g.finding == "unsure" for g in audit.captains.values())
        lead = f"Still in doubt: {listed(doubts)}. " if audit.verdict == "rests" else ""
        yield f"{lead}To settle that, raise {' and '.join(flags)}."


def findings(audit: Audit) -> list[Shown]:
    """Each thing that the result rests on."""
    gains = audit.captains.items()
    return [
        *(Shown(_gain(side, it), it.command) for side, it in gains if it.finding == "rests"),
        *(Shown(_switch(it), it.command) for it in audit.rules if it.finding == "rests"),
    ]


def overrulings(audit: Audit) -> list[Shown]:
    return [Shown(_overruling(it), it.command) for it in audit.overruled]


def captains(audit: Audit) -> Columns:
    return Columns(
        ("Side", "Captain", "Battles", "Wins", "As admiral", "Gain, points", "Net gain", "Result"),
        [
            (
                *(side, it.captain, f"{it.battles:,}"),
                *(map(share, it.rates) if it.battles else "--"),
                *((_change(it), _change(it.net)) if it.battles else "--"),
                FINDINGS[it.finding] if it.battles else "failed",
            )
            for side, it in audit.captains.items()
        ],
    )


def rules(audit: Audit) -> Columns:
    """Of two sides, the first stands for both."""
    first, *others = audit.base.sides
    many = len(others) > 1
    shift = ["Side", "Shift, points"] if many else [f"Shift to {first}, points"]
    return Columns(
        ("Switched to", "Kind", "Battles", *shift, "Result"),
        [
            (
                *(it.setting, _kind(it), f"{it.battles:,}", *[it.side] * many),
                _change(it.shift[it.side]) if it.battles else "-",
                FINDINGS[it.finding] if it.battles else "failed",
            )
            for it in audit.rules
        ],
    )


def _kind(switch: Switch) -> str:
    return "house rule" if switch.house else "reading"


def captains_note(audit: Audit) -> str:
    return (
        f"Each side in turn was handed to the admiral, at effort {audit.effort:,}. A net gain is a "
        f"side's gain less its rivals'. One of {_points(audit.captain_margin)} matters."
    )


def rules_note(audit: Audit) -> str:
    return (
        "A shift is the change in a side's share of the battles, with those that nobody won shared "
        f"out. One of {_points(audit.margin)} matters. Intervals are widened for their number."
    )


def left_out(audit: Audit) -> Iterator[str]:
    """The switches that are in no table."""
    if audit.unused:
        yield f"Never came into play: {', '.join(audit.unused)}"
    for setting, why in audit.skipped.items():
        yield f"This scenario does not allow {setting}: {why}"


def as_text(heading: str, shown: Sequence[Shown]) -> str:
    return "\n".join([heading, *(f"  {it.statement}\n    {it.command}" for it in shown)])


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
