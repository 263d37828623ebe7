"""A scenario, ready to play, and how it is built from a document."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from itertools import islice
from pathlib import Path
from typing import Any

from tidewar.base.errors import PluginError, Problem, ScenarioError, TidewarError
from tidewar.base.spelling import match, quoted, unknown
from tidewar.engine.decisions.orders import Order
from tidewar.engine.dice import Dice
from tidewar.engine.ecs.components import Position
from tidewar.engine.setup import Placement, Setup
from tidewar.rulebook import discovery
from tidewar.rulebook.assembly import Rulebook
from tidewar.rulebook.discovery import Plugin, culprit
from tidewar.rulebook.parts import uses_parts
from tidewar.scenario.checks import check_scenario, inherited_values
from tidewar.scenario.deployment import deal
from tidewar.scenario.origin import NO_FILE, Origin
from tidewar.scenario.reading.fleets import FleetReader
from tidewar.scenario.reading.includes import Document
from tidewar.scenario.reading.keys import FORMAT, FleetKeys, Head, StartKeys, within_turns
from tidewar.scenario.reading.reader import Reader, TooManyProblemsError
from tidewar.scenario.reading.rule_changes import read_objectives, read_rules, respell
from tidewar.scenario.reading.sea import read_sea
from tidewar.scenario.reading.unit_names import count_of
from tidewar.scenario.restrictions import restrict


@dataclass(frozen=True, repr=False, eq=False)
class Scenario(Setup):
    """A checked scenario, from `load_scenario`. It never changes, and any battle can share it.

    `document` is the file's data with its includes and overrides folded in. Every command prints
    the `warnings`, and only `check` the `remarks`, which are often as the author meant.
    `rulebook` is what the plugins declare, before this scenario changes any numbers, and
    `origin` the files, plugins and overrides that it was loaded from.
    """

    document: Mapping[str, Any]
    warnings: tuple[Problem, ...]
    rulebook: Rulebook
    origin: Origin
    remarks: tuple[Problem, ...] = field(default=(), kw_only=True)

    @property
    def plugins(self) -> Mapping[str, Plugin]:
        """The plugins in play, by name."""
        return self.rulebook.plugins

    @cached_property
    def homebrew_orders(self) -> Mapping[str, Sequence[type[Order]]]:
        """Each unit's orders that come from a plugin other than its ruleset or the parts."""
        owners, found = self.rulebook.orders, {}
        for unit in self.units:
            kind = unit.blueprint.type
            makers = set(map(self.author, type(kind).mro())) - self.origin.given.keys()
            makers.add(discovery.PARTS)
            open_to_it = (rule.kind for rule in self.rules.orders.open_to(kind))
            if added := [each for each in open_to_it if owners[each] not in makers]:
                found[unit.name] = added
        return found

    def side_table(self, side: str) -> Mapping[str, Any]:
        """A side's part of the `document`, where its name may be spelt less tidily."""
        tables: list[Mapping[str, Any]] = list(self.document["sides"].values())
        return tables[list(self.sides).index(side)]

    def entries(self, side: str | None) -> Iterator[tuple[Mapping[str, Any], list[Placement]]]:
        """Each entry in a side's list of units, or the sea's, with the units that it stands for."""
        table = self.document.get("sea", {}) if side is None else self.side_table(side)
        units = (unit for unit in self.units if unit.side == side)
        for written in table.get("units", ()):
            entry = {"type": written} if isinstance(written, str) else written
            yield entry, list(islice(units, count_of(entry)))

    def with_overrides(self, overrides: Mapping[str, Any]) -> "Scenario":
        """A variant of this scenario, with dotted keys changed as by `--set`."""
        problems: list[Problem] = []
        return build(*self.origin.override(dict(self.document), overrides, problems), problems)

    def replay_command(self, seed: int, battle: int) -> str:
        if self.origin.source == NO_FILE:
            return f"tidewar.run(scenario, seed={seed}, battle={battle})"
        return self.command("run", "--seed", str(seed), "--battle", str(battle))

    def command(self, command: str, *more: str) -> str:
        """A `tidewar` command line for this scenario, with its plugins and overrides."""
        return self.origin.command(self.plugins, command, *more)

    def deploy(self, dice: Dice) -> Iterable[tuple[Placement, Position]]:
        return deal(self.units, self.sides, dice)

    def culprit(self, error: BaseException) -> str:
        return culprit(error, self.plugins.values())

    def author(self, kind: type) -> str | None:
        for name, plugin in self.plugins.items():
            hooks: Any = plugin.hooks
            home = getattr(hooks, "__module__", None) or hooks.__name__
            if f"{kind.__module__}.".startswith(f"{home}."):
                return name
        return None

    def __reduce__(self) -> tuple[Any, ...]:
        """A worker process builds it again from the document."""
        return build, (self.document, self.origin)

    def __repr__(self) -> str:
        return f"<Scenario {self.name!r}: {' v '.join(self.sides)}>"


