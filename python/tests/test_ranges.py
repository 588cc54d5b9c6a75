"""Ranges of sizes."""

import os

import penult
import pytest


@pytest.fixture(autouse=True)
def in_an_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.mark.parametrize("sizes", ["3..5", range(3, 6)])
def test_a_range_gives_the_result_of_each_size(sizes):
    results = penult.prove("tak", sizes)
    assert [(it.rows, it.min, it.certificate) for it in results] == [
        (3, 3, None),
        (4, 6, None),
        (5, 10, None),
    ]
    assert [it.to_dict() for it in penult.count("tak", sizes)] == [
        penult.count("tak", side).to_dict() for side in (3, 4, 5)
    ]
    assert os.listdir() == []


def test_rectangles_come_by_rows_and_one_size_is_still_a_list():
    sizes = [(it.rows, it.cols) for it in penult.count("tak", "2..3x3..4")]
    assert sizes == [(2, 3), (2, 4), (3, 3), (3, 4)]
    assert [it.min for it in penult.prove("tak", "4..4")] == [6]


def test_out_holds_one_certificate_for_each_board():
    results = penult.prove("tak", "3..4", out="squares")
    assert sorted(os.listdir("squares")) == ["tak-3x3", "tak-4x4"]
    assert [penult.verify(it.certificate).min for it in results] == [3, 6]


def test_an_iterator_constrains_every_board():
    results = penult.count("tak", "3..4", invariant=iter(["axis"]))
    assert [it.constraints for it in results] == [{"invariant": "axis"}] * 2


def test_the_timeout_is_for_the_whole_range():
    with pytest.warns(UserWarning, match="no result for 10x10, 11x11$"):
        results = penult.prove("tak", "9..11", timeout=0.1)
    assert [(it.rows, it.verdict) for it in results] == [(9, "incomplete")]


@pytest.mark.parametrize(
    "call",
    [
        lambda: penult.prove("tak", "5..3"),
        lambda: penult.prove("tak", "3.."),
        lambda: penult.prove("tak", range(3, 9, 2)),
        lambda: penult.prove("tak", "3..4", out=""),
        lambda: penult.prove("tak", "3..4", fix="???/?#?/???", out="c"),
        lambda: penult.prove(penult.Game("tak", size=3), "3..4", out="c"),
        lambda: penult.prove([["a1", "b1"]], "3..4", out="c"),
        lambda: penult.list("tak", "3..4"),
        lambda: penult.list("tak", range(3, 5)),
    ],
)
def test_a_range_that_does_not_fit_is_refused_before_any_work(call):
    with pytest.raises(penult.InputError):
        call()
    assert os.listdir() == []
