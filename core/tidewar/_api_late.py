"""Where the public names for studies and pages are defined. No battle waits for these."""

from tidewar.present.record import Record as Record, load_record as load_record, record as record
from tidewar.present.report import write_report as write_report
from tidewar.studies.balancing import balance as balance
from tidewar.studies.comparison import compare as compare
from tidewar.studies.results import (
    Balance as Balance,
    Comparison as Comparison,
    Study as Study,
    Sweep as Sweep,
)
from tidewar.studies.simulation import simulate as simulate
from tidewar.studies.stored import load_study as load_study
from tidewar.studies.sweeping import sweep as sweep
