"""`load_study`: a study read back from its file."""

from collections.abc import Iterable
from typing import Any

from tidewar.base.errors import InputError
from tidewar.base.outputs import FilePath, check_outputs
from tidewar.rulebook.discovery import PluginSource
from tidewar.scenario.origin import Origin, given_plugins
from tidewar.scenario.reading.files import check_nesting
from tidewar.scenario.scenario import Scenario, build
from tidewar.studies.results import Study
from tidewar.studies.stats.tally import Tally
from tidewar.studies.storage.spreadsheet import Spreadsheet
from tidewar.studies.workers.fingerprints import Edition


def load_study(
    path: FilePath, *, csv: FilePath | None = None, plugins: Iterable[PluginSource] = ()
) -> Study:
    """Read a study file, which needs none of its plugins. `csv` gets a row a battle.

    The study has a `scenario` only if its rules are installed, or in `plugins`, unchanged.
    """
    from tidewar.studies.storage.store import Store

    given = given_plugins(plugins)
    check_outputs([csv], [path, *(each.plugin.path for each in given.values() if each.plugin.path)])
    with Store(path) as store:
        cover = store.cover
        assert cover is not None
        tally = Tally(cover.heading)
        with Spreadsheet(cover.heading, csv) as sheet:
            for row in store.rows():
                tally.add(row)
                sheet.add(row)
            sheet.write()
    document = {"name": cover.heading.title, **cover.scenario}
    scenario = _rebuilt(document, Origin(str(path), given), cover.edition)
    return tally.study(scenario, cover.seconds, cover.planned, cover.precision)


def _rebuilt(document: dict[str, Any], origin: Origin, edition: Edition) -> Scenario | None:
    try:
        check_nesting(document)
        scenario = build(document, origin)
    except (InputError, ValueError):
        return None
    same = all(edition.plugins.values()) and not edition.differences(Edition.of(scenario))
    return scenario if same else None
