"""The report of `sim`: who wins, and how the battles went."""

from collections.abc import Iterator, Mapping
from itertools import accumulate

from tidewar.present.reports import battles
from tidewar.present.reports.blocks import TEXT, Block, Headline, Paragraph, Table, only
from tidewar.present.reports.odds import ALL_FAILED, colours_of, options, win_rates
from tidewar.present.text.figures import counted, listed, percent, points
from tidewar.studies.results import Study
from tidewar.studies.stats.intervals import share, wilson
from tidewar.studies.stats.signs import Signs


def headline(study: Study) -> Headline:
    extent = counted(study.battles, "battle")
    if study.precision:
        extent += f" (cap {study.planned:,})"
    if study.position:
        extent += ", half with the sides swapped"
    return Headline(extent, who_leads(study), [*_caveats(study), options(study)])


def blocks(study: Study) -> Iterator[Block]:
    if not study.completed:
        return
    alone, colours = {"": study}, colours_of(study)
    yield win_rates(alone, colours)
    headings = ("Side", "Captain", "Wins", "Rate (95% interval)", "Of decided battles")
    rows = []
    for name, side in study.sides.items():
        decided = percent(side.decided) if study.decided else "-"
        rows.append((name, side.captain, f"{side.wins:,}", percent(side.estimate), decided))
    yield Table(headings, rows, title="The figures", width="half")
    yield from battles.page_section("The battles", alone, colours)
    yield from only(TEXT, _text_section(study))


def who_leads(study: Study) -> str:
    """Which side is ahead, if any, in a sentence."""
    if not study.completed:
        return ALL_FAILED
    if not study.decided:
        return f"No side won any of the {counted(study.completed, 'battle')}."
    ranked = sorted(study.sides.items(), key=lambda pair: -pair[1].wins)
    (leader, first), (rival, second) = ranked[:2]
    clear = not wilson(first.wins, first.wins + second.wins).covers(0.5)
    if len(ranked) == 2:
        clear = not first.decided.covers(0.5)
    lead = f"The advantage is with {leader}" if clear else "No side is clearly ahead"
    subject = "it" if clear else leader
    return (
        f"{lead}: {subject} wins {percent(first.estimate)} of battles, "
        f"against {share(second.rate)} for {rival}."
    )


def _text_section(study: Study) -> Iterator[Block]:
    endings = ", ".join(f"{name} {share(rate)}" for name, rate in study.endings.items())
    yield Paragraph(
        f"Outcomes: {_shares(study.outcomes, study.completed)}\n"
        f"Endings: {endings}\n"
        f"Turns: mean {study.mean_turns:.1f}, {_spread(study.lengths)}"
    )
    yield from battles.units(study)
    yield from battles.people({"": study})
    yield from battles.statistics({"": study})
    yield from battles.notable(study)
    yield Paragraph(f"Played in {study.seconds:.1f} s. Digest {study.digest}")


def _caveats(study: Study) -> Iterator[str]:
    """What to know before trusting the rates: how the study stopped, position, and the captains."""
    if study.precision and study.margin <= study.precision:
        yield f"Every win rate is known to ±{_size(study.precision)}, as asked."
    elif study.precision and study.battles >= study.planned:
        yield (
            f"It stopped at the cap of {counted(study.planned, 'battle')}, with win rates known to "
            f"±{_size(study.margin)}, not ±{_size(study.precision)}. A larger -n raises the cap."
        )
    elif study.battles < study.planned and (study.completed or not study.battles):
        goal = f"±{_size(study.precision)}" if study.precision else f"{study.planned:,}"
        so_far = counted(study.battles, "battle")
        yield f"The study is incomplete: it stopped after {so_far}, short of {goal}."
    if study.position and study.completed:
        side, effect = max(study.position.items(), key=lambda pair: abs(pair[1].value))
        lead = "Position has no clear effect" if effect.covers(0) else "Position matters"
        yield (
            f"{lead}: the win rate of {side} from its own deployment, less that from the other, "
            f"is {points(effect)}."
        )
    if study.signs:
        yield _signs(study.signs)


def _signs(signs: Signs) -> str:
    seen = {
        "{} never won": signs.never_won,
        "{} never fought": signs.never_fought,
        "{} always ended on the starting spot": signs.never_moved,
        "nobody ever ordered {}": [f"'{example}'" for example in signs.never_ordered],
    }
    what = "; ".join(words.format(listed(names)) for words, names in seen.items() if names)
    return f"The captains may have decided this: {what}. To find out: {signs.command}"


def _size(share: float) -> str:
    return f"{100 * share:.3g}%"


def _shares(counts: Mapping[str, int], total: int) -> str:
    ranked = sorted(counts.items(), key=lambda pair: -pair[1])
    return ", ".join(f"{name.replace('_', ' ')} {share(n / total)}" for name, n in ranked if n)


def _spread(lengths: Mapping[int, int]) -> str:
    def quantile(part: float) -> int:
        so_far = zip(lengths, accumulate(lengths.values()), strict=True)
        return next(turns for turns, seen in so_far if seen >= part * sum(lengths.values()))

    return (
        f"median {quantile(0.5)}, middle half {quantile(0.25)} to {quantile(0.75)}, "
        f"shortest {min(lengths)}, longest {max(lengths)}"
    )
