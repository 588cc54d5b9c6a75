"""Games, positions and results in pickles, and so in other processes."""

import copy
import multiprocessing
import os
import pickle
import shutil
import subprocess
import sys
from functools import partial
from itertools import product
from pathlib import Path

import penult
import pytest

PROJECT = Path(__file__).parents[2]


@pytest.fixture(autouse=True)
def in_an_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def again(value):
    return pickle.loads(pickle.dumps(value))


def in_a_new_process(function, *arguments):
    with multiprocessing.get_context("spawn").Pool(1) as pool:
        return pool.apply_async(function, arguments).get(timeout=120)


def echo(value):
    return value


def test_games_reach_a_process_that_has_never_seen_them():
    Path("mine.toml").write_text('shapes = ["##/#."]', encoding="utf-16")
    games = [
        *map(penult.Game, ["tak", "tic", "dnb", "hex", "row4", "gomoku", "connect4"]),
        *map(penult.Game, sorted((PROJECT / "games").glob("*.*[ln]"))),
        penult.Game(PROJECT / "fuzz/seeds/game/turns.pg"),
        penult.Game("hex", play="misere"),
        penult.Game("mine.toml", play="partisan"),
        penult.Game([[1, "1", "Köln"], [1.0, (2, 3)]], play="misere"),
        penult.Game([[(0, 0), (0, 1)]], size=(2, 3)),
    ]
    os.remove("mine.toml")
    assert in_a_new_process(echo, games) == games


def test_a_game_keeps_its_size_and_its_old_rules():
    assert penult.prove(again(penult.Game("tak", size=4))).min == 6
    Path("g.toml").write_text('shapes = ["##"]')
    old = penult.Game("g.toml")
    Path("g.toml").write_text('shapes = ["###"]')
    assert again(old) == old != again(penult.Game("g.toml"))


def test_every_small_position_comes_back():
    for game, play, shape in [
        ("tak", None, "{}"),
        ("tak", None, "{}{}{}"),
        ("tak", None, "{}/{}/{}"),
        ("hex", "misere", "{}{}/{}{}"),
        ("dnb", None, "{}/{}{}/{}"),
        ([[1, 2], [2, 3]], None, "{}{}{}"),
    ]:
        for cells in product(".#", repeat=shape.count("{")):
            position = penult.Position(game, shape.format(*cells), play=play)
            assert again(position) == position


def test_positions_of_two_colours_come_back():
    for game, size in [("tic-tac-toe", 3), ("connect4", "4wx3h"), ("connect4", "6wx7h")]:
        duel = penult.play(game, size, think=0)
        while duel.winner is None:
            assert again(duel.position) == duel.position
            duel.move(duel.position.legal_moves[0])
        assert again(duel.position) == duel.position
    position = penult.Position("gomoku", "h8")
    assert again(position) == position


def test_a_position_does_not_keep_what_it_was_read_from():
    position = penult.Position("tak", (row for row in [[1, 0], [0, 0]]))
    assert again(position) == position


def test_each_kind_of_result_keeps_its_data_its_text_and_its_picture():
    penult.solve("tak", 3, out="strategy")
    for result in [
        penult.prove("tak", 4),
        penult.prove("tak", 9, timeout=0),
        penult.list("tak", 4, tokens=6),
        penult.count("tak", 3),
        penult.check("tak", "#../.#./..#"),
        penult.construct("tak", 5),
        penult.solve("tic-tac-toe"),
        penult.mirror("tak", 4, symmetry="axis"),
        penult.mirror("tak", 7, symmetry="half-turn"),
        penult.verify("strategy"),
        penult.split("tak", 4, out="jobs"),
        penult.work("jobs"),
        penult.merge("jobs"),
    ]:
        twin = again(result)
        assert (type(twin), twin.to_dict()) == (type(result), result.to_dict())
        assert str(twin) == str(result)
        assert ("<svg" in twin._repr_html_()) == ("<svg" in result._repr_html_())
        for name in ["verdict", *result.to_dict()]:
            assert getattr(twin, name, None) == getattr(result, name, None)


