from dataclasses import dataclass

import pytest
from hypothesis import HealthCheck, settings

from tidewar.cli.main import main

settings.register_profile(
    "tidewar",
    derandomize=True,
    database=None,
    deadline=None,
    suppress_health_check=[HealthCheck.too_slow],
)
settings.load_profile("tidewar")


@dataclass
class Ran:
    status: int
    out: str
    err: str


@pytest.fixture
def cli(capsys):
    """Run a `tidewar` command in this process."""

    def run(*arguments):
        status = main([str(argument) for argument in arguments])
        return Ran(status, *capsys.readouterr())

    return run
