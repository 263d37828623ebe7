"""Draws pairs of fleets that are worth playing: varied, small, and close to even."""

from collections.abc import Collection, Iterator, Sequence
from itertools import combinations, combinations_with_replacement, cycle, islice, product

import numpy as np

from tidewar.engine.dice import Dice
from tidewar.studies.pricing.fit import Guess
from tidewar.studies.pricing.results import Fleet

FleetPair = tuple[Fleet, Fleet]
Types = tuple[str, ...]

MOST_IN_A_FLEET = 12
SIZES = range(3, 11)
"""How many units a battle is drawn to have. It gets more if that is what brings it close."""
SPREAD = 1.5
"""The log odds by which a fitted match-up may be drawn off even. That shows the steepness."""
LOOSE, TIGHT = 0.4, 0.1
"""How near to its intended log odds a match-up should come: for the fit, and for the test."""
CONTRAST = 0.5
"""The share of units that should have no match in the other fleet, to avoid mirror battles."""


class FleetPicker:
    """Draws pairs of fleets that can both win. `harmless` pairs a type with one it cannot hurt."""

    def __init__(self, dice: Dice) -> None:
        self.harmless: Collection[Types] = ()
        self._dice = dice
        self._drawn: list[FleetPair] = []

    def duels(self, guess: Guess, *, test: bool = False) -> list[FleetPair]:
        """Each type alone against each other, at totals as equal as whole units allow."""
        pairs = [((one,), (other,)) for one, other in combinations(guess.values, 2)]
        slack = TIGHT if test else LOOSE
        return [self._fleets(pair, guess, 0, slack) for pair in pairs if self.can_be_won(*pair)]

    def varied(self, guess: Guess, count: int) -> list[FleetPair]:
        """Match-ups to fit, of one or two types a fleet, which lean a little either way."""
        return [
            self._fleets(pair, guess, self._dice.between(-SPREAD, SPREAD), LOOSE)
            for pair in islice(self._line_ups(list(guess.values), (2, 3, 4)), count)
        ]

    def fresh(self, guess: Guess, count: int) -> list[FleetPair]:
        """Up to `count` match-ups of mixed fleets and equal totals, none of them drawn before."""
        found = []
        for pair in islice(self._line_ups(list(guess.values), (3, 4)), count):
            ranked = self._options(pair, guess, 0, TIGHT)
            new = (it for it, _ in ranked if it not in self._drawn and it[::-1] not in self._drawn)
            if fleets := next(new, None):
                self._drawn.append(fleets)
                found.append(fleets)
        return found

    def can_be_won(self, one: Collection[str], other: Collection[str]) -> bool:
        """Whether each fleet has something that can hurt every type in the other."""
        return all(
            any((attacker, target) not in self.harmless for attacker in ours)
            for ours, theirs in ((one, other), (other, one))
            for target in theirs
        )

    def _line_ups(self, names: list[str], widths: Sequence[int]) -> Iterator[tuple[Types, Types]]:
        """Endless draws of the types for two fleets. `widths` are how many the two have in all."""
        mixes = [*combinations(names, 1), *combinations(names, 2)]
        pairs = [
            (one, other)
            for one, other in combinations_with_replacement(mixes, 2)
            if len({*one, *other}) > 1 and self.can_be_won(one, other)
        ]
        turns = []
        for name in self._dice.shuffled(names):
            own = [(one, other) for one, other in pairs if name in one + other]
            by_width = [[it for it in own if len(it[0] + it[1]) == width] for width in widths]
            if any(by_width):
                turns.append([each for each in by_width if each])
        return (self._dice.pick(self._dice.pick(choices)) for choices in cycle(turns))

    def _fleets(
        self, pair: tuple[Types, Types], guess: Guess, lean: float, slack: float
    ) -> FleetPair:
        """Two fleets of these types, picked from the best few numberings so that they vary."""
        options = islice(self._options(pair, guess, lean, slack), 5)
        self._drawn.append(self._dice.pick([fleets for fleets, worse in options if worse < 1]))
        return self._drawn[-1]

    def _options(
        self, pair: tuple[Types, Types], guess: Guess, lean: float, slack: float
    ) -> Iterator[tuple[FleetPair, float]]:
        """Every pair of fleets of these types, best first, with its cost above that of the best."""
        names, values = list(guess.values), np.array(list(guess.values.values()))
        ours, theirs = (_numberings(types) for types in pair)
        one, other = (
            np.array([[fleet.get(name, 0) for name in names] for fleet in fleets])
            for fleets in (ours, theirs)
        )
        one = one[:, None]
        odds = guess.steepness * np.log((one @ values) / (other @ values))
        units = (one + other).sum(axis=2)
        alike = (CONTRAST - abs(one - other).sum(axis=2) / units).clip(0)
        size = self._dice.pick(SIZES)
        cost = ((odds - lean) / slack) ** 2 + ((units - size) / 3) ** 2 + (20 * alike) ** 2
        for place in cost.round(6).argsort(axis=None, kind="stable"):
            row, column = divmod(place, len(theirs))
            yield (ours[row], theirs[column]), cost[row, column] - cost.min()


def _numberings(types: Types) -> list[Fleet]:
    counts = product(range(1, MOST_IN_A_FLEET + 1), repeat=len(types))
    return [dict(zip(types, each, strict=True)) for each in counts if sum(each) <= MOST_IN_A_FLEET]
