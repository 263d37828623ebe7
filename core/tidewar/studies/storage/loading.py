"""`load_study`: a study read back from its file."""

from collections.abc import Iterable, Iterator
from functools import partial
from itertools import islice
from pathlib import Path

from tidewar.base.errors import InputError
from tidewar.base.outputs import FilePath, check_outputs
from tidewar.records.format import Leg
from tidewar.records.positions import Resumed
from tidewar.rulebook.discovery import PluginSource
from tidewar.scenario.origin import Origin, given_plugins
from tidewar.scenario.reading.files import check_nesting
from tidewar.scenario.scenario import Scenario, build
from tidewar.studies.jobs import Row
from tidewar.studies.results import Study
from tidewar.studies.stats.tally import Tally
from tidewar.studies.storage.manifest import Manifest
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
        tally = Tally(manifest.heading, partial(_read_again, Path(path).absolute()))
        with Spreadsheet(manifest.heading, csv) as sheet:
            for row in store.rows():
                tally.add(row)
                sheet.add(row)
            sheet.write()
    scenario = _rebuilt(manifest, Origin(str(path), given))
    return tally.study(scenario, manifest.seconds, manifest.planned, manifest.precision)


def _read_again(path: Path, battles: int) -> Iterator[Row]:
    with Store(path) as store:
        yield from islice(store.rows(), battles)


def _rebuilt(manifest: Manifest, origin: Origin) -> Scenario | None:
    document, played_by = {"name": manifest.heading.title, **manifest.scenario}, manifest.edition
    try:
        legs = tuple(map(Leg.model_validate_json, manifest.position))
        for each in (document, *(leg.scenario for leg in legs)):
            check_nesting(each)
        scenario = Resumed.after(build(document, origin), legs)
    except (InputError, ValueError):
        return None
    same = all(played_by.plugins.values()) and not played_by.differences(Fingerprints.of(scenario))
    return scenario if same else None
