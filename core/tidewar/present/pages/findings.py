"""What leads each kind of report, and which studies it goes on to describe."""

from collections.abc import Mapping, Sequence
from itertools import product
from typing import Any, NamedTuple

from tidewar.present.pages import charts
from tidewar.present.pages.cards import MOST_SIDES_CHARTED, NAVY, Card, Studies, exactly, win_rates
from tidewar.present.pages.charts import Bar, Line
from tidewar.present.text.sentences import Answer, counted, points, settings
from tidewar.present.text.summary import Columns, summary
from tidewar.scenario.reading.overrides import format_value
from tidewar.studies.results import EVEN_WITHIN, Balance, Comparison, Study, Sweep

MOST_HEAT_MAPS = 4

Colours = Mapping[str, str]


class Findings(NamedTuple):
    """`cards` answer the question. `detailed` are the studies described under `heading`."""

    kind: str
    extent: str
    cards: Sequence[Card] = ()
    heading: str = ""
    detailed: Studies = {}


def findings(result: Answer, colours: Colours) -> Findings:
    match result:
        case Study():
            return _study(result, colours)
        case Comparison():
            return _comparison(result, colours)
        case Sweep():
            return _sweep(result, colours)
        case Balance():
            return _balance(result, colours)


def _figures(result: Answer, title: str) -> Card:
    """The main table, as the terminal gives it."""
    return Card(title, table=next(block for block in summary(result) if isinstance(block, Columns)))


def _study(study: Study, colours: Colours) -> Findings:
    extent = counted(study.battles, "battle") + ", half with the sides swapped" * bool(
        study.position
    )
    if not study.completed:
        return Findings("Study", extent)
    cards = [win_rates({"": study}, colours), _figures(study, "The figures")]
    return Findings("Study", extent, cards, "The battles", {"": study})


def _comparison(comparison: Comparison, colours: Colours) -> Findings:
    both = {"base": comparison.base, "variant": comparison.variant}
    change = settings(comparison.changes) or "no change"
    extent = f"{counted(comparison.base.battles, 'battle')} each, with and without {change}"
    if not comparison.pairs:
        return Findings("Comparison", extent)
    changes = list(comparison.difference.items())[:MOST_SIDES_CHARTED]
    rows = [Bar(side, points(each), each, colours[side]) for side, each in changes]
    note = (
        "Each side's win rate in the variant less that in the base, on the same dice. "
        "A whisker that crosses zero may be chance."
    )
    cards = [
        Card("What the change does", note, charts.bars(rows, signed=True)),
        win_rates(both, colours),
        _figures(comparison, "The figures"),
    ]
    return Findings("Comparison", extent, cards, "The battles", both)


def _sweep(sweep: Sweep, colours: Colours) -> Findings:
    battles = counted(sweep.cells[0].study.battles, "battle")
    extent = f"{counted(len(sweep.cells), 'cell')} of {battles}"
    played = [cell for cell in sweep.cells if cell.study.completed]
    if not played:
        return Findings("Sweep", extent)
    axes = {key: values for key, values in sweep.grid.items() if len(values) > 1}
    studies = [cell.study for cell in sweep.cells]
    if len(axes) > 1:
        cards = _heat_maps(axes, studies, colours)
    else:
        cards = _curves(*next(iter((axes or sweep.grid).items())), studies, colours)
    closest = min(played, key=lambda cell: (not cell.study.decided, _lead(cell.study)))
    heading = f"The most even cell: {settings(closest.values)}"
    cards.append(_figures(sweep, "Every cell, with 95% intervals"))
    return Findings("Sweep", extent, cards, heading, {"": closest.study})


def _lead(study: Study) -> float:
    shares = [side.decided.value for side in study.sides.values()]
    return max(shares) - min(shares)


def _curves(key: str, values: Sequence[Any], studies: list[Study], colours: Colours) -> list[Card]:
    numeric = all(type(value) in (int, float) for value in values)
    places = values if numeric else [format_value(value) for value in values]
    legend = dict(list(colours.items())[:MOST_SIDES_CHARTED])
    rates = [
        Line(colour, [s.sides[side].estimate if _fought(s, side) else None for s in studies])
        for side, colour in legend.items()
    ]
    turns = Line(NAVY, [exactly(s.mean_turns) if s.completed else None for s in studies])
    return [
        Card("Win rates", "With 95% intervals.", charts.curve(key, places, rates), legend=legend),
        Card(
            "Length", "The mean number of turns.", charts.curve(key, places, [turns], shares=False)
        ),
    ]


def _heat_maps(
    axes: Mapping[str, Sequence[Any]], studies: list[Study], colours: Colours
) -> list[Card]:
    """The last key runs across. Each row is one combination of the others."""
    *others, last = axes
    across = last, [format_value(value) for value in axes[last]]
    combinations = product(*(axes[key] for key in others))
    up = ", ".join(others), [", ".join(map(format_value, each)) for each in combinations]
    return [
        Card(
            f"Win rate of {side}",
            f"{last} across, {up[0]} up.",
            charts.heat_map(
                across,
                up,
                [s.sides[side].rate if _fought(s, side) else None for s in studies],
                tint,
            ),
        )
        for side, tint in list(colours.items())[:MOST_HEAT_MAPS]
    ]


def _fought(study: Study, side: str) -> bool:
    return side in study.sides and study.completed > 0


def _balance(balance: Balance, colours: Colours) -> Findings:
    extent, best = f"{balance.key} from {balance.low} to {balance.high}", balance.best
    table = _figures(balance, "Every value tried, with 95% intervals")
    if best is None:
        return Findings("Balance", extent, [table])
    shares = [trial.share if trial.study.decided else None for trial in balance.trials]
    chart = charts.curve(
        balance.key,
        [trial.value for trial in balance.trials],
        [Line(colours[balance.side], shares)],
        band=(balance.target - EVEN_WITHIN, balance.target + EVEN_WITHIN),
        chosen=best.value,
    )
    note = (
        f"The share of decided battles that {balance.side} won, with 95% intervals. "
        "The green band is an even fight, and the dashed line the closest value."
    )
    at = f"{balance.key}={best.value}"
    cards = [Card("The search", note, chart), win_rates({"": best.study}, colours, at), table]
    return Findings("Balance", extent, cards, f"The battles at {at}", {"": best.study})
