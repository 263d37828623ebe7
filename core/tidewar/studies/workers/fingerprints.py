"""Which rules a study was played by, so that no other process or later run mixes in others."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Self

from tidewar.rulebook.discovery import fingerprint
from tidewar.scenario.scenario import Scenario

_DECIDES_RESULTS = ("base", "captains", "engine", "parts", "rulebook", "scenario")


@cache
def engine_fingerprint() -> str:
    """A hash of the code that decides battles. It is read once, as that code is imported once."""
    package = Path(__file__).parents[2]
    return "-".join(fingerprint(package / folder)[:8] for folder in _DECIDES_RESULTS)


@dataclass(frozen=True, slots=True)
class Fingerprints:
    """The fingerprints of the engine and of each plugin in play."""

    engine: str
    plugins: Mapping[str, str]

    @classmethod
    def of(cls, *scenarios: Scenario) -> Self:
        plugins = {
            name: plugin.fingerprint
            for scenario in scenarios
            for name, plugin in scenario.plugins.items()
        }
        return cls(engine_fingerprint(), plugins)

    def differences(self, other: "Fingerprints") -> str:
        """What is not the same in the other, in words. Empty if nothing."""
        names = sorted({*self.plugins, *other.plugins})
        parts = [f"plugin {n}" for n in names if self.plugins.get(n) != other.plugins.get(n)]
        return " and ".join(["Tidewar's engine"] * (self.engine != other.engine) + parts)
