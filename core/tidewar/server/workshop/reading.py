"""One version of a scenario file, read as far as its mistakes allow, and set out on a table."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import asdict, replace
from functools import cached_property
from hashlib import sha256
from itertools import islice
from pathlib import Path

from tidewar.base.errors import InputError, Problem, ScenarioError, TidewarError
from tidewar.base.spelling import match, unknown
from tidewar.engine.battle import Battle
from tidewar.engine.setup import Placement
from tidewar.present.pages.replay import battle_data
from tidewar.records.log import EventLog
from tidewar.rulebook import discovery
from tidewar.scenario.loading import gather, load_scenario
from tidewar.scenario.origin import Origin
from tidewar.scenario.reading.files import read_toml
from tidewar.scenario.reading.includes import table_at
from tidewar.scenario.reading.reader import Index, Reader
from tidewar.scenario.reading.unit_names import names_of, stem_of
from tidewar.scenario.scenario import Scenario, draft
from tidewar.server.messages import Json
from tidewar.server.workshop.files import ScenarioFile

MOST_DRAWN = 300


class Reading:
    """`draft` can always be drawn, and `scenario` played if it is not None.

    `own` is the file's data, or None if it is not TOML. `document` has its includes too.
    """

    def __init__(self, file: ScenarioFile, folder: Path, plugins: Sequence[Path]) -> None:
        self.own: Json | None = None
        self.document: Json = {}
        found, origin = None, Origin(file.path.name)
        try:
            with suppress(ScenarioError):
                self.own = self.document = read_toml(file.path)
            self.document, origin, _ = gather(file.path, None, plugins, within=folder)
            origin = replace(origin, source=str(file.path.relative_to(folder)))
            found, self.problems = draft(self.document, origin)
        except ScenarioError as error:
            where = "" if error.source == str(file.path) else f" (in {Path(error.source).name})"
            self.problems = tuple(replace(it, message=it.message + where) for it in error.problems)
        except TidewarError as error:
            self.problems = (Problem("rulesets", str(error)),)
        self.scenario = found if all(it.warning for it in self.problems) else None
        self.rulesets = [*origin.given, *(discovery.installed().keys() - origin.given)]
        self.draft = found or _stand_in(self.document, origin, self.rulesets)
        self._includes = origin.files[1:]
        self.version = self.version_of(file)

    def version_of(self, file: ScenarioFile) -> str:
        """It changes with the file's bytes, or with a file that it includes."""
        stamps = [it.exists() and it.stat().st_mtime_ns for it in self._includes]
        return sha256(file.data + repr(stamps).encode()).hexdigest()[:16]

    def playable(self) -> Scenario:
        if self.scenario is None:
            raise InputError("mend the scenario's mistakes first")
        return self.scenario

    @cached_property
    def entries(self) -> list[Json]:
        """Each line of each fleet list: its path, and the names and weapons of its units."""
        placed = {unit.name: unit for unit in self.draft.units}
        types = Index("type", [*self.draft.rules.types, *table_at(self.document, "types")])
        found = []
        for side, path, entries in self._fleets():
            for at, (entry, names) in enumerate(zip(entries, names_of(side, entries), strict=True)):
                unit = placed.get(names[0]) if names else None
                kind = types.find(str(entry.get("type")), "", Reader())
                weapons = [*map(asdict, unit.blueprint.weapons)] if unit else []
                about = {"side": side, "names": names, "stem": stem_of(side, entry), "type": kind}
                value = len(names) * unit.blueprint.type.value if unit else 0
                found.append({"path": [*path, at], "weapons": weapons, "value": value} | about)
        return found

    def mistakes(self) -> list[Json]:
        """The problems. Their `at` gives a unit by its number in its list, and not by name.

        Warnings wait until there are no errors, which are the cause of most.
        """
        numbered = {}
        for entry in self.entries:
            holder = ".".join(entry["path"][:-1])
            for name in (entry["stem"], *entry["names"]):
                numbered[f"{holder}.{name}."] = f"{holder}.{entry['path'][-1] + 1}."
        found = []
        for problem in [it for it in self.problems if self.scenario or not it.warning]:
            place = f"{problem.place}."
            start = max(filter(place.startswith, numbered), key=len, default="")
            at = numbered.get(start, "") + place.removeprefix(start)
            found.append(asdict(problem) | {"at": at[:-1]})
        return found

    def table(self) -> Json:
        """The set-up, with units that have no place of their own in the middle of their berths."""
        units = tuple(replace(it, scatter=0.0) for it in islice(self.draft.units, MOST_DRAWN))
        whole = replace(self.draft, units=units)
        for scenario in (whole, replace(whole, objectives=())):
            with suppress(TidewarError):  # Rules may count on what a mistake has left out.
                return _set_out(scenario)
        return _set_out(replace(whole, objectives=(), units=()))

    def specimen(self, name: str) -> Json:
        """A table with one unit of a type, for its record sheet."""
        if name not in (types := self.draft.rules.types):
            raise InputError(unknown("type", name, types))
        side, sea = next(iter(self.draft.sides), None), self.draft.sea
        unit = Placement(name, side, types[name], (sea.width / 2, sea.height / 2), 0)
        return _set_out(replace(self.draft, units=(unit,), objectives=()))

    def _fleets(self) -> Iterator[tuple[str | None, list[str], list[Json]]]:
        sides = table_at(self.document, "sides")
        lists = [(match(it, self.draft.sides) or it, ["sides", it]) for it in sides]
        for side, path in [*lists, (None, ["sea"])]:
            units = table_at(self.document, *path).get("units")
            listed = units[:MOST_DRAWN] if isinstance(units, list) else []
            tables = [it if isinstance(it, dict) else {"type": it} for it in listed]
            yield side, [*path, "units"], tables


def _stand_in(document: Json, origin: Origin, rulesets: list[str]) -> Scenario:
    """What can be drawn when the rulesets are wrong, or the file is past reading."""
    with suppress(TidewarError):
        if found := draft(document | {"rulesets": rulesets}, origin)[0]:
            return found
    fleet = {"units": ["tidewar.craft"]}
    return replace(load_scenario({"sides": {"west": fleet, "east": fleet}}), units=())


def _set_out(scenario: Scenario) -> Json:
    """A record of the set-up alone, as the replay page takes it. It hides nothing."""
    log = EventLog(scenario, 0, 0)
    with Battle(scenario, 0, observer=log.observe):
        return battle_data(log.head, log.entries, log.foot)
