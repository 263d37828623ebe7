"""The report page: a study's answer, its charts, and a battle to watch."""

from collections.abc import Iterable
from contextlib import suppress
from typing import Any

from tidewar.base.errors import BattleError, InputError
from tidewar.base.outputs import FilePath, check_outputs, replacing
from tidewar.base.spelling import quoted
from tidewar.present.text import audits, prices, tables
from tidewar.present.text.figures import amount
from tidewar.present.text.sentences import Answer, answer, caveats
from tidewar.present.text.summary import failures, options, studies_in
from tidewar.records.recorder import Recorder
from tidewar.studies.auditing.results import Audit
from tidewar.studies.pricing.results import Pricing
from tidewar.studies.results import Study
from tidewar.studies.stats.intervals import share

MOST_UNITS_WATCHED = 400


def write_report(result: Answer, path: FilePath) -> None:
    """Write the page for the result of `simulate`, or of any other study."""
    if not isinstance(result, Answer):
        raise InputError(f"expected the result of a study, not {quoted(result)}")
    check_outputs([path])
    page = _page(result)
    with replacing(path) as file:
        file.write(page)


def _page(result: Answer) -> str:
    from tidewar.present.pages import cards, charts, findings, page as pages, replay

    sides = dict.fromkeys(side for study in studies_in(result) for side in study.sides)
    colours = pages.side_colours(list(sides))
    found = findings.findings(result, colours)
    studies = found.detailed
    main = next(reversed(list(studies.values())), None)
    battle, excuse = _typical_battle(main) if main else (None, "")
    details = [cards.endings(studies), cards.lengths(studies)] if studies else []
    people = tables.people(studies)
    return pages.render(
        "report.html",
        (*replay.STYLES, "report.css"),
        replay.SCRIPTS if battle else (),
        result=result,
        answer=answer(result),
        caveats=filter(None, [*_caveats(result), options(result)]),
        failures=failures(result) if result.failed else "",
        found=found,
        details=details,
        pictures=charts.draw([card.chart for card in (*found.cards, *details) if card.chart]),
        people=[cards.Card("The people", " ".join(tables.deaths(studies)), table=people)]
        if people
        else [],
        units=tables.groups(studies),
        colours={None: pages.NEUTRAL_COLOUR, **colours},
        share=share,
        ledgers=cards.ledgers(studies),
        amount=amount,
        notable=main.notable if main else {},
        battle=battle,
        excuse=excuse,
    )


def _caveats(result: Answer) -> Iterable[str]:
    if isinstance(result, Audit):
        return audits.caveats(result)
    if isinstance(result, Pricing):
        return prices.caveats(result)
    return caveats(result) if isinstance(result, Study) else ()


def _typical_battle(study: Study) -> tuple[dict[str, Any] | None, str]:
    """The player's data for the study's typical battle, or the reason why there is none."""
    from tidewar.present.pages.replay import battle_data

    typical = study.notable.get("typical")
    if typical is None:
        return None, "This study has no typical battle to show."
    if study.scenario is None:
        return None, (
            "It cannot be shown, because the study's rules are not installed or have changed. "
            "A plugin that is not installed needs --plugin PATH."
        )
    if len(study.units) > MOST_UNITS_WATCHED:
        return None, f"It has over {MOST_UNITS_WATCHED} units. Add --html to its command, below."
    recorder = Recorder(study.scenario, study.seed, typical.battle)
    with suppress(BattleError):
        recorder.play()
    result = recorder.result
    if result is None or (result.winner, result.turns) != (typical.winner, typical.turns):
        return None, "It cannot be shown, because it went differently when it was played again."
    data = battle_data(recorder.head, recorder.entries, recorder.foot)
    return data | {"command": typical.command}, ""
