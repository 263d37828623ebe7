"""Peak memory of `tidewar sim` for 10,000 battles and for 100,000. The two should be alike.

Usage: python benchmarks/memory.py [SCENARIO [sim options]]
By default it plays the first two turns of `mixed`. The study is stored and written as CSV too.
Needs Linux or macOS.
"""

import sys
from tempfile import TemporaryDirectory

from speed import TIDEWAR, run

FEW, MANY = 10_000, 100_000
TOLERATED = 1.1


def peak_megabytes(arguments: list[str], battles: int) -> float:
    """The largest resident size that the command or any of its workers reached."""
    with TemporaryDirectory() as folder:
        files = ["--out", f"{folder}/study.db", "--csv", f"{folder}/study.csv"]
        return run(*TIDEWAR, "sim", *arguments, "-n", str(battles), "--seed", "1", *files).megabytes


def main() -> int:
    arguments = sys.argv[1:] or ["mixed", "--set", "turns=2"]
    few, many = (peak_megabytes(arguments, battles) for battles in (FEW, MANY))
    print(f"{FEW:>7,} battles  {few:.1f} MB\n{MANY:>7,} battles  {many:.1f} MB")
    print(f"ratio {many / few:.3f}, against at most {TOLERATED}")
    return many / few > TOLERATED


if __name__ == "__main__":
    sys.exit(main())
