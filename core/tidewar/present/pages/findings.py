"""What leads each kind of report, and which studies it goes on to describe."""

from collections.abc import Mapping, Sequence
from functools import partial
from itertools import product
from typing import Any, NamedTuple

from tidewar.present.pages import charts
from tidewar.present.pages.audits import audit_cards
from tidewar.present.pages.cards import MOST_SIDES_CHARTED, NAVY, Card, exactly, win_rates
from tidewar.present.pages.charts import Bar, Line
from tidewar.present.pages.prices import furthest_from_even, price_cards
from tidewar.present.text import audits
from tidewar.present.text.figures import counted, points, settings
from tidewar.present.text.sentences import Answer, goal
from tidewar.present.text.summary import changes, summary
from tidewar.present.text.tables import Columns, Studies
from tidewar.scenario.reading.overrides import format_value
from tidewar.studies.auditing.results import Audit
from tidewar.studies.pricing.results import Pricing
from tidewar.studies.results import Balance, Comparison, Study, Sweep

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
        case Audit():
            return _audit(result, colours)
        case Comparison():
            return _comparison(result, colours)
        case Sweep():
            return _sweep(result, colours)
        case Balance():
            return _balance(result, colours)
        case Pricing():
            extent = f"{counted(result.battles, 'battle')}, against {result.against}"
            return Findings("Pricing", extent, price_cards(result), *furthest_from_even(result))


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


def _audit(audit: Audit, colours: Colours) -> Findings:
    if not audit.base.completed:
        return Findings("Audit", audits.extent(audit))
    cards = list(audit_cards(audit, colours))
    return Findings(
        "Audit", audits.extent(audit), cards, "The battles as written", {"": audit.base}
    )


def _comparison(comparison: Comparison, colours: Colours) -> Findings:
    both = {"base": comparison.base, "variant": comparison.variant}
    extent = (
        f"{counted(comparison.base.battles, 'battle')} each, with and without {changes(comparison)}"
    )
    if not comparison.pairs:
        return Findings("Comparison", extent)
    sides = list(comparison.difference.items())[:MOST_SIDES_CHARTED]
    rows = [Bar(side, points(each), each, colours[side]) for side, each in sides]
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
    legend = dict(list(colours.items())[:MOST_SIDES_CHARTED])
    rates = [
        Line(colour, [s.sides[side].estimate if _fought(s, side) else None for s in studies])
        for side, colour in legend.items()
    ]
    turns = Line(NAVY, [exactly(s.mean_turns) if s.completed else None for s in studies])
    if all(type(value) in (int, float) for value in values):
        plot, note = partial(charts.curve, key, values), ""
    else:
        plot = partial(charts.dots, [format_value(value) for value in values[: charts.MOST_ROWS]])
        note = (
            f" By {key}"
            + f", for its first {charts.MOST_ROWS} values" * (len(values) > charts.MOST_ROWS)
            + "."
        )
    return [
        Card("Win rates", f"With 95% intervals.{note}", plot(rates), legend=legend),
        Card("Length", f"The mean number of turns.{note}", plot([turns], shares=False)),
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
    aim, fresh = balance.aim, best.study.seed != balance.seed
    found = [aim.measure(trial) if aim.sample(trial.study) else None for trial in balance.trials]
    chart = charts.curve(
        balance.key,
        [trial.value for trial in balance.trials],
        [Line(NAVY if aim.turns else colours[balance.side], found)],
        shares=not aim.turns,
        band=aim.band,
        chosen=best.value,
        confirmed=aim.measure(best) if fresh else None,
    )
    what = (
        "The mean number of turns"
        if aim.turns
        else f"The share of decided battles that {balance.side} won"
    )
    note = (
        f"{what}, with 95% intervals. In the green band the fight is {goal(balance)}. "
        "The dashed line is the closest value"
    ) + (", and the diamond its run on a fresh seed." if fresh else ".")
    at = f"{balance.key}={best.value}"
    cards = [Card("The search", note, chart), win_rates({"": best.study}, colours, at), table]
    return Findings("Balance", extent, cards, f"The battles at {at}", {"": best.study})
