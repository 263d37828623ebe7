"""Where the public names for studies and pages are defined. No battle waits for these."""

from tidewar.present.record import Record, load_record, record
from tidewar.present.report import write_report
from tidewar.studies.balancing import balance
from tidewar.studies.comparison import compare
from tidewar.studies.results import Balance, Comparison, Study, Sweep
from tidewar.studies.simulation import simulate
from tidewar.studies.stored import load_study
from tidewar.studies.sweeping import sweep
