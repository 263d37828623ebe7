"""A game played at a prompt, in the notation of scripts."""

from collections.abc import Callable, Iterator
from contextlib import suppress
from itertools import groupby
from pathlib import Path
from textwrap import fill

from tidewar.base.errors import InputError, TidewarError
from tidewar.base.outputs import unused_path
from tidewar.base.terminal import columns, one_line, printable
from tidewar.engine.decisions.views import View
from tidewar.engine.events.display import Boxes, Checklist, Gauge, SheetPart
from tidewar.engine.events.standard import BattleEnded, TurnBegan, place
from tidewar.game.game import Game
from tidewar.game.request import Request
from tidewar.present.text.scenery import MOST_PIECES, effects, extent
from tidewar.records.format import Entry

HELP = """\
Type an order as it is listed, or with figures of your own. Or:
  done, or Enter   give no more orders for this decision
  captain          let your captain take this decision
  hint             see what a captain would order
  choices          list every order on offer
  table, sheet     see where everything is, or this unit's record sheet
  undo             take back your last step
  save [FILE]      save the game
  quit             save, and leave"""

_SHOWN_OF_A_KIND = 6


class Prompt:
    """Tells each side what it may know, and takes its orders."""

    def __init__(self, game: Game) -> None:
        self._game = game
        self._told = {side: self._start_of_turn(side) for side in game.sides}
        """How many of each side's entries it has been told."""
        self._file: Path | None = None
        self._unsaved = False

    def play(self) -> None:
        """Play to the end or until the player leaves. Nothing that was ordered is lost."""
        _say(f"{self._game.scenario.name}. You command {', '.join(self._game.sides)}.\n{HELP}\n")
        try:
            self._table(self._game.request)
            with suppress(EOFError):
                self._take_orders()
            if result := self._game.result:
                self._tell(max(self._told, key=self._told.__getitem__))
                _say(f"\nWinner: {result.winner}" if result.winner else "\nNo winner")
        finally:
            if self._unsaved:
                self._save("")

    def _take_orders(self) -> None:
        shown = None
        while request := self._game.request:
            if request is not shown:
                self._tell(request.side)
                _say(f"\n{_title(request)}")
                _list(request, _SHOWN_OF_A_KIND)
                shown = request
            line = input(f"{one_line(request.unit)}> ").strip()
            if line.lower() in ("quit", "exit"):
                return
            try:
                self._obey(request, line)
            except TidewarError as error:
                _say(str(error))
            self._unsaved |= self._game.request is not request

    def _obey(self, request: Request, line: str) -> None:
        game = self._game
        commands: dict[str, Callable[[], object]] = {
            "": game.done,
            "done": game.done,
            "captain": game.delegate,
            "undo": game.undo,
            "hint": lambda: _say(", ".join(map(str, game.hint())) or "done"),
            "choices": lambda: _list(request, None),
            "table": lambda: self._table(request),
            "sheet": lambda: _say("\n".join(columns(map(_sheet_line, request.sheet())))),
            "help": lambda: _say(HELP),
        }
        word, _, rest = line.partition(" ")
        if word.lower() == "save":
            self._save(rest.strip().strip("'\""))
        else:
            commands.get(line.lower(), lambda: game.give(line))()

    def _save(self, name: str) -> None:
        file = Path(name).expanduser() if name else self._file
        if file is None:
            file = unused_path(Path(), self._game.scenario.name, ".jsonl")
        elif file != self._file and file.exists():
            raise InputError(f"{file} exists already. Choose another name")
        self._game.save(file)
        self._file, self._unsaved = file, False
        _say(f"Saved as {file}")

    def _entries(self, side: str) -> list[Entry]:
        return self._game.log(self._game.sides).known[side].entries

    def _start_of_turn(self, side: str) -> int:
        first = self._game.turn == self._game.scenario.first_turn
        return 0 if first else sum(entry.turn < self._game.turn for entry in self._entries(side))

    def _tell(self, side: str) -> None:
        entries = self._entries(side)
        for entry in entries[self._told[side] :]:
            if entry.event == TurnBegan.__name__:
                _say(f"\n{entry.text}")
            elif entry.text and entry.event != BattleEnded.__name__:
                _say(f"  {entry.rule:<7} {entry.text}")
        self._told[side] = len(entries)

    def _table(self, request: Request | None) -> None:
        if request:
            _say("\n".join(columns(_positions(request.view))))
            for piece in request.view.sea.scenery[:MOST_PIECES]:
                _say(one_line(f"{piece.name}, {extent(piece)}: {effects(piece)}"))
            for condition in request.view.conditions.values():
                _say(one_line(condition.text))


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
