"""`tidewar edit`."""

from pathlib import Path
from typing import Annotated

from typer import Argument

from tidewar.cli.common import Plugins, note
from tidewar.cli.play import NoBrowser, Port, announce


def edit(
    scenario: Annotated[
        str | None,
        Argument(
            metavar="SCENARIO",
            help="A file in this folder, or a bundled scenario to copy. Without one, choose there.",
        ),
    ] = None,
    plugins: Plugins = None,
    port: Port = 0,
    no_browser: NoBrowser = False,
) -> None:
    """Build a scenario in a browser, and watch the odds move."""
    from urllib.parse import urlencode

    from tidewar.scenario.origin import given_plugins
    from tidewar.scenario.reading.files import locate
    from tidewar.server.lobby import Lobby
    from tidewar.server.serving import Server

    given_plugins(plugins or ())
    path = None if scenario is None else locate(scenario)
    server = Server(Lobby(Path.cwd(), plugins or ()), port)
    address, name = server.address.replace("/?", "/workshop?"), "a file in this folder"
    if path:
        name = server.workshop.admit(path)
        address += f"&{urlencode({'file': name}, errors='replace')}"
    note(f"Edit at this address. Every change is saved in {name}, so Ctrl-C loses nothing.")
    announce(address, not no_browser)
    server.run()
