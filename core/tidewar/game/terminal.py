"""A game played at a prompt, in the notation of scripts."""

import sys
from collections.abc import Callable, Iterator
from contextlib import suppress
from itertools import groupby
from pathlib import Path
from textwrap import fill

from tidewar.base.errors import TidewarError
from tidewar.base.terminal import columns, one_line, printable
from tidewar.engine.decisions.views import View
from tidewar.engine.events.display import Boxes, Checklist, Gauge, SheetPart
from tidewar.engine.events.standard import BattleEnded, TurnBegan, place
from tidewar.game import delegation
from tidewar.game.hot_seat import HotSeat
from tidewar.game.request import Request
from tidewar.present.text.scenery import MOST_PIECES, effects, extent
from tidewar.present.text.terms import goal
from tidewar.records.format import Entry
from tidewar.scenario.scenario import Scenario

HELP = """\
Type an order as it is listed, or with figures of your own. Or:
  done, or Enter   give no more orders for this decision
  captain          let your captain take this decision
  hint             see what a captain would order
  choices          list every order on offer
  table, sheet     see where everything is, or this unit's record sheet
  undo             take back your last step
  reclaim          take back all that was lent to captains in a browser
  save [FILE]      name the file in which every order is saved
  quit             leave"""

_CLEAR_SCREEN_AND_SCROLLBACK = "\x1b[H\x1b[2J\x1b[3J"

_SHOWN_OF_A_KIND = 6


class Prompt:
    """Tells each side what it may know, and takes its orders."""

    def __init__(self, seat: HotSeat) -> None:
        self._seat, self._game, self._file = seat, seat.game, seat.file
        self._told = {side: self._start_of_turn(side) for side in (None, *self._game.sides)}
        """How many of each side's entries it has been told."""
        self._shown: Request | None = None

    def play(self) -> None:
        """Play to the end or until the player leaves."""
        _say(f"{self._game.scenario.name}. You command {', '.join(self._game.sides)}.\n{HELP}\n")
        try:
            with suppress(EOFError):
                while self._game.request:
                    self._converse(self._game.request)
            if result := self._game.result:
                self._tell()
                _say(f"\nWinner: {result.winner}" if result.winner else "\nNo winner")
        finally:
            self._seat.save()
            if self._file.trouble or self._file.path:
                _say(self._file.trouble or f"Saved as {self._file.path}")

    def _converse(self, request: Request) -> None:
        """Take one line and obey it."""
        notice = self._file.notice
        try:
            if side := self._seat.awaited:
                self._hand_over(side)
            elif self._seat.captain_is_next:
                self._tell()
                _say("\nThe captain has command. Press Enter to let it go on, or type reclaim.")
                self._obey(_ask("captain"), {"": self._seat.carry_on})
            else:
                self._take_order(request)
        except TidewarError as error:
            _say(getattr(error, "reason", str(error)))  # The rest of it gives the seed.
        if news := self._file.trouble or (self._file.notice != notice and self._file.notice):
            _say(news)

    def _hand_over(self, side: str) -> None:
        seat = self._seat
        if self._shown:
            _clear_screen()
        seat.viewer = self._shown = None
        for each in self._game.sides:
            self._told[each] = min(self._told[each], self._start_of_turn(each))
        _say(one_line(f"Pass the screen to {side}. Everyone else should look away."))
        if seat.taking_back:
            _say("You are asked to take back your last order. Type ready to do so, or no.")
        else:
            _say("Type ready when you have it.")  # A second Enter must not show anyone's secrets.
        self._obey(_ask(side), {"ready": seat.sit, "no": seat.let_stand})
        self._forget_undone()

    def _take_order(self, request: Request) -> None:
        game, seat = self._game, self._seat
        if request is not self._shown:
            if self._shown is None:
                self._table(request)
            self._tell()
            _say(f"\n{_title(request)}")
            _list(request, _SHOWN_OF_A_KIND)
            self._shown = request

        def done() -> None:
            seat.act(lambda: delegation.finish(game, seat.delegated))

        commands: dict[str, Callable[[], object]] = {
            "": done,
            "done": done,
            "captain": lambda: seat.act(game.delegate),
            "hint": lambda: _say(", ".join(map(str, game.hint())) or "done"),
            "choices": lambda: _list(request, None),
            "table": lambda: self._table(request),
            "sheet": lambda: _say("\n".join(columns(map(_sheet_line, request.sheet())))),
        }
        if not self._obey(line := _ask(request.unit), commands):
            seat.act(lambda: game.give(line))

    def _obey(self, line: str, commands: dict[str, Callable[[], object]]) -> bool:
        """Carry out one of these commands, or one that is always open. False if it is neither."""
        always: dict[str, Callable[[], object]] = {
            "undo": self._undo,
            "reclaim": lambda: self._seat.reclaim(lambda _: True),
            "help": lambda: _say(HELP),
        }
        word, _, rest = line.partition(" ")
        if word.lower() == "save":
            self._save(rest.strip().strip("'\""))
        elif command := (always | commands).get(line.lower()):
            command()
        else:
            return False
        return True

    def _undo(self) -> None:
        self._seat.undo()
        self._forget_undone()

    def _forget_undone(self) -> None:
        self._told = {side: min(n, len(self._entries(side))) for side, n in self._told.items()}

    def _save(self, name: str) -> None:
        if name:
            self._file.write_as(Path(name).expanduser(), self._game, self._seat.delegated)
        else:
            self._file.write(self._game, self._seat.delegated)
        if not self._file.trouble:
            _say(f"Saved as {self._file.path}")

    def _entries(self, side: str | None) -> list[Entry]:
        return self._game.log().known[side].entries

    def _start_of_turn(self, side: str | None) -> int:
        first = self._game.turn == self._game.scenario.first_turn
        return 0 if first else sum(entry.turn < self._game.turn for entry in self._entries(side))

    def _tell(self) -> None:
        """Narrate what is new to whoever has the screen."""
        side = self._seat.viewer
        entries = self._entries(side)
        for entry in entries[self._told[side] :]:
            if entry.event == TurnBegan.__name__:
                _say(f"\n{entry.text}")
            elif entry.text and entry.event != BattleEnded.__name__:
                _say(f"  {entry.rule:<7} {entry.text}")
        self._told[side] = len(entries)

    def _table(self, request: Request) -> None:
        _say("\n".join(columns(_positions(request.view))))
        for piece in request.view.sea.scenery[:MOST_PIECES]:
            _say(one_line(f"{piece.name}, {extent(piece)}: {effects(piece)}"))
        for condition in request.view.conditions.values():
            _say(one_line(condition.text))
        assert isinstance(self._game.scenario, Scenario)
        _say(fill(one_line(f"Goal: {goal(self._game.scenario, request.side)}"), 100))


