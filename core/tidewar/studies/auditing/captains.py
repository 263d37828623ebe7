"""The audit of the captains: each side in turn, handed to the admiral."""

from collections.abc import Mapping
from typing import Any

from tidewar.engine.decisions.captains import ADMIRAL
from tidewar.scenario.reading.overrides import join_key
from tidewar.scenario.scenario import Scenario
from tidewar.studies.auditing import evidence
from tidewar.studies.auditing.results import Finding, Gain, Overruling
from tidewar.studies.jobs import Row
from tidewar.studies.session import Session
from tidewar.studies.stats.intervals import Z
from tidewar.studies.variants import Variant, play_together, stages

FIRST_LOOK = 30
MOST_NAMED = 5
"""How many of the decisions that the admiral overruled an audit names."""


class CaptainAudit:
    """Plays each side under the admiral, until its gain is surely in or out of the margin.

    `more` are further changes to the scenario for those battles, such as the effort.
    """

    def __init__(
        self, scenario: Scenario, seed: int, margin: float, more: Mapping[str, Any]
    ) -> None:
        self._sides, self._margin = list(scenario.sides), margin
        shared_by = 1 + len(self._sides)
        self._base = Variant(scenario, {}, seed, shared_by)
        self.handed = [
            Variant(
                scenario, {join_key("sides", side, "captain"): ADMIRAL, **more}, seed, shared_by
            )
            for side in self._sides
        ]
        self._z = evidence.allowing_for(len(self._sides))
        self._winners = evidence.Handovers()
        self._best: dict[str, list[Overruling]] = {side: [] for side in self._sides}

    def play(self, session: Session, battles: int) -> None:
        variants = [self._base, *self.handed]
        session.bar.set_description_str("Captains", refresh=False)
        session.bar.reset(len(variants) * battles)
        session.bar.miniters = 1  # It has learnt to wait for many quick battles.
        for until in stages(battles, FIRST_LOOK):
            for number, rows in play_together(session, variants, until):
                if all(row.error is None for row in rows):
                    self._winners[tuple(row.winner for row in rows)] += 1
                    for place, row in enumerate(rows[1:]):
                        self._note(place, number, rows[0], row)
            if not self._winners or all(map(self._is_settled, range(len(self._sides)))):
                break

    def gains(self) -> dict[str, Gain]:
        if not self._base.tally.battles:
            return {}
        return {side: self._gain(place, side) for place, side in enumerate(self._sides)}

    def overruled(self) -> tuple[Overruling, ...]:
        """The admiral's best overrulings: of the sides that the result rests on, or else of all."""
        flagged = [it for place, it in enumerate(self._sides) if self._finding(place) == "rests"]
        best = _best([it for side in flagged or self._sides for it in self._best[side]])
        return tuple(sorted(best, key=lambda it: -it.gain))

    def _note(self, place: int, battle: int, usual: Row, row: Row) -> None:
        """Keep a battle's best overruling, if it is among its side's best so far."""
        side = self._sides[place]
        rivals = {it.name for it in self._base.scenario.units if it.side != side}
        if ours := [it for it in row.overrulings if it["unit"] not in rivals]:
            best = max(ours, key=lambda it: it["gain"])
            found = Overruling(
                **{**best, "gain": best["gain"] / 2},  # Its scale runs from -1 to 1.
                side=side,
                battle=battle,
                turned=usual.winner != side == row.winner,
                winner=row.winner,
                turns=row.turns,
                command=self.handed[place].scenario.replay_command(self._base.seed, battle),
            )
            self._best[side] = _best([*self._best[side], found])

    def _finding(self, place: int) -> Finding:
        gain = self._winners.pairs(place).difference(self._sides[place], self._z)
        net, wide_net = (self._winners.net(self._sides, place, z) for z in (Z, self._z))
        return evidence.judge_captain(gain, net, wide_net, self._margin)

    def _is_settled(self, place: int) -> bool:
        finding, net = self._finding(place), self._winners.net(self._sides, place, self._z)
        return finding == "holds" or (finding == "rests" and net.low >= self._margin)

    def _gain(self, place: int, side: str) -> Gain:
        pairs, variant = self._winners.pairs(place), self.handed[place]
        gain = pairs.difference(side, self._z)
        return Gain(
            *(gain.value, gain.low, gain.high),
            captain=self._base.scenario.sides[side].captain,
            battles=pairs.total(),
            rates=evidence.rates(pairs, side),
            net=self._winners.net(self._sides, place, Z),
            finding=self._finding(place),
            command=variant.command(),
            study=variant.study(),
        )


def _best(found: list[Overruling]) -> list[Overruling]:
    """The top few. Those that changed the winner come first: a large estimate may be a fluke."""
    return sorted(found, key=lambda it: (not it.turned, -it.gain))[:MOST_NAMED]
