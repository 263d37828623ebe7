import pytest

from tidewar.studies import session


@pytest.fixture(autouse=True)
def one_core(monkeypatch):
    """Starting workers is slow, so only the tests that ask for them get them."""
    monkeypatch.setattr(session, "cores", lambda: 1)
