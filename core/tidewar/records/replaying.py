"""Plays a record's decisions again under today's rules, and finds how far it still holds."""

import os
import warnings
from collections.abc import Iterable, Sequence
from contextlib import closing, suppress
from dataclasses import replace
from pathlib import Path

from pydantic import ValidationError

from tidewar.base.arguments import whole_number
from tidewar.base.errors import BattleError, InputError, Problem, ScenarioError
from tidewar.base.outputs import FilePath, opening_text
from tidewar.base.settings import adapter
from tidewar.engine.events.standard import Decided, Overruled, TurnBegan
from tidewar.engine.history.history import History, Logged
from tidewar.engine.history.playback import Playback
from tidewar.records.answers import AnswerReader, history_of, reseeds, written
from tidewar.records.comparing import difference_in_play
from tidewar.records.files import read_lines
from tidewar.records.format import Entry, Foot, Head, Leg, Plugin
from tidewar.records.in_force import as_played, as_recorded, document_of
from tidewar.records.log import EventLog
from tidewar.records.positions import Resumed
from tidewar.rulebook.discovery import PluginSource
from tidewar.scenario.loading import load_scenario
from tidewar.scenario.scenario import Scenario


class ResumeWarning(UserWarning):
    """A game may not go on as it was left: it plays otherwise, is cut off, or has new rules."""


class Replay:
    """`again` is the record as it plays today, and `obstacle` an order that could not be read.

    `history` and `battle` are as that play left them. Captains `rehearse` if play is to go on.
    """

    def __init__(
        self,
        source: str,
        head: Head,
        entries: Sequence[Entry],
        foot: Foot,
        plugins: Iterable[PluginSource] = (),
        rehearse: bool = False,
    ) -> None:
        self.source, self.head, self.entries, self.foot = source, head, entries, foot
        self.scenario = _scenario(source, head, plugins)
        self.again = log = EventLog(self.scenario, head.seed, head.battle)
        self.obstacle = ""
        past = history_of(self.scenario, head.seed, head.battle, self._journal(), head.reseeds)
        last_turn = 0 if self.obstacle else max(self.turns, default=0) + (foot.result is not None)
        playback = Playback(past, log.observe, rehearse=rehearse, last_turn=last_turn)
        self.history, self.battle = playback.history, playback.battle
        with closing(playback), suppress(BattleError), log.noting_failure():
            playback.run(log.observe)
            log.pause(self.battle)

    @classmethod
    def of_file(
        cls, path: FilePath, plugins: Iterable[PluginSource] = (), rehearse: bool = False
    ) -> "Replay":
        return cls(os.fspath(path), *read_lines(path), plugins, rehearse)

    @property
    def turns(self) -> list[int]:
        """The turns that the record begins."""
        return [entry.turn for entry in self.entries if entry.event == TurnBegan.__name__]

    def mismatch(self) -> tuple[int, str] | None:
        """The last turn whose start is as recorded, and what differs after it, if anything does."""
        found = difference_in_play(self.entries, self.foot, self.again.entries)
        return found and (found[0], self.obstacle or found[1])

    def changed_plugins(self) -> list[str]:
        """A line for each plugin that is not the one that the record was played with."""
        then, now = self.head.plugins, self.again.head.plugins
        return [
            f"plugin {name} was {_edition(then.get(name))} and is now {_edition(now.get(name))}"
            for name in then | now
            if then.get(name) != now.get(name)
        ]

    def resume_from(self, turn: int | None, notices: Iterable[str] = ()) -> int | None:
        """The turn at whose start play can go on, given the one asked for. None is the end.

        One warning says so if that is an earlier one, and gives the `notices`.
        """
        turns, mismatch, said = self.turns, self.mismatch(), list(notices)
        if turn is not None and whole_number("turn", turn) not in turns:
            held = f"turns {turns[0]} to {turns[-1]}" if turns else "no turns"
            raise InputError(f"{self.source} has no turn {turn}. It holds {held}.")
        if mismatch and (turn is None or turn > mismatch[0]):
            last, why = mismatch
            differs = f"{self.source} no longer plays as recorded: {why}."
            if turn is not None and turn > turns[0]:
                raise InputError(f"{differs} Choose turn {max(last, turns[0])} or an earlier one.")
            turn = last
            said.append(f"{differs} Play goes on from {f'turn {last}' if last else 'the start'}.")
        if said:
            warnings.warn(" ".join(said), ResumeWarning, stacklevel=3)
        return turn

    def until(self, turn: int | None) -> History:
        """The history of all that was decided before a turn, or at all."""
        history = self.history
        if turn is None:
            return history.until(None, history.fresh_seed)
        return history.until(history.length_at(turn))

    def _journal(self) -> list[Logged]:
        """The record's answers, as far as they can be read. In set-up, captains answer anew."""
        reader, journal, overruled = AnswerReader(self.scenario), [], None
        try:
            for entry in self.entries:
                if entry.event == Overruled.__name__:
                    overruled = adapter(Overruled).validate_python(entry.data)
                elif entry.answer and entry.turn:
                    answer = reader.read(entry.answer)._replace(overruled=overruled)
                    journal.append(Logged(answer, entry.turn))
                    overruled = None
                elif entry.event == Decided.__name__ and entry.turn:
                    raise InputError("it keeps its orders only in notation, which rounds them")
        except (InputError, ValidationError) as error:
            self.obstacle = str(error).partition("\n")[0]
        return journal


def names_a_record(source: FilePath) -> bool:
    """Whether what was given for a scenario is a record, by its suffix or how it begins."""
    path = Path(source)
    if path.suffix.lower() in (".jsonl", ".toml") or not os.path.isfile(path):
        return path.suffix.lower() == ".jsonl"
    return opening_text(path, 1000).startswith("{")


def scenario_at(
    path: FilePath, turn: int | None = None, plugins: Iterable[PluginSource] = ()
) -> Scenario:
    """A scenario whose battles go on, on fresh dice, from the start of a turn of a record.

    By default that is the record's last turn.
    """
    replay = Replay.of_file(path, plugins)
    head, turns = replay.head, replay.turns or [0]
    turn = replay.resume_from(turn)
    turn = turns[-1] if turn is None else max(turn, turns[0])
    history = replay.until(turn)
    leg = Leg(
        **as_recorded(replay.scenario),
        seed=head.seed,
        battle=head.battle,
        answers=tuple(written(it.answer, replay.scenario) for it in history.journal),
        reseeds=reseeds(history),
        played=turns.index(turn),
        until=turn,
    )
    fresh = replace(replay.scenario, name=f"{head.title}, from turn {turn}")
    resumed = Resumed.after(fresh, (*head.legs, leg))
    assert resumed.position is not None  # State that cannot be copied is reported here, once.
    return resumed


def _edition(plugin: Plugin | None) -> str:
    if plugin is None:
        return "not in play"
    return f"{plugin.version} (code {plugin.fingerprint or 'unknown'})".lstrip()


def _scenario(source: str, head: Head, plugins: Iterable[PluginSource]) -> Scenario:
    if "include" in head.scenario:
        raise ScenarioError(source, [Problem("include", "a record cannot name other files")])
    try:
        scenario = as_played(load_scenario(document_of(head), plugins=plugins), head)
    except ScenarioError as error:
        raise ScenarioError(source, error.problems) from None
    origin = replace(scenario.origin, source=source, files=(Path(source),))
    scenario = replace(scenario, name=head.title, origin=origin)
    return Resumed.after(scenario, head.legs)
