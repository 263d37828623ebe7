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
from tidewar.studies.storage.store import Store
from tidewar.studies.workers.fingerprints import Fingerprints


def load_study(
    path: FilePath, *, csv: FilePath | None = None, plugins: Iterable[PluginSource] = ()
) -> Study:
    """Read a study file, which needs none of its plugins. `csv` gets a row a battle.

    The study has a `scenario` only if its rules are installed, or in `plugins`, unchanged.
    """
    given = given_plugins(plugins)
    check_outputs([csv], [path, *(each.plugin.path for each in given.values() if each.plugin.path)])
    with Store(path) as store:
        manifest = store.manifest
        assert manifest is not None
        tally = Tally(manifest.heading)
        with Spreadsheet(manifest.heading, csv) as sheet:
            for row in store.rows():
                tally.add(row)
                sheet.add(row)
            sheet.write()
    document = {"name": manifest.heading.title, **manifest.scenario}
    scenario = _rebuilt(document, Origin(str(path), given), manifest.edition)
    return tally.study(scenario, manifest.seconds, manifest.planned, manifest.precision)


def _rebuilt(document: dict[str, Any], origin: Origin, played_by: Fingerprints) -> Scenario | None:
    try:
        check_nesting(document)
        scenario = build(document, origin)
    except (InputError, ValueError):
        return None
    same = all(played_by.plugins.values()) and not played_by.differences(Fingerprints.of(scenario))
    return scenario if same else None
