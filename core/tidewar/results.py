"""The parts of what `run` and the studies return, for annotations and `isinstance`."""

from tidewar.engine.result import Ending, Outcome, UnitResult
from tidewar.studies.results import (
    Cell,
    Failure,
    Notable,
    SideSummary,
    StatisticSummary,
    Trial,
    UnitSummary,
)
from tidewar.studies.stats.intervals import Estimate

__all__ = [
    "Cell",
    "Ending",
    "Estimate",
    "Failure",
    "Notable",
    "Outcome",
    "SideSummary",
    "StatisticSummary",
    "Trial",
    "UnitResult",
    "UnitSummary",
]
