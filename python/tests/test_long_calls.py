import os
import signal
import threading
import time
from functools import partial
from pathlib import Path

import nbclient
import nbformat
import penult
import pytest

# It is far out of the reach of SAT, so a call returns only if it is stopped.
HOPELESS = {"game": "tak", "size": 20, "tokens": "..155", "method": "sat"}


def test_time_that_runs_out_leaves_counts_unknown():
    result = penult.prove(**HOPELESS, timeout=0.5)
    assert (result.verdict, result.min, 155 in result.unknown) == ("incomplete", None, True)


def test_flows_are_only_for_large_boards():
    with pytest.raises(penult.InputError, match="10 or more"):
        penult.prove("tak", 6, method="flows")


def test_another_thread_runs_meanwhile_and_ctrl_c_stops_the_call(tmp_path):
    has_begun = threading.Event()

    def interrupt():
        has_begun.wait()
        signal.raise_signal(signal.SIGINT)

    threading.Thread(target=interrupt, daemon=True).start()
    with pytest.raises(KeyboardInterrupt):
        penult.prove(**HOPELESS, out=tmp_path, progress=lambda _: has_begun.set())
    assert penult.prove("tak", 3).min == 3


@pytest.mark.parametrize(
    "call",
    [
        penult.prove,
        penult.list,
        penult.count,
        penult.solve,
        penult.export,
        partial(penult.mirror, symmetry="axis"),
        partial(penult.split, out="jobs"),
    ],
)
def test_time_runs_out_while_a_game_is_built(call, tmp_path, monkeypatch):
    def sets():
        while True:
            time.sleep(0.01)
            yield [1, 2]

    monkeypatch.chdir(tmp_path)
    with pytest.raises(penult.StoppedError, match="the game was built"):
        call(sets(), timeout=0.1)


def test_time_and_ctrl_c_end_the_wait_for_a_game_file(tmp_path, monkeypatch):
    monkeypatch.setenv("PENULT_GRACE", "0.1s")
    silent, interrupted = tmp_path / "silent.toml", tmp_path / "interrupted.toml"
    os.mkfifo(silent)
    with pytest.raises(penult.StoppedError):
        penult.prove(silent, timeout=0.1)

    os.mkfifo(interrupted)
    has_ended = threading.Event()

    def interrupt():
        with interrupted.open("w"):
            signal.raise_signal(signal.SIGINT)
            has_ended.wait()

    threading.Thread(target=interrupt, daemon=True).start()
    with pytest.raises(KeyboardInterrupt):
        penult.Game(interrupted)
    has_ended.set()


def test_progress_goes_to_a_function():
    messages = []
    penult.prove("tak", 6, progress=messages.append)
    assert any(" of " in message for message in messages)


def test_the_notebook_runs_and_draws(tmp_path):
    notebook = nbformat.read(Path(__file__).parents[1] / "penults.ipynb", as_version=4)
    nbclient.execute(notebook, cwd=tmp_path)
    outputs = [output for cell in notebook.cells for output in cell.get("outputs", [])]
    assert sum("image/svg+xml" in output.get("data", {}) for output in outputs) >= 5
