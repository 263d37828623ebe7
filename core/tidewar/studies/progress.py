"""A progress bar on stderr."""

from __future__ import annotations

from time import monotonic
from typing import TYPE_CHECKING, Self

from tidewar.base.terminal import printable

if TYPE_CHECKING:
    from rich.progress import Progress

_REDRAW_SECONDS = 0.1


class Bar:
    """Counts battles. Change `total` and `label` at any time; None is an unknown total."""

    def __init__(self, total: int | None, *, shown: bool) -> None:
        self.total = total
        self.label = "Playing"
        self.done = 0
        self._drawn = 0.0
        self._display = _display() if shown else None

    def __enter__(self) -> Self:
        if self._display is not None:
            self._task = self._display.add_task(self.label, total=self.total)
            self._display.start()
        return self

    def __exit__(self, *_: object) -> None:
        if self._display is not None:
            self._display.stop()

    def advance(self) -> None:
        self.done += 1
        if self._display is not None and monotonic() - self._drawn > _REDRAW_SECONDS:
            self._drawn = monotonic()
            label = printable(self.label)
            self._display.update(
                self._task, completed=self.done, total=self.total, description=label, refresh=True
            )


def _display() -> Progress:
    from rich import progress
    from rich.console import Console

    # With no thread to redraw it and no hold on the streams, workers can be forked under it.
    return progress.Progress(
        progress.TextColumn("{task.description}", markup=False),
        progress.BarColumn(),
        progress.MofNCompleteColumn(),
        progress.TimeRemainingColumn(),
        console=Console(stderr=True),
        auto_refresh=False,
        transient=True,
        redirect_stdout=False,
        redirect_stderr=False,
    )