def build(document: Document, origin: Origin, problems: Sequence[Problem] = ()) -> Scenario:
    """Check a document that has no includes left, and make it a scenario."""
    scenario, found = draft(document, origin, problems)
    errors = [problem for problem in found if not problem.warning]
    if scenario is None or errors:
        raise ScenarioError(origin.source, errors)
    return replace(scenario, warnings=found)


def draft(
    document: Document, origin: Origin, problems: Sequence[Problem] = ()
) -> tuple[Scenario | None, tuple[Problem, ...]]:
    """As much of a scenario as can be read, and all that is wrong with it."""
    version = document.get("format", FORMAT)
    if isinstance(version, int | float) and version > FORMAT:
        newer = f"the file is format {version}, and this Tidewar reads up to format {FORMAT}"
        return None, (Problem("format", f"{newer}. Upgrade Tidewar"),)
    reader = Reader(problems)
    plugins = None
    try:
        plugins = _plugins_in_play(document, origin, reader)
        scenario = _read(document, origin, reader, plugins)
    except TooManyProblemsError:
        scenario = None
    except Exception as error:
        if not isinstance(error, TidewarError) and (where := culprit(error, plugins or ())):
            raise PluginError(f"loading failed{where}: {type(error).__name__}: {error}") from error
        raise
    return scenario, tuple(dict.fromkeys(map(origin.cite, reader.problems)))


def _read(
    document: Document, origin: Origin, reader: Reader, plugins: Sequence[Plugin] | None
) -> Scenario | None:
    head = reader.lenient(Head, document, "")
    sea, sea_keys = read_sea(document.get("sea", {}), reader)
    rulebook = None if plugins is None else origin.given.rulebook(plugins, uses_parts(document))
    keys = [*sorted(discovery.RESERVED), *(plugin.name for plugin in plugins or ())]
    reader.known(
        document, "", keys, {"tidewar": StartKeys, **(rulebook.options if rulebook else {})}
    )
    conduct = {"sides.NAME.tidewar": FleetKeys}
    start = reader.section(StartKeys, document.get("tidewar", {}), "tidewar", conduct)
    if start.turn > head.turns:
        reader.error("tidewar.turn", f"is after the last turn. {within_turns(head.turns)}")
    if rulebook is None:
        return None
    rules, shipyard = read_rules(rulebook, document, reader)
    objectives = read_objectives(rulebook, document, reader)
    fleets = FleetReader(rulebook, rules, shipyard, sea, reader, start.turn, head.turns)
    sides, units = fleets.read(document.get("sides", {}), sea_keys.units)
    names = [*sides, *(unit.name for unit in units)]
    objectives = {name: respell(each, names) for name, each in objectives.items()}
    scenario = Scenario(
        name=head.name if "name" in document else Path(origin.source).stem,
        rules=restrict(rules, rulebook, fleets.conduct, reader),
        sea=sea,
        sides=sides,
        units=units,
        objectives=tuple(objectives.values()),
        neutral_captain=fleets.captain(sea_keys.captain, "sea.captain"),
        turns=head.turns,
        at_limit=head.at_limit,
        stalemate_turns=head.stalemate_turns,
        first_turn=start.turn,
        briefing=start.briefing,
        effort=start.effort,
        search=start.search,
        document=document,
        warnings=(),
        rulebook=rulebook,
        origin=origin,
    )
    if not fleets.complete:
        return scenario
    reader.problems.extend(check_scenario(scenario, rulebook, objectives))
    remarks = map(origin.cite, inherited_values(scenario, shipyard.unvalued))
    return replace(scenario, remarks=tuple(dict.fromkeys(remarks)))


def _plugins_in_play(document: Document, origin: Origin, reader: Reader) -> list[Plugin] | None:
    known = [*origin.given, *discovery.installed()]
    reader.out_of_play = known
    rulesets = document.get("rulesets")
    if rulesets in (None, []) and uses_parts(document):
        return []
    if not isinstance(rulesets, list) or not rulesets:
        found = "is required" if rulesets is None else f"cannot be {quoted(rulesets)}"
        reader.error("rulesets", f"{found}. List the plugins in play, from: {', '.join(known)}")
        return None
    rulesets = [each for each in rulesets if each != discovery.PARTS]
    names = [match(str(each), known) for each in rulesets]
    for text, name in zip(rulesets, names, strict=True):
        if name is None:
            fix = "A plugin that is not installed needs --plugin PATH"
            reader.error("rulesets", f"{unknown('ruleset', str(text), known)} {fix}")
            reader.out_of_play = [*reader.out_of_play, str(text)]
    if None in names:
        return None
    reader.out_of_play = [name for name in known if name not in names]
    return [origin.given.load(name) for name in dict.fromkeys(names) if name]
