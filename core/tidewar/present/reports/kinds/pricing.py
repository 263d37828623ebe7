"""The report of `price`: what each type is worth, and how far to trust that."""

from collections.abc import Iterator

from tidewar.present.colours import NAVY, PALE_NAVY
from tidewar.present.reports import battles, charts, odds
from tidewar.present.reports.blocks import Block, Bullets, Chart, Code, Headline, Table
from tidewar.present.reports.charts import Line
from tidewar.present.text.figures import counted, fleet_name, how_to_use, listed, number, percent
from tidewar.studies.pricing.results import Flaw, Matchup, Price, Pricing
from tidewar.studies.stats.intervals import Estimate
from tidewar.studies.stats.signs import LEAST_BATTLES

GOOD_FIT = 0.1
"""A mean distance from even, below which the prices need no excuse."""
MOST_IN_A_SENTENCE = 2
MOST_TESTS_SHOWN = 8
FEWEST_TESTS_CHARTED = 5


def headline(pricing: Pricing) -> Headline:
    answer = _answer(pricing) if pricing.failed < pricing.battles else odds.ALL_FAILED
    notes = [*_caveats(pricing), *odds.conditions(pricing)]
    return Headline(f"prices from {counted(pricing.battles, 'battle')}", answer, notes)


def blocks(pricing: Pricing) -> Iterator[Block]:
    decided = [it for it in _furthest_first(pricing) if it.decided]
    if pricing.toml:
        yield from _charts(pricing, decided)
    rows = [
        (name, number(it.was), "the yardstick" if name == pricing.against else _price(it))
        for name, it in pricing.prices.items()
    ]
    headings = ("Type", "Was", "Fair value (95% interval)")
    yield Table(headings, rows, title="The figures", width="half")
    if pricing.toml:
        yield Code(pricing.toml, title=how_to_use(()), width="half")
    if pricing.flaws:
        yield Bullets(_flaws(pricing), title="No price mends these")
    if pricing.tests:
        yield _tests(pricing)
    if decided:
        fleets, study = max(decided[0].ways, key=lambda way: way[1].completed)
        sides = zip(fleets, study.sides, strict=True)
        who = " v ".join(f"{fleet_name(pricing.prices, fleet)} ({side})" for fleet, side in sides)
        colours = odds.colours_of(pricing)
        yield from battles.page_section(f"Furthest from even: {who}", {"": study}, colours)


def _charts(pricing: Pricing, decided: list[Matchup]) -> Iterator[Chart]:
    each = pricing.prices.values()
    fair = [Estimate(it.value, it.low, it.high) if it.value and it.high else None for it in each]
    lines = [Line(PALE_NAVY, [charts.exactly(it.was) for it in each]), Line(NAVY, fair)]
    legend = {"as it was": PALE_NAVY, "fair, with its 95% interval": NAVY}
    yield Chart(charts.dots(list(pricing.prices), lines, shares=False), legend, title="Fair values")
    if shown := decided[: max(FEWEST_TESTS_CHARTED, len(each) + 1)]:
        names = [
            " v ".join(fleet_name(pricing.prices, fleet) for fleet in it.fleets) for it in shown
        ]
        plot = charts.dots(names, [Line(NAVY, [it.share for it in shown])])
        note = "The first fleet's share of the decided battles, with 95% intervals. Even is 50%."
        if len(shown) < len(decided):
            note += f" These are the {len(shown)} furthest from even, of {len(decided)}."
        yield Chart(plot, title="Fresh fleets of equal total", note=note)


def _tests(pricing: Pricing) -> Table:
    rows = [
        (
            *(fleet_name(pricing.prices, fleet) for fleet in it.fleets),
            " v ".join(map(number, it.totals)),
            percent(it.share) if it.decided else "-",
            odds.no_winner(it.decided, it.completed),
            "" if it.favoured is None else "uneven",
        )
        for it in _furthest_first(pricing)
    ]
    headings = ("Fresh fleet", "Against", "Totals", "Wins, of decided battles", "No winner", "")
    note = (
        "The furthest from even come first. Each fleet took each side in turn. "
        "Uneven means surely more than 5 points off."
    )
    return Table(headings, rows, MOST_TESTS_SHOWN, title="Every fresh match-up", note=note)


