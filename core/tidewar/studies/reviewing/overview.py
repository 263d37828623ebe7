"""How the game goes as written: who is favoured, how it ends, its pace, and who gets hit."""

from collections import Counter
from collections.abc import Iterator, Sequence
from math import sqrt
from statistics import fmean

from tidewar.engine.referee import AT_LIMIT, LAST_SIDE, NO_SIDE
from tidewar.studies.reviewing.orders import in_points
from tidewar.studies.reviewing.probes import MARGIN, Probe, Watched
from tidewar.studies.reviewing.results import Pace, ReviewFinding
from tidewar.studies.reviewing.watching import REMATCH_TURNS
from tidewar.studies.stats.intervals import Estimate, share, wilson
from tidewar.studies.stats.summaries import Notable

Found = Iterator[tuple[float, ReviewFinding]]
"""Findings, each with a weight from about 0 to 1 that says how much it matters."""

CHECKS = 12
"""About how many tests are made here, besides one for each weapon."""
UNFINISHED = 0.15
"""The share of battles that may time out, stall, leave nobody, or be a last side's by accident."""
MISHAPS = 0.05
"""The share of battles that an objective may hand to a side by accident."""
EMPTY_TURNS = 4
SETTLED = 0.8
FRIENDLY_FIRE = 0.2


def _in_percent(rate: Estimate) -> str:
    return f"{share(rate.value, 0)} ({share(rate.low, 0)} to {share(rate.high, 0)})"


