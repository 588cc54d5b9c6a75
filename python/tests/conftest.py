import pytest


@pytest.fixture(autouse=True)
def time_for_a_report(monkeypatch):
    """However busy the machine is, a call that is stopped has time for its report."""
    monkeypatch.setenv("PENULT_GRACE", "1h")