def _answer(pricing: Pricing) -> str:
    yardstick, *priced = pricing.prices.items()
    lead = f"With {yardstick[0]} at {number(yardstick[1].was)}"
    known = sorted((it.value, name) for name, it in priced if it.value)
    if not any(it.low or it.high for _, it in priced):
        hopeless = pricing.flaws or (pricing.never_fought and pricing.battles >= LEAST_BATTLES)
        cure = "" if hopeless else " A larger -n may settle it."
        return f"The battles set no limit to any price against {yardstick[0]}.{cure}"
    if len(priced) <= MOST_IN_A_SENTENCE or len(known) < 2:
        return f"{lead}, " + " and ".join(_is_worth(*each) for each in priced) + "."
    (least, cheapest), (most, dearest) = known[0], known[-1]
    missing = len(priced) - len(known)
    return (
        f"{lead}, fair values run from {number(least)} for {cheapest} to {number(most)} for "
        f"{dearest}.{f' No one figure fits {missing} of the types.' if missing else ''}"
    )


def _caveats(pricing: Pricing) -> Iterator[str]:
    """How the prices did on fresh fleets, and what they were not measured under."""
    if pricing.never_fought:
        idle = listed(pricing.never_fought)
        if pricing.against in pricing.never_fought:
            yield f"{idle} never fought, so there is no yardstick."
        else:
            yield f"No price is given for {idle}, which never fought."
    if pricing.distance is None or pricing.chance is None:
        if pricing.toml:
            yield "The prices are untested: no battle between fleets of equal total was decided."
    else:
        tests = counted(sum(bool(it.decided) for it in pricing.tests), "fresh match-up")
        yield (
            f"In {tests} of equal total, the mean distance from even was "
            f"{100 * pricing.distance:.1f} points. Perfect prices would show "
            f"{100 * pricing.chance:.1f}, from the dice and whole units."
        )
        if pricing.distance >= GOOD_FIT:
            yield _why_uneven(pricing)
    if pricing.never_ordered:
        orders = listed([f"'{example}'" for example in pricing.never_ordered])
        yield (
            f"Nobody ever ordered {orders}, so the prices leave that out. The admiral tries any "
            "order: --set 'sides.*.captain=admiral' --set tidewar.search=new"
        )
    if pricing.left_out:
        yield f"Left out with the scenario's own fleets: {', '.join(pricing.left_out)}"


def _flaws(pricing: Pricing) -> list[str]:
    """A sentence for each match-up that no price mends. A harmless type gets one in all."""
    spared: dict[str, list[str]] = {}
    for flaw in pricing.flaws:
        if flaw.kind == "harmless":
            spared.setdefault(flaw.types[0], []).append(flaw.types[1])
    lines = [f"{name} cannot hurt {' or '.join(others)}." for name, others in spared.items()]
    return lines + [_flaw(flaw) for flaw in pricing.flaws if flaw.kind != "harmless"]


def _furthest_first(pricing: Pricing) -> list[Matchup]:
    """The tests, by their distance from even. Those with no winner come last."""
    return sorted(pricing.tests, key=lambda it: -abs(it.share.value - 0.5) if it.decided else 1)


def _why_uneven(pricing: Pricing) -> str:
    uneven = [it for it in _furthest_first(pricing) if it.favoured is not None]
    if not uneven:
        return "No match-up was surely uneven, so that may be chance. A larger -n would tell."
    worst = uneven[0]
    winner, loser = (
        fleet_name(pricing.prices, it) for it in worst.fleets[:: -1 if worst.favoured else 1]
    )
    return (
        f"One value a type is only a rough guide here, as what a fleet is worth depends on its "
        f"make-up and its enemy. Surely uneven: {len(uneven)} of the match-ups. In the worst, "
        f"{winner} won {max(worst.wins):,} battles to {min(worst.wins):,} against {loser}."
    )


def _flaw(flaw: Flaw) -> str:
    if flaw.kind == "cycle":
        return f"At equal totals, {' beats '.join((*flaw.types, flaw.types[0]))}."
    if flaw.kind == "futile":
        return f"{' never hurt '.join(flaw.types)} in any battle between the two."
    return f"Most battles between {' and '.join(flaw.types)} have no winner."


def _is_worth(name: str, price: Price) -> str:
    return f"{name} is worth {_price(price)}" if price.low or price.high else f"{name} has no price"


def _price(price: Price) -> str:
    if price.high is None:
        return f"at least {number(price.low)}" if price.low else "none found"
    if price.value is None:
        return f"at most {number(price.high)}"
    return f"{number(price.value)} ({number(price.low)} to {number(price.high)})"
