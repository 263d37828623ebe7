"""Each kind of study's answer in plain words."""

from itertools import pairwise

from tidewar.present.text import audits, prices
from tidewar.present.text.figures import counted, listed, percent, points, settings, turns
from tidewar.studies.auditing.results import Audit
from tidewar.studies.pricing.results import Pricing
from tidewar.studies.results import EVEN_WITHIN, Balance, Cell, Comparison, Study, Sweep, Trial
from tidewar.studies.stats.intervals import share, wilson
from tidewar.studies.stats.signs import Signs

Answer = Study | Audit | Comparison | Sweep | Balance | Pricing

SWEEP_CLIFF = 0.6
"""A step in a win rate between neighbouring cells of a sweep that is worth a warning."""
_CLIFF = (
    "That is a cliff, which often comes of one choice by a captain or one reading of a rule. "
    "`tidewar audit` shows which."
)
_ALL_FAILED = "No battle was completed, so there is no answer."


def answer(result: Answer) -> str:
    """What a result says, in a sentence or two of plain text."""
    match result:
        case Study():
            return _study(result)
        case Audit():
            return audits.verdict(result) if result.base.completed else _ALL_FAILED
        case Comparison():
            return _comparison(result)
        case Sweep():
            return _sweep(result)
        case Balance():
            return _balance(result)
        case Pricing():
            return prices.worth(result) if result.failed < result.battles else _ALL_FAILED


def caveats(study: Study) -> list[str]:
    """What to know before trusting a study's rates: how it stopped, position, and its captains."""
    notes = []
    if study.precision and study.margin <= study.precision:
        notes.append(f"Every win rate is known to ±{_size(study.precision)}, as asked.")
    elif study.precision and study.battles >= study.planned:
        notes.append(
            f"It stopped at the cap of {counted(study.planned, 'battle')}, with win rates known to "
            f"±{_size(study.margin)}, not ±{_size(study.precision)}. A larger -n raises the cap."
        )
    elif study.battles < study.planned and (study.completed or not study.battles):
        goal = f"±{_size(study.precision)}" if study.precision else f"{study.planned:,}"
        so_far = counted(study.battles, "battle")
        notes.append(f"The study is incomplete: it stopped after {so_far}, short of {goal}.")
    if study.position and study.completed:
        side, effect = max(study.position.items(), key=lambda pair: abs(pair[1].value))
        lead = "Position has no clear effect" if effect.covers(0) else "Position matters"
        notes.append(
            f"{lead}: the win rate of {side} from its own deployment, less that from the other, "
            f"is {points(effect)}."
        )
    if study.signs:
        notes.append(_signs(study.signs))
    return notes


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


def _study(study: Study) -> str:
    if not study.completed:
        return _ALL_FAILED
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


def _comparison(comparison: Comparison) -> str:
    if not comparison.pairs:
        dead = [values["study"] for values, study in comparison.parts() if not study.completed]
        return (
            f"Every battle of the {dead[0]} failed, so there is no answer."
            if len(dead) == 1
            else _ALL_FAILED
        )
    changes = comparison.difference
    if comparison.base.digest == comparison.variant.digest:
        most = max(each.high for each in changes.values())
        return (
            f"The change made no difference to any of the {counted(comparison.pairs, 'battle')}. "
            f"Any effect on a win rate is within {share(most)[:-1]} points."
        )
    side = max(changes, key=lambda each: (not changes[each].covers(0), abs(changes[each].value)))
    small = all(max(-each.low, each.high) <= EVEN_WITHIN for each in changes.values())
    if not changes[side].covers(0):
        lead = "The change has a small but real effect" if small else "The change matters"
    elif small:
        lead = "The change makes little or no difference to the odds"
    else:
        lead = "It would take more battles to tell whether the change matters"
    return (
        f"{lead}: {_without(comparison)}the win rate of {side} moves by {points(changes[side])}. "
        f"The winner differs in {percent(comparison.winner_changed)} of battles."
    )


def _without(comparison: Comparison) -> str:
    """A homebrew is measured by taking it out, which reverses the sign that a reader expects."""
    base, variant = comparison.base.scenario, comparison.variant.scenario
    if base is None or variant is None:
        return ""
    gone = [name for name in base.plugins if name not in variant.plugins]
    return f"without {' and '.join(gone)}, " if gone else ""


