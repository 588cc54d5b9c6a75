import signal

import pytest


@pytest.fixture(autouse=True)
def time_for_a_report(monkeypatch):
    """However busy the machine is, a call that is stopped has time for its report."""
    monkeypatch.setenv("PENULT_GRACE", "1h")


@pytest.fixture(autouse=True)
def ctrl_c():
    """A shell ignores SIGINT in what it starts in the background, and Python inherits that."""
    inherited = signal.signal(signal.SIGINT, signal.default_int_handler)
    yield
    signal.signal(signal.SIGINT, inherited)
