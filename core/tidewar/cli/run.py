"""`tidewar run`."""

from pathlib import Path
from typing import Annotated

from typer import Option

import tidewar
from tidewar.base.errors import BattleError
from tidewar.base.outputs import check_outputs
from tidewar.cli.common import (
    AsJson,
    Overrides,
    Plugins,
    ScenarioName,
    Seed,
    Turn,
    load,
    note,
    show,
    show_json,
)

ReplayPage = Annotated[
    Path | None, Option("--html", metavar="FILE", help="Write a page that replays the battle.")
]


def run(
    scenario: ScenarioName,
    battle: Annotated[int, Option(metavar="I", help="Which battle of the seed, from 0.")] = 0,
    turn: Turn = None,
    seed: Seed = None,
    overrides: Overrides = None,
    plugins: Plugins = None,
    log: Annotated[
        Path | None, Option(metavar="FILE", help="Write the battle's record, as JSON Lines.")
    ] = None,
    html: ReplayPage = None,
    as_json: AsJson = False,
) -> None:
    """Play one battle, and narrate it."""
    from tidewar.records.log import EventLog

    loaded = load(scenario, overrides, plugins, turn)
    check_outputs([html], [*loaded.origin.files, *(plugins or ())], log=log)
    if as_json and not (log or html):
        show_json(tidewar.run(loaded, seed, battle).to_json())
        return
    played = EventLog(loaded, seed, battle)

    def so_far() -> tidewar.Record:
        return tidewar.Record(played.head, played.entries, played.foot)

    # Files come first, so that a closed pipe cannot lose them. Ctrl-C leaves old ones alone.
    try:
        try:
            played.play()
        except BattleError:
            save(so_far(), log, html)
            raise
        save(so_far(), log, html)
    finally:
        if not as_json:
            show(so_far().narration())
        elif played.result:
            show_json(played.result.to_json())


def save(record: "tidewar.Record", log: Path | None, html: Path | None) -> None:
    """Write the files that were asked for, and say where they are."""
    if log:
        record.save(log)
        note(f"Wrote the record to {log}")
    if html:
        record.save_page(html)
        note(f"Wrote the replay page to {html}")