@pytest.mark.parametrize("method", multiprocessing.get_all_start_methods())
def test_a_pool_proves_and_the_parent_makes_the_table(method):
    expected = str(penult.table(penult.prove("tak", "3..4")))
    with multiprocessing.get_context(method).Pool(2) as pool:
        calls = [pool.apply_async(penult.prove, ("tak", n), {"out": f"c{n}"}) for n in (3, 4)]
        results = [call.get(timeout=120) for call in calls]
        checks = pool.map_async(partial(penult.check, "tak"), results[1].witnesses.values())
        assert [it.status for it in checks.get(timeout=120)] == ["penult"] * 3
        with pytest.raises(penult.InputError, match="chess"):
            pool.apply_async(penult.prove, ("chess", 3)).get(timeout=120)
    assert str(penult.table(results)) == expected


def work_of_each_kind():
    return [
        penult.construct("tak", 30).tokens,
        penult.check("tak", penult.search("tak", 5, timeout=1).position).status,
        penult.count("tak", 4).counts,
        len(penult.list("tak", 4)),
        penult.solve("tak", 4).grundy,
        penult.solve("tak", 4, winner_only=True).winner,
        penult.solve("tic-tac-toe").winner,
        penult.mirror("tak", 4, symmetry="axis").holds,
    ]


@pytest.mark.skipif(not hasattr(os, "fork"), reason="needs fork")
def test_a_forked_worker_waits_for_no_thread_of_its_parent():
    expected = work_of_each_kind()
    with multiprocessing.get_context("fork").Pool(1) as pool:
        assert pool.apply_async(work_of_each_kind).get(timeout=120) == expected


def test_a_game_that_is_known_only_from_its_certificate_is_pickled():
    game = {"name": "only stored", "shapes": ["###"]}
    proved = penult.prove(game, 3, out="spectrum")
    solved = penult.solve(game, 3, out="strategy")
    assert in_a_new_process(penult.verify, "spectrum").witnesses == proved.witnesses
    assert in_a_new_process(penult.verify, "strategy").position == solved.position


def test_a_game_that_is_known_only_from_a_search_is_pickled():
    game = {"shapes": ["###"]}
    penult.split(game, 3, winner_only=True, out="jobs")
    assert in_a_new_process(penult.merge, "jobs").position.game == penult.Game(game)


def test_an_unpickled_result_is_drawn_from_its_certificate(monkeypatch):
    results = [
        penult.prove("tak", 4, tokens=8, out="spectrum"),
        penult.list("tak", 4, tokens=6, out="list"),
        penult.list("tak", 4, limit=2, out="start"),
    ]
    mirror = penult.mirror("tak", 4, symmetry="axis", out="mirror")
    os.mkdir("elsewhere")
    monkeypatch.chdir("elsewhere")
    for result in results:
        assert repr(penult.draw(again(result))) == repr(penult.draw(result))
    assert str(penult.table(again(mirror), grid="winner")) == str(
        penult.table(mirror, grid="winner")
    )


@pytest.mark.parametrize("use", [penult.table, penult.draw])
def test_a_pickle_is_no_evidence(use):
    with pytest.raises(penult.InputError, match="no certificate"):
        use(again(penult.prove("tak", 4)))

    part = penult.prove("tak", 4, tokens=8, out="c")
    result = penult.prove("tak", 4, out="c")
    with pytest.raises(penult.InputError, match="another result"):
        use(again(part))
    edited = again(result)
    edited._fields["min"] = 5
    with pytest.raises(penult.InputError, match="another result"):
        use(edited)
    for proof in Path("c").rglob("*.lrat.zst"):
        proof.unlink()
    with pytest.raises(penult.InputError, match="another result"):
        use(again(result))
    shutil.rmtree("c")
    with pytest.raises(penult.FileError):
        use(again(result))
    penult.prove("tak", 3, out="c")
    with pytest.raises(penult.InputError, match="another result"):
        use(again(result))


@pytest.mark.parametrize("duplicate", [copy.copy, copy.deepcopy])
def test_a_copy_needs_no_certificate(duplicate):
    assert penult.table(duplicate(penult.prove("tak", 4))).results[0]["min"] == 6


def test_the_script_in_the_docs_runs():
    page = (PROJECT / "docs/python.md").read_text(encoding="utf-8")
    Path("script.py").write_text(page.split("```python\n")[1].split("```")[0])
    run = subprocess.run(
        [sys.executable, "script.py"], capture_output=True, timeout=120, check=True
    )
    expected = penult.table(f"tak-{side}" for side in (3, 4, 5))
    assert run.stdout.decode().splitlines() == str(expected).splitlines()