def _sweep(sweep: Sweep) -> str:
    cells = [cell for cell in sweep.cells if cell.study.completed]
    if not cells:
        return _ALL_FAILED
    if len(cells) == 1:
        return _study(cells[0].study)

    def extremes(side: str) -> tuple[Cell, Cell]:
        ranked = sorted(cells, key=lambda cell: cell.study.sides[side].rate)
        return ranked[0], ranked[-1]

    def spread(side: str) -> float:
        worst, best = extremes(side)
        return round(best.study.sides[side].rate - worst.study.sides[side].rate, 9)

    sides = [name for name in cells[0].study.sides if all(name in c.study.sides for c in cells)]
    if not sides:
        return "The cells have no side in common."
    side = max(sides, key=spread)
    worst, best = extremes(side)
    least, most = worst.study.sides[side], best.study.sides[side]
    if not spread(side):
        return f"Nothing in the sweep moves the odds: {side} wins {share(most.rate)} in every cell."
    doubt = " Their intervals overlap, so that may be chance." if most.low <= least.high else ""
    return (
        f"The win rate of {side} runs from {share(least.rate)} at {settings(worst.values)} "
        f"to {share(most.rate)} at {settings(best.values)}.{doubt}{_sweep_cliff(sweep, side)}"
    )


def _sweep_cliff(sweep: Sweep, side: str) -> str:
    """Only along one numeric key, and in steps fine enough that a leap is a surprise."""
    key, *others = (key for key, values in sweep.grid.items() if len(values) > 1)
    if others or not all(type(value) in (int, float) for value in sweep.grid[key]):
        return ""
    played = {it.values[key]: it.study.sides[side] for it in sweep.cells if it.study.completed}
    rates = sorted(played.items())
    for (here, one), (there, other) in pairwise(rates):
        sure = max(one.low - other.high, other.low - one.high) >= SWEEP_CLIFF
        if sure and (len(rates) > 3 or there - here == 1):
            jump = f"from {share(one.rate)} at {here} to {share(other.rate)} at {there}"
            return f" It jumps {jump}. {_CLIFF}"
    return ""


def measured(balance: Balance, trial: Trial) -> str:
    """The figure that the search aims at, at one value."""
    if not balance.aim.sample(trial.study):
        return "-"
    return (turns if balance.target_turns else percent)(balance.aim.measure(trial))


def goal(balance: Balance) -> str:
    """What was aimed at, to follow "the fight is"."""
    if balance.target_turns:
        return f"{balance.target_turns:g} turns long"
    if balance.target == 1 / len(balance.trials[0].study.sides):
        return "even"
    return f"{100 * balance.target:g}% in favour of {balance.side}"


def _balance(balance: Balance) -> str:
    best, span = balance.best, f"{balance.key} from {balance.low} to {balance.high}"
    if best is None:
        missing = "completed" if balance.target_turns else "decided"
        return f"No battle was {missing} at any value of {span} that was tried."
    there = f"{balance.side} wins {measured(balance, best)} of decided battles"
    if balance.target_turns:
        there = f"the mean length is {measured(balance, best)}"
    at, wanted = f"{balance.key}={best.value}", goal(balance)
    inert = f"{balance.key} changes nothing: the results were the same at every value tried. "
    lead = inert if balance.inert else ""
    if balance.verdict == "even":
        return f"{lead}The fight is {wanted} at {at}: on a fresh seed, {there}."
    if balance.verdict == "unsure":
        band = (f"{end:g}" if balance.target_turns else f"{end:.0%}" for end in balance.aim.band)
        return (
            f"{lead}No value was confirmed as {wanted}. The closest is {at}, where {there}, "
            f"which is not surely inside {' to '.join(band)}. A larger -n may settle it."
        )
    verb = "is even" if wanted == "even" else f"makes the fight {wanted}"
    if balance.inert:
        return f"{lead}No value of {span} {verb}: {there}."
    return f"No value of {span} {verb}. The closest is {best.value}, where {there}.{_jump(balance)}"


def _jump(balance: Balance) -> str:
    aim = balance.aim
    found = [(it.value, aim.measure(it).value) for it in balance.trials if aim.sample(it.study)]
    what, written = ("The length", "{:.1f}".format) if aim.turns else ("Its share", share)
    for (here, one), (there, other) in pairwise(found):
        if (one < aim.target) != (other < aim.target):
            jump = f" {what} jumps from {written(one)} at {here} to {written(other)} at {there}."
            return f"{jump} {_CLIFF}" if balance.cliff else jump
    return ""
