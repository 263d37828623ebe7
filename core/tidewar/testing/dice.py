"""Dice that show what a test says they show."""

from collections import deque
from collections.abc import Iterable

from tidewar.engine.dice import Dice


class ScriptedDice(Dice):
    """Shows the given faces in order, and fails on a roll too many or a face too high."""

    def __init__(self, faces: Iterable[int]) -> None:
        self._left = deque(faces)
        self._shown: list[str] = []
        self.stream = ""
        """The stream that these dice last stood in for."""

    def d(self, faces: int) -> int:
        if not self._left:
            raise AssertionError(
                f"{self.stream} rolled a d{faces}, but no dice are left. {self._so_far()}"
            )
        face = self._left.popleft()
        if not 1 <= face <= faces:
            raise AssertionError(f"a d{faces} cannot show {face}. {self._so_far()}")
        self._shown.append(f"d{faces}={face}")
        return face

    def finish(self) -> None:
        """Fail if any dice were not rolled."""
        if self._left:
            raise AssertionError(f"dice were left over: {list(self._left)}. {self._so_far()}")

    def _so_far(self) -> str:
        return f"Rolled so far: {', '.join(self._shown) or 'none'}."