def _ask(whom: str) -> str:
    """The next line typed. Asking to leave is the same as ending the input."""
    line = input(f"{one_line(whom)}> ").strip()
    if line.lower() in ("quit", "exit"):
        raise EOFError
    return line


def _clear_screen() -> None:
    """Leave nothing that scrolling or the up arrow could bring back."""
    if sys.stdout.isatty():
        print(_CLEAR_SCREEN_AND_SCROLLBACK, end="")
    if readline := sys.modules.get("readline"):
        readline.clear_history()


def _title(request: Request) -> str:
    me = request.view.find(request.unit)
    where = f" at {place(me.at)}, heading {me.heading:.0f}°, speed {me.speed:g}" if me else ""
    return one_line(f"Turn {request.turn}, {request.side}: {request.unit}{where}")


def _list(request: Request, most: int | None) -> None:
    """The choices by kind. Of a long list, some from all along it."""
    titles = {
        kind: request.rule(kind).title or kind.__name__ for kind in map(type, request.choices)
    }
    for title, group in groupby(request.choices, lambda order: titles[type(order)]):
        orders = [one_line(order) for order in group]
        some = orders[:: -(-len(orders) // most)] if most else orders
        more = f" (and {len(orders) - len(some)} more)" if len(some) < len(orders) else ""
        _say(fill(f"  {title}: {' | '.join(some)}{more}", 100, subsequent_indent="      "))


def _positions(view: View) -> Iterator[tuple[str, ...]]:
    yield "Unit", "Side", "Status", "Strength", "At", "Heading", "Speed"
    for it in (*view.units, *view.objects):
        motion = place(it.at), f"{it.heading:.0f}°", f"{round(it.speed, 1):g}"
        yield it.name, it.side or "-", it.status, f"{it.strength:.0%}", *motion


def _sheet_line(part: SheetPart) -> tuple[str, str]:
    if isinstance(part, Boxes):
        return part.label, f"{sum(part.rows) - part.crossed} of {sum(part.rows)} boxes"
    if isinstance(part, Gauge):
        return part.label, f"{part.value:g} of {part.maximum:g}"
    if isinstance(part, Checklist):
        return part.label, ", ".join(name if ok else f"{name} (lost)" for name, ok in part.items)
    return part.label, part.text


def _say(text: str) -> None:
    print(printable(text))
