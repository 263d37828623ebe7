"""The cards of a report on prices."""

from collections.abc import Iterator

from tidewar.present.pages import charts
from tidewar.present.pages.cards import NAVY, PALE_NAVY, Card, exactly
from tidewar.present.pages.charts import Line
from tidewar.present.text import prices
from tidewar.present.text.tables import Studies
from tidewar.studies.pricing.results import Matchup, Pricing
from tidewar.studies.stats.intervals import Estimate

FEWEST_TESTS_CHARTED = 5


def price_cards(pricing: Pricing) -> list[Card]:
    cards = [Card("The figures", table=prices.values(pricing), wide=not pricing.toml)]
    if pricing.toml:
        cards = [*_charts(pricing), *cards, Card("To paste", code=pricing.toml)]
    if flaws := prices.flaws(pricing):
        cards.append(Card("No price mends these", points=flaws, wide=True))
    if tests := prices.furthest_first(pricing):
        note = "Each fleet took each side in turn. Uneven means surely more than 5 points off."
        table = prices.tests(pricing, tests)
        cards.append(Card("Every fresh match-up", note, table=table, wide=True))
    return cards


def furthest_from_even(pricing: Pricing) -> tuple[str, Studies]:
    """A heading, and one half of the test that went worst, to describe and to watch."""
    if not (decided := _decided(pricing)):
        return "", {}
    fleets, study = max(decided[0].ways, key=lambda way: way[1].completed)
    sides = (
        f"{prices.briefly(pricing, fleet)} ({side})"
        for fleet, side in zip(fleets, study.sides, strict=True)
    )
    return f"Furthest from even: {' v '.join(sides)}", {"": study}


def _decided(pricing: Pricing) -> list[Matchup]:
    return [it for it in prices.furthest_first(pricing) if it.decided]


def _charts(pricing: Pricing) -> Iterator[Card]:
    each, decided = pricing.prices.values(), _decided(pricing)
    fair = [Estimate(it.value, it.low, it.high) if it.value and it.high else None for it in each]
    lines = [Line(PALE_NAVY, [exactly(it.was) for it in each]), Line(NAVY, fair)]
    legend = {"as it was": PALE_NAVY, "fair, with its 95% interval": NAVY}
    chart = charts.dots(list(pricing.prices), lines, shares=False)
    yield Card("Fair values", chart=chart, legend=legend)
    if shown := decided[: max(FEWEST_TESTS_CHARTED, len(each) + 1)]:
        names = [" v ".join(prices.briefly(pricing, fleet) for fleet in it.fleets) for it in shown]
        chart = charts.dots(names, [Line(NAVY, [it.share for it in shown])])
        note = "The first fleet's share of the decided battles, with 95% intervals. Even is 50%."
        if len(shown) < len(decided):
            note += f" These are the {len(shown)} furthest from even, of {len(decided)}."
        yield Card("Fresh fleets of equal total", note, chart)
