"""Renders a study's report as a page."""

from contextlib import suppress
from itertools import groupby
from typing import Any

from tidewar.base.errors import BattleError, InputError
from tidewar.base.outputs import FilePath, check_outputs, replacing
from tidewar.base.spelling import quoted
from tidewar.present.pages import replay
from tidewar.present.pages.page import render
from tidewar.present.reports import charts
from tidewar.present.reports.blocks import Block, Chart, Heading, Replay
from tidewar.present.reports.report import report_of
from tidewar.records.log import EventLog
from tidewar.studies.results import StudyResult

MOST_UNITS_WATCHED = 400


def write_report(result: StudyResult, path: FilePath) -> None:
    """Write the page for the result of `simulate`, or of any other study."""
    if not isinstance(result, StudyResult):
        raise InputError(f"expected the result of a study, not {quoted(result)}")
    check_outputs([path])
    report = report_of(result, "page")
    page = render(
        "report.html",
        (*replay.STYLES, "report.css"),
        replay.SCRIPTS if any(isinstance(it, Replay) for it in report.blocks) else (),
        report=report,
        runs=groupby(report.blocks, _card_width),
        pictures=charts.draw([it.plot for it in report.blocks if isinstance(it, Chart)]),
        recorded=_recorded,
    )
    with replacing(path) as file:
        file.write(page)


def _card_width(block: Block) -> str | None:
    """Neighbouring cards of one width are laid out together. Headings and replays are no cards."""
    return None if isinstance(block, Heading | Replay) else block.width


def _recorded(block: Replay) -> dict[str, Any] | str:
    """Play a battle again. Returns the data for the page's player, or why it cannot be shown."""
    study, battle = block.study, block.battle
    if study.scenario is None:
        return (
            "It cannot be shown, because the study's rules are not installed or have changed. "
            "A plugin that is not installed needs --plugin PATH."
        )
    if len(study.units) > MOST_UNITS_WATCHED:
        return f"It has over {MOST_UNITS_WATCHED} units. Add --html to its command, below."
    log = EventLog(study.scenario, study.seed, battle.battle)
    with suppress(BattleError):
        log.play()
    result = log.result
    if result is None or (result.winner, result.turns) != (battle.winner, battle.turns):
        return "It cannot be shown, because it went differently when it was played again."
    data = replay.battle_data(log.head, log.entries, log.foot)
    return data | {"command": battle.command, "start": block.start and block.start._asdict()}
