"""`python -m tidewar`."""

import sys

from tidewar.cli.main import main

if __name__ == "__main__":
    sys.exit(main())
