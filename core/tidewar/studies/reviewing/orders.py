"""What each order is worth to each side, and the findings that follow."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace

from tidewar.scenario.restrictions import order_groups
from tidewar.studies.reviewing.probes import DOMINANT, MARGIN, Probe, Watched
from tidewar.studies.reviewing.results import OrderVerdict, OrderWorth, ReviewFinding
from tidewar.studies.stats.intervals import Estimate, mean_change, share

COMPULSORY = 0.75
"""The part of its score that a side loses without an order that it cannot do without."""
STAPLE = 0.2
"""An order that a side gives this often a turn is part of its ordinary play."""


def in_points(change: Estimate) -> str:
    """`12 points (5 to 19)`"""
    value, low, high = (round(100 * it) for it in (change.value, change.low, change.high))
    return f"{value} point{'s' * (abs(value) != 1)} ({low} to {high})"


class Orders:
    """Judges the orders of a game from its probes. `impossible` are those that were never legal."""

    def __init__(self, usual: Watched, probes: Sequence[Probe], z: float) -> None:
        self._usual, self._z, self._groups = usual, z, order_groups(usual.base.rulebook)
        self._probes = {(it.how, it.side, it.subject): it for it in probes if it.rows}
        tried = {(side, key): it for (_, side, key), it in self._probes.items()}
        tried = {place: it for place, it in tried.items() if it.how in ("forbid", "insist")}
        self._tried = list(tried)
        possible = [at for at, it in tried.items() if usual.given(*at) or it.given(*at)]
        worths = {place: self._worth(*place) for place in possible}
        self.worths = tuple(self._crowned(it, worths) for it in worths.values())
        legal = {key for _, key in possible}
        self.impossible = tuple({self._name(*at): None for at in tried if at[1] not in legal})

    def _name(self, side: str, key: str) -> str:
        """An order's name, with its plugin's only if the side has two of that name."""
        short = key.partition(".")[2]
        alike = [it for owner, it in self._tried if (owner, it.partition(".")[2]) == (side, short)]
        return (key if len(alike) > 1 else short).replace("_", " ")

    def _worth(self, side: str, key: str) -> OrderWorth:
        without, forced = (self._probes.get((how, side, key)) for how in ("forbid", "insist"))
        usual, given = self._usual, self._usual.given(side, key)
        battles = len((without or usual).rows)
        cost = without.cost(self._z) if without else mean_change([(0, battles)], self._z)
        gain = -forced.cost(self._z) if forced else None
        rivals = list(self._rivals(side, key, without))
        verdict: OrderVerdict = "unsure"
        if gain and gain.low > 0 and gain.value >= MARGIN:
            verdict, shown = "overlooked", forced
        elif (shown := without) is None:
            verdict, shown = "untried", forced
        elif cost.low > 0 and cost.value >= shown.margin:
            score = usual.mean_score(side, self._z).value
            verdict = "compulsory" if cost.value >= COMPULSORY * score else "matters"
        elif cost.high < 0 and cost.value <= -MARGIN:
            verdict = "harmful"
        elif cost.high < shown.margin:
            staple = usual.per_turn(side, key, usual.notes) >= STAPLE
            verdict = "replaceable" if rivals and staple else "idle"
        assert shown is not None
        about = side, self._name(side, key), key, verdict, given, battles, gain, tuple(rivals)
        return OrderWorth(cost.value, cost.low, cost.high, *about, shown.command())

    def _rivals(self, side: str, key: str, without: Probe | None) -> Iterator[str]:
        """The other choices in a field, or the kinds that take up half of an order's work."""
        group, usual = self._groups[key], self._usual
        for name, other in self._groups.items():
            if group.field or other.field or not without:
                if group.field and other[:2] == group[:2] and name != key:
                    yield name
            elif other.kind.decision is group.kind.decision and name != key:
                seen = without.notes
                more = without.per_turn(side, name, seen) - usual.per_turn(side, name, seen)
                if more >= max(usual.per_turn(side, key, seen), STAPLE) / 2:
                    yield name

    def _crowned(self, it: OrderWorth, worths: Mapping[tuple[str, str], OrderWorth]) -> OrderWorth:
        """The same, called dominant if it is worth much and none of its rivals anything."""
        rivals = [worths[it.side, key] for key in it.rivals if (it.side, key) in worths]
        weak = all(
            rival.verdict not in ("matters", "compulsory", "overlooked") and rival.high < it.low
            for rival in rivals
        )
        verdict = "dominant" if rivals and weak and it.low >= DOMINANT else it.verdict
        return replace(it, verdict=verdict, rivals=tuple(rival.order for rival in rivals))

    def findings(self) -> Iterator[tuple[float, ReviewFinding]]:
        """Each with its weight. An order is idle or untried only if it is so for every side."""
        for key in dict.fromkeys(it.key for it in self.worths):
            sides = [it for it in self.worths if it.key == key]
            unused = all(it.verdict in ("idle", "untried") for it in sides)
            for it in sorted(sides, key=lambda it: (-abs(it.value), -it.given)):
                if it.verdict in ("dominant", "harmful", "overlooked") or unused:
                    who = " and ".join(each.side for each in sides)
                    weight, claim, evidence = self._told(it, who)
                    text = f"{claim}: {evidence}"
                    yield weight, ReviewFinding(it.verdict, claim, text, it.command)
                    break

    def _told(self, it: OrderWorth, sides: str) -> tuple[float, str, str]:
        """A finding's weight, its claim and its evidence."""
        name, gain = f"'{it.order}'", it.insisted
        gives = f"gives it in {share(it.given, 0)} of battles" if it.given else "never gives it"
        used = f"{it.side} {gives}"
        if it.verdict == "dominant":
            rivals = " or ".join(f"'{each}'" for each in it.rivals)
            return (
                0.4 + it.value / 2,
                f"The order {name} is dominant, and leaves no real choice",
                f"losing it costs {it.side} {in_points(it)}, and losing {rivals} costs nothing "
                "that shows.",
            )
        if it.verdict == "harmful":
            claim = f"The order {name} is worse than useless as the captain uses it"
            return 0.3 - it.value, claim, f"{used}, and does {in_points(-it)} better without it."
        forced = "Made to give it whenever it can, it"
        if gain and it.verdict == "overlooked":
            claim = f"The captain overlooks the order {name}, so these results understate it"
            return 0.3 + gain.value, claim, f"{used}. {forced} gains {in_points(gain)}."
        tried = f" {forced} gains nothing that shows: {in_points(gain)}." if gain else ""
        if gain and gain.high < 0:
            tried = f" {forced} loses {in_points(-gain)}."
        if it.verdict == "untried":
            claim = f"The order {name} lies idle because the captain never tries it"
            why = "So it is weak, or it needs a timing that the captain lacks."
            return 0.1, claim, f"{used}.{tried} {why}"
        claim = f"The order {name} is idle for {sides}"
        return 0.15 + it.given / 5, claim, f"{used}, and losing it costs {in_points(it)}.{tried}"
