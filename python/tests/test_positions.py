"""Positions and sizes, as Python's users have them."""

import io

import numpy as np
import pandas as pd
import penult
import pytest

ROWS = [[1, 1, 0], [0, 0, 0], [0, 1, 0]]
TEXT = "##./.../.#."


@pytest.mark.parametrize(
    "source",
    [
        pd.DataFrame(ROWS),
        pd.DataFrame(ROWS, dtype=bool),
        pd.DataFrame(ROWS, columns=list("abc"), index=[3, 2, 1]),
        pd.DataFrame(ROWS).replace(0, np.nan),
        pd.DataFrame([list(row) for row in TEXT.split("/")]),
        np.where(np.array(ROWS) == 1, 1.0, -0.0),
        pd.DataFrame(np.where(np.array(ROWS) == 1, 1.0, -0.0)),
    ],
)
def test_frames_and_arrays_keep_their_rows(source):
    assert str(penult.Position("tak", source)) == TEXT


def test_the_labels_of_a_small_frame_are_no_sites():
    assert str(penult.Position("tak", pd.DataFrame([[0, 0], [1, 0]]))) == "../#."


@pytest.mark.parametrize("saved", ["1,0\n0,0\n0,1\n", "1,1,0\n0,0,0\n0,1,0\n"])
def test_a_row_that_was_loaded_as_the_header_is_not_lost(saved):
    with pytest.raises(penult.InputError):
        penult.Position("tak", pd.read_csv(io.StringIO(saved)))


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_a_file_is_read_as_the_command_reads_it(tmp_path, encoding):
    (tmp_path / "p").write_text("■■□\r\n□□□\r\n□■□\r\n", encoding=encoding)
    assert str(penult.Position("tak", tmp_path / "p")) == TEXT


def test_an_exchange_of_colours_is_a_warning():
    with pytest.warns(UserWarning, match="exchanged"):
        assert str(penult.Position("connect4", "O to move\n...\nX..\nOOX")) == ".../O../XXO"


def test_moves_of_two_colours_need_an_order():
    with pytest.raises(penult.InputError, match="no order"):
        penult.Position("gomoku", {"h8", "h9"})


def test_a_start_is_a_size_or_the_columns_that_were_played():
    assert "3 rows and 4 columns" in str(penult.solve("connect4", "4wx3h"))
    assert "XO...../XO...../XO....." in str(penult.solve("connect4", "121212"))
    with pytest.raises(penult.InputError, match="7wx6h"):
        penult.solve("connect4", "7x6")


def test_coordinates_are_not_taken_for_rows():
    for source in [[(0, 0), (1, 1)], {(0, 0), (1, 1)}]:
        with pytest.raises(penult.InputError):
            penult.Position("tak", source)
    assert str(penult.Position("tak", [(0, 0), (1, 1)], notation="grid")) == "../##"


def test_the_size_of_a_game_is_honoured_or_refused():
    sets = [[(0, 0), (0, 1)], [(1, 0), (1, 1)]]
    assert penult.Game({"sets": sets}, size=3) == penult.Game(sets, size=3)
    assert penult.prove(penult.Game("tak", size=4)).min == 6
    assert penult.Position(penult.Game("gomoku", size=5), "a1").rows == 5
    with pytest.raises(penult.InputError):
        penult.prove(penult.Game("tak", size=4), 3)
    with pytest.raises(penult.InputError):
        penult.Game({"shapes": ["##"], "size": 2}, size=3)
    assert penult.Game({"sets": [[1, 2]], "o_sets": []}, play="partisan").play == "partisan"


def test_the_file_of_a_game_stays_an_input(tmp_path):
    path = tmp_path / "g.json"
    path.write_text('{"shapes": ["###"]}')
    with pytest.raises(penult.OccupiedError):
        penult.solve(penult.Game(path), 3, winner_only=True, journal=path, force=True)
    assert path.read_text() == '{"shapes": ["###"]}'


def test_an_array_of_a_position_has_its_cells():
    position = penult.Position("tak", "##./..#")
    assert np.array(position).tolist() == [[1, 1, 0], [0, 0, 1]]
    assert np.asarray(position, dtype=bool).dtype == bool
    assert penult.Position("tak", np.array(position)) == position
    stones = penult.Position("tic-tac-toe", "X.X/.O./...")
    assert np.array(stones).tolist() == [[1, 0, 1], [0, 2, 0], [0, 0, 0]]
    assert np.array(penult.Position("dnb", "#/.#/.")).tolist() == [1, 0, 1, 0]
    with pytest.raises(ValueError, match="copy"):
        np.asarray(position, copy=False)


def test_a_column_of_positions_keeps_them_whole():
    positions = [penult.Position("tak", TEXT)] * 2
    assert list(pd.DataFrame({"position": positions})["position"]) == positions
