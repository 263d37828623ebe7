"""The parts of what `run` and the studies return, for annotations and `isinstance`."""

from tidewar.engine.result import Ending, Outcome, UnitResult
from tidewar.studies.auditing.results import Gain, Overruling, Switch
from tidewar.studies.pricing.results import Flaw, Matchup, Price
from tidewar.studies.results import Cell
from tidewar.studies.reviewing.results import OrderWorth, Pace, ReviewFinding
from tidewar.studies.searching.aims import Aim, Measured
from tidewar.studies.searching.results import Bargain, FleetTrial, Trial
from tidewar.studies.stats.differences import Change
from tidewar.studies.stats.intervals import Estimate
from tidewar.studies.stats.signs import Signs
from tidewar.studies.stats.summaries import (
    Failure,
    Notable,
    SideSummary,
    StatisticSummary,
    UnitSummary,
)

__all__ = [
    "Aim",
    "Bargain",
    "Cell",
    "Change",
    "Ending",
    "Estimate",
    "Failure",
    "Flaw",
    "FleetTrial",
    "Gain",
    "Matchup",
    "Measured",
    "Notable",
    "OrderWorth",
    "Outcome",
    "Overruling",
    "Pace",
    "Price",
    "ReviewFinding",
    "SideSummary",
    "Signs",
    "StatisticSummary",
    "Switch",
    "Trial",
    "UnitResult",
    "UnitSummary",
]
