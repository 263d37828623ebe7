"""Any scenario as an environment for learning agents. It needs the extra `learn`."""

import os

from tidewar.scenario.loading import load_scenario
from tidewar.scenario.scenario import Scenario

try:
    from tidewar.env.multi_agent import SidesEnv
    from tidewar.env.single_agent import SideEnv
except ModuleNotFoundError as error:
    raise ModuleNotFoundError(
        f"tidewar.env needs {error.name}. Install it with: pip install 'tidewar[learn]'",
        name=error.name,
    ) from None

__all__ = ["aec", "gym"]


def aec(scenario: Scenario | str | os.PathLike[str]) -> SidesEnv:
    """A PettingZoo AEC environment, with an agent for each side."""
    return SidesEnv(_loaded(scenario))


def gym(scenario: Scenario | str | os.PathLike[str], side: str) -> SideEnv:
    """A Gymnasium environment for one side, against the scenario's captains."""
    return SideEnv(_loaded(scenario), side)


def _loaded(scenario: Scenario | str | os.PathLike[str]) -> Scenario:
    return scenario if isinstance(scenario, Scenario) else load_scenario(scenario)
