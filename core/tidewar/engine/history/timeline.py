"""A game as data: how it began and every answer since. Any moment can be played again from it."""

from collections.abc import Iterable
from contextlib import suppress

from tidewar.base.errors import ForkError
from tidewar.engine.battle import Battle
from tidewar.engine.decisions.answers import JournalItem
from tidewar.engine.events.bus import Observer
from tidewar.engine.history.runner import Runner
from tidewar.engine.setup import Setup


class Timeline:
    """The `journal` only grows. Going back makes another timeline."""

    def __init__(
        self, scenario: Setup, seed: int, number: int, journal: Iterable[JournalItem] = ()
    ) -> None:
        self.scenario, self.seed, self.number = scenario, seed, number
        self.journal = list(journal)
        self._checkpoints: dict[int, Battle] = {}
        """The battle as some turns began, by how much of the journal it had had."""

    def until(self, length: int, *then: JournalItem) -> "Timeline":
        """The first entries of this timeline, and then some others."""
        made = Timeline(self.scenario, self.seed, self.number, [*self.journal[:length], *then])
        made._checkpoints = {at: kept for at, kept in self._checkpoints.items() if at <= length}
        return made

    def run(
        self, observer: Observer | None = None, *, rehearse: bool = True, to_search: bool = False
    ) -> Runner:
        """A new runner that waits at the end of the journal, played from the last checkpoint.

        With `to_search`, a captain can search there even if none of the scenario's own does.
        """
        start = max(self._checkpoints, default=0)
        begun = self._checkpoints.get(start)
        battle = (
            begun.fork(observer=observer)
            if begun
            else Battle(self.scenario, self.seed, self.number, observer=observer)
        )
        battle._commanders.logs |= to_search
        keep = self._keep if rehearse and self.journal else None
        runner = Runner(battle, self.journal, start, rehearse=rehearse, before_turn=keep)
        runner.run()
        return runner

    def follow(self, runner: Runner) -> None:
        """Keep a checkpoint of each turn that a runner plays, once it is clear that they are used.

        They cost a fork each, so a game that never looks back makes none.
        """
        if runner.before_turn is None and self.journal:
            self.run().close()
            runner.before_turn = self._keep

    def _keep(self, runner: Runner) -> None:
        # A plugin whose state cannot be copied can still be played again from the start.
        if runner.position not in self._checkpoints:
            with suppress(ForkError):
                self._checkpoints[runner.position] = runner.battle._snapshot()
