"""`tidewar replay`."""

from pathlib import Path
from typing import Annotated

from typer import Argument, Option

import tidewar
from tidewar.base.errors import InputError
from tidewar.base.outputs import check_outputs
from tidewar.cli.common import Plugins, note, show
from tidewar.cli.run import ReplayPage, save


def replay(
    file: Annotated[Path, Argument(metavar="FILE", help="A record from `tidewar run --log`.")],
    html: ReplayPage = None,
    verify: Annotated[
        bool, Option("--verify", help="Play it again, and stop at the first difference.")
    ] = False,
    plugins: Plugins = None,
) -> None:
    """Show a recorded battle, or verify it."""
    if plugins and not verify:
        raise InputError("--plugin is only for --verify. A record is shown without its plugins.")
    check_outputs([html], [file, *(plugins or ())])
    record = tidewar.load_record(file)
    save(record, None, html)
    if not verify:
        show(record.narration())
        return
    for change in record.verify(plugins or ()):
        note(f"note: {change}")
    extent = "" if record.complete else " as far as it goes. The record is incomplete"
    show(f"Verified: played again, the battle matches {file}{extent}.")