class Overview:
    """Judges the battles as written. A rate is a finding if all its interval is past the limit."""

    def __init__(self, usual: Watched, probes: Sequence[Probe], z: float, rematched: int) -> None:
        self._usual, self._scenario, self._z = usual, usual.base, z
        self._probes, self._notes, self._rows = probes, usual.notes, usual.rows
        position = self._scenario.position
        self._first_turn = position.turn + 1 if position else self._scenario.first_turn
        self._rematched = [it for it in self._notes if it < rematched]
        self.scores = {side: usual.mean_score(side, z) for side in self._scenario.sides}
        waits = [it.first_blow - 1 for it in self._notes.values() if it.first_blow]
        self.pace = Pace(fmean(waits) if waits else None, dict(self._settled()))
        hits = sum((it.hits for it in self._notes.values()), Counter[tuple[str, str]]())
        self.hits = {
            weapon: {it: hits[weapon, it] / len(self._notes) for it in ("foe", "friend", "neutral")}
            for weapon, _ in sorted(hits)
        }

    def findings(self) -> Found:
        for check in (self._favour, self._unfinished, self._accidents, self._pace, self._harm):
            yield from check()
        for probe in self._probes:
            if probe.how == "remove" and (cost := probe.cost(self._z)).high < probe.margin:
                claim = (
                    f"{probe.side} does as well without {probe.subject}, which seldom or never "
                    "hits anything"
                )
                text = f"{claim}: leaving it out costs {in_points(cost)}."
                yield 0.3, ReviewFinding("bystander", claim, text, probe.command())

    def _rate(self, battles: Sequence[int]) -> Estimate:
        return wilson(len(battles), len(self._rows), self._z)

    def _shown_by(self, kind: str, claim: str, evidence: str, battle: int) -> ReviewFinding:
        row, command = self._rows[battle], self._scenario.replay_command(self._usual.seed, battle)
        shown = Notable(battle, False, row.winner, row.turns, command)
        return ReviewFinding(kind, claim, f"{claim}: {evidence}.", command, shown)

    def _favour(self) -> Found:
        side, score = max(self.scores.items(), key=lambda pair: pair[1].value)
        if score.low <= (even := 1 / len(self.scores)) + MARGIN:
            return
        claim = f"The game favours {side}, which scores {_in_percent(score)}"
        text = f"{claim}."
        words = ["--seed", str(self._usual.seed), "-n", str(self._usual.tally.battles)]
        for swap in (it for it in self._probes if it.how == "swap" and it.rows):
            lost, there = swap.cost(self._z), swap.mean_score(side, self._z)
            cause = "its fleet or its task, and not its position"
            if lost.low > 0:
                fleet = there.low + score.low > 2 * (even + MARGIN)
                cause = "both its fleet and its position" if fleet else "its position"
            elif there.low <= even:
                cause = "not clear without more battles"
            text += f" From the other deployment it scores {_in_percent(there)}, so the cause is "
            text += f"{cause}."
            words = [*words[:-1], str(2 * swap.tally.battles), "--swap-sides"]
        flaw = ReviewFinding("favoured", claim, text, self._scenario.command("sim", *words))
        yield 0.3 + 1.2 * (score.value - even), flaw

    def _unfinished(self) -> Found:
        """A game on points is meant to reach its limit, unless an objective should end it first."""
        rows, named = self._rows, {it for each in self._scenario.objectives for it in each.endings}
        for kind, ending, words in [
            ("time_out", AT_LIMIT["turn_limit"], "run out of turns and never reach an end"),
            ("stalemate", AT_LIMIT["stalemate"], "stall in a stalemate and never reach an end"),
            ("no_survivor", NO_SIDE, "leave no side standing"),
        ]:
            ended = [it for it in rows if rows[it].ending == ending]
            if ending == AT_LIMIT["turn_limit"] and not named:
                ended = [it for it in ended if rows[it].winner is None]
            if (rate := self._rate(ended)).low > UNFINISHED:
                told = f"Too many battles {words}", f"{_in_percent(rate)} end as '{ending}'"
                yield 0.3 + 0.8 * rate.value, self._shown_by(kind, *told, ended[0])
        fought = [it for it in rows if rows[it].ending in (LAST_SIDE, NO_SIDE)]
        if named and (rate := self._rate(fought)).low > 0.5:
            told = "The objective seldom decides", f"{_in_percent(rate)} of battles are fought out"
            yield 0.2 + rate.value / 2, self._shown_by("objective", *told, fought[0])

    def _accidents(self) -> Found:
        for ending in dict.fromkeys(it.ending for it in self._rows.values()):
            ended = (it for it, row in self._rows.items() if row.ending == ending)
            flukes = [it for it in ended if self._notes[it].accident]
            limit = UNFINISHED if ending == LAST_SIDE else MISHAPS
            if ending not in AT_LIMIT.values() and (rate := self._rate(flukes)).low > limit:
                claim = f"Battles often end by accident, as '{ending}'"
                evidence = f"{_in_percent(rate)} end so with no final blow from the winner"
                yield 0.45 + rate.value, self._shown_by("accident", claim, evidence, flukes[0])

    def _settled(self) -> Iterator[tuple[int, Estimate]]:
        """A battle that is over is settled. If the rules cannot be copied, nothing is known."""
        notes = {it: self._notes[it] for it in self._rematched}
        for turn in REMATCH_TURNS:
            going = [it for it in notes if notes[it].turns > turn]
            if any(turn not in notes[it].rematches for it in going) or not notes:
                return
            upsets = sum(notes[it].rematches[turn] != self._rows[it].winner for it in going)
            yield turn, wilson(len(notes) - upsets, len(notes), self._z)
            if not going:
                return

    def _pace(self) -> Found:
        notes, total = self._notes, len(self._rows)
        length = fmean(it.turns for it in notes.values())
        waits = {it: (notes[it].first_blow or 1) - 1 for it in notes}
        slow = [it for it in notes if waits[it] >= max(EMPTY_TURNS, notes[it].turns / 2)]
        if (rate := self._rate(slow)).low > 0.5:
            evidence = (
                f"{self.pace.empty_turns:.1f} of its {length:.1f} turns pass before the first "
                f"blow. In {_in_percent(rate)} of battles it is half or more"
            )
            yield 0.35, self._shown_by("slow_start", "The game is slow to start", evidence, slow[0])
        winners, start = Counter(it.winner for it in self._rows.values()), self._first_turn
        at_start = sum((count / total) ** 2 for count in winners.values())
        for turn, same in self.pace.settled.items():
            if turn <= max(1, length / 3) and same.low > max(SETTLED, (1 + at_start) / 2):
                claim = (
                    f"The result is settled by the end of turn {start + turn - 1}, "
                    f"in a game of {length:.1f} turns"
                )
                evidence = (
                    f"on fresh dice from there it stays the same in {_in_percent(same)} of "
                    f"battles, against {share(at_start, 0)} from the start"
                )
                yield 0.85, self._shown_by("settled_early", claim, evidence, self._rematched[0])
                break

    def _harm(self) -> Found:
        for weapon, mean in self.hits.items():
            excess = {
                number: (1 - FRIENDLY_FIRE) * it.hits[weapon, "friend"]
                - FRIENDLY_FIRE * it.hits[weapon, "foe"]
                for number, it in self._notes.items()
            }
            if sum(excess.values()) > self._z * sqrt(sum(it * it for it in excess.values())):
                friend, neutral, foe = (
                    mean[it] / sum(mean.values()) for it in ("friend", "neutral", "foe")
                )
                others = f", {share(neutral, 0)} on units of no side" if neutral else ""
                claim = f"The weapon '{weapon}' often harms its own side"
                evidence = (
                    f"{share(friend, 0)} of its hits land on friends{others} and "
                    f"{share(foe, 0)} on foes"
                )
                worst = max(excess, key=excess.__getitem__)
                yield 0.25 + friend / 2, self._shown_by("friendly_fire", claim, evidence, worst)
