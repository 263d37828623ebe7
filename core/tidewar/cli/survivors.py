"""`tidewar survivors`."""

from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from tidewar.cli.common import AsJson, Plugins, show, show_json


def survivors(
    file: Annotated[Path, Argument(metavar="FILE", help="A record or a saved game, F.jsonl.")],
    side: Annotated[str, Option("--side", metavar="NAME", help="Whose units to write.")],
    plugins: Plugins = None,
    as_json: AsJson = False,
) -> None:
    """Write a side as a battle left it, for the next one."""
    from tidewar.present import record

    left = record.survivors(file, side, plugins or ())
    if as_json:
        show_json(left.document)
    else:
        show(left.toml().rstrip())
