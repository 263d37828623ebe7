"""Tidewar plays tabletop naval rulesets by machine. Everything public is in `__all__`."""

from importlib import import_module
from typing import TYPE_CHECKING

from tidewar._version import __version__ as __version__

__all__ = [
    "TOLERANCE",
    "About",
    "Advice",
    "Balance",
    "Battle",
    "BattleBegan",
    "BattleEnded",
    "BattleError",
    "Beam",
    "Boxes",
    "Captain",
    "Checklist",
    "Comparison",
    "Condition",
    "Contact",
    "Crew",
    "Decided",
    "Decision",
    "Dice",
    "DiceText",
    "Effect",
    "Equipment",
    "Event",
    "Gauge",
    "Hit",
    "HitLanded",
    "Homing",
    "HullArmour",
    "InputError",
    "Layer",
    "Listener",
    "Lookup",
    "Mark",
    "Modifier",
    "Moved",
    "Note",
    "Objective",
    "Order",
    "PluginError",
    "Point",
    "Position",
    "Problem",
    "Record",
    "Refused",
    "Result",
    "Retired",
    "Ring",
    "Roll",
    "Rules",
    "Scenario",
    "ScenarioError",
    "Sea",
    "Seeker",
    "Settings",
    "Shape",
    "SheetPart",
    "Sighting",
    "Spawned",
    "Statistic",
    "Study",
    "Sweep",
    "System",
    "Table",
    "Tactic",
    "Thrust",
    "TidewarError",
    "Told",
    "TurnBegan",
    "Unit",
    "UnitType",
    "Verdict",
    "View",
    "Waypoint",
    "Weapon",
    "ahead",
    "balance",
    "bearing",
    "compare",
    "hookimpl",
    "in_arc",
    "load_record",
    "load_scenario",
    "load_study",
    "mean_roll",
    "passes_within",
    "read_toml",
    "record",
    "run",
    "setting",
    "simulate",
    "sweep",
    "turn_towards",
    "within",
    "write_report",
]

if TYPE_CHECKING:
    from tidewar._api import *  # noqa: F403
    from tidewar._api_late import *  # noqa: F403
else:

    def __getattr__(name: str) -> object:
        """Import the engine on first use, so that `tidewar --help` need not wait for it."""
        if name not in __all__:
            raise AttributeError(f"module 'tidewar' has no attribute {name!r}")
        home = import_module("tidewar._api")
        if not hasattr(home, name):
            home = import_module("tidewar._api_late")
        return globals().setdefault(name, getattr(home, name))

    def __dir__() -> list[str]:
        return [*__all__, "__version__"]
