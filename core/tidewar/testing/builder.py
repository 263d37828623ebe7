"""Small battles for tests, written in a line or two."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager, nullcontext
from typing import Any, TypeVar

from tidewar.engine.battle import Battle
from tidewar.engine.dice import Dice
from tidewar.engine.ecs.units import Unit
from tidewar.engine.events.standard import Event
from tidewar.engine.setup import Setup
from tidewar.rulebook.discovery import PluginSource
from tidewar.scenario.loading import load_scenario
from tidewar.scenario.scenario import Scenario
from tidewar.testing.dice import ScriptedDice

E = TypeVar("E", bound=Event)
Fleet = Mapping[str, Any] | Sequence[Mapping[str, Any]]


class TestBattle(Battle):
    """A battle whose dice can be scripted, and which keeps every event in `log`."""

    __test__ = False

    def __init__(
        self, scenario: Setup, seed: int = 0, battle: int = 0, setup_dice: Sequence[int] = ()
    ) -> None:
        self.log: list[Event] = []
        self._scripts: list[tuple[str, ScriptedDice]] = []
        with self.dice_showing(*setup_dice) if setup_dice else nullcontext():
            super().__init__(scenario, seed, battle, observer=lambda _, e: self.log.append(e))

    @contextmanager
    def dice_showing(self, *faces: int, stream: str = "") -> Iterator[None]:
        """Make the rules' dice show these faces, all of which must be rolled.

        `stream` scripts only the streams whose names start with it. Captains keep their own dice.
        """
        script = ScriptedDice(faces)
        self._scripts.append((stream, script))
        try:
            yield
        finally:
            self._scripts.pop()
        script.finish()

    def dice(self, stream: str, of: Unit | str | None = None) -> Dice:
        for prefix, script in reversed(self._scripts):
            if stream.startswith(prefix):
                script.stream = stream
                return script
        return super().dice(stream, of)

    def play_turns(self, count: int) -> None:
        """Play several turns."""
        for _ in range(count):
            self.play_turn()

    def events(self, kind: type[E]) -> list[E]:
        """Every event of a class so far."""
        return [event for event in self.log if isinstance(event, kind)]

    def narration(self) -> str:
        """Everything told so far, a line an event."""
        return "\n".join(line for event in self.log if (line := event.tell()))


def unit(type: str, name: str | None = None, **fields: Any) -> dict[str, Any]:  # noqa: A002
    """A unit as a scenario lists it: `unit("PLUGIN.TYPE", "Moray", at=(10, 24), orders=[...])`."""
    return {"type": type, **({"name": name} if name else {}), **fields}


def scenario(
    *,
    rulesets: Sequence[str] = (),
    plugins: Iterable[PluginSource] = (),
    overrides: Mapping[str, Any] | None = None,
    captain: str = "idle",
    neutral: Fleet = (),
    **sides: Fleet,
) -> Scenario:
    """A scenario with a side for each further keyword, given a unit or a list of them.

    The plugins of the units' types are in play without being listed. Captains are idle unless
    `captain` says otherwise, the sea's edges are open, and there is no stalemate.
    """
    plugins = list(plugins)
    fleets = {name: _as_list(fleet) for name, fleet in sides.items()}
    units = [each for fleet in (*fleets.values(), _as_list(neutral)) for each in fleet]
    owners = [each["type"].partition(".")[0] for each in units if "." in each["type"]]
    document = {
        "name": "Test",
        "rulesets": list(dict.fromkeys([*rulesets, *owners])),
        "stalemate_turns": 0,
        "sea": {"edges": "open", "captain": captain, "units": _as_list(neutral)},
        "sides": {name: {"captain": captain, "units": fleet} for name, fleet in fleets.items()},
    }
    return load_scenario(document, overrides, plugins)


def battle(*, seed: int = 0, setup_dice: Sequence[int] = (), **keywords: Any) -> TestBattle:
    """A `TestBattle` of `scenario(**keywords)`. `setup_dice` script the rolls before turn 1."""
    return TestBattle(scenario(**keywords), seed, setup_dice=setup_dice)


def _as_list(fleet: Fleet) -> list[Mapping[str, Any]]:
    return [fleet] if isinstance(fleet, Mapping) else list(fleet)
