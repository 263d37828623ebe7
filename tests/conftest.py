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


def pytest_itemcollected(item):
    """Every test that uses a browser or a cluster is slow. The others are marked where they are."""
    if "browser" in item.fixturenames or item.path.name == "test_cluster.py":
        item.add_marker(pytest.mark.slow)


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
