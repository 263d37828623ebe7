"""`tidewar report`."""

from pathlib import Path
from typing import Annotated

from typer import Argument

import tidewar
from tidewar.cli.common import AsJson, Plugins
from tidewar.cli.studies.common import Csv, Html, deliver


def report(
    study: Annotated[Path, Argument(metavar="F.db", help="A file from sim --out.")],
    csv: Csv = None,
    html: Html = None,
    plugins: Plugins = None,
    as_json: AsJson = False,
) -> None:
    """Show a stored study."""
    from tidewar.base.outputs import check_outputs

    check_outputs([csv, html], [study, *(plugins or ())])
    deliver(tidewar.load_study(study, csv=csv, plugins=plugins or ()), as_json, html)
