"""No call loses a file."""

import os
import subprocess
import sys
from pathlib import Path

import penult
import pytest

PENULT = "#../.#./..#"
MINE = "% My paper about penult\n"


@pytest.fixture(autouse=True)
def in_an_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.mark.parametrize("name", ["a.txt", "a.md", "a.csv", "a.tex", "a.svg", "a.tikz"])
def test_save_replaces_only_its_own_unchanged_file(name):
    small, large = (penult.table(penult.prove("tak", n)) for n in (3, 4))
    path = Path(name)
    small.save(name)
    first = path.read_bytes()
    large.save(name)
    assert path.read_bytes() != first and os.listdir() == [name]

    with path.open("a") as file:
        file.write(MINE)
    with pytest.raises(penult.OccupiedError, match=name):
        small.save(name)
    assert path.read_text(encoding="utf-8").endswith(MINE)
    small.save(name, force=True)
    assert path.read_bytes() == first


def test_the_target_of_a_link_is_protected():
    Path("paper.tex").write_text(MINE)
    os.symlink("paper.tex", "link.tex")
    for name in ["paper.tex", "link.tex"]:
        with pytest.raises(penult.OccupiedError, match=name):
            penult.draw("tak", PENULT).save(name)
    assert Path("paper.tex").read_text() == MINE


def test_not_even_force_replaces_an_input(monkeypatch):
    position, game = Path("position.txt").absolute(), Path("game.json").absolute()
    position.write_text(PENULT)
    game.write_text('{"size": "3", "shapes": ["###"]}')
    before = [position.read_text(), game.read_text()]
    for path in (position, game):
        with pytest.raises(penult.OccupiedError, match="it is the input"):
            penult.solve("game.json", position, winner_only=True, journal=path, force=True)
    picture = penult.draw("game.json", Path("position.txt"))
    os.mkdir("elsewhere")
    monkeypatch.chdir("elsewhere")
    os.link(position, "hard.txt")
    for path in (position, game, "hard.txt"):
        with pytest.raises(penult.OccupiedError, match="it is the input"):
            picture.save(path, "text", force=True)
    assert [position.read_text(), game.read_text()] == before


def test_not_even_force_replaces_a_file_of_a_certificate():
    table = penult.table(penult.prove("tak", 4, out="c"))
    os.link("c/certificate.json", "hard.txt")
    for path in [*Path("c").iterdir(), "hard.txt"]:
        for figure in (table, table.plot()):
            with pytest.raises(penult.OccupiedError, match="certificate"):
                figure.save(path, "svg", force=True)
    assert penult.verify("c").verdict == "proved"


def test_force_reaches_unpacking_journals_and_scripts():
    penult.prove("tak", 4, out="c")
    formula = Path(penult.verify("c", unpack="plain").unpacked[0])
    for path in (formula, Path("journal")):
        path.write_text(MINE)
    with pytest.raises(penult.OccupiedError, match=formula.name):
        penult.verify("c", unpack="plain")
    with pytest.raises(penult.OccupiedError, match="journal"):
        penult.solve("tak", 3, winner_only=True, journal="journal")
    penult.verify("c", unpack="plain", force=True)
    penult.solve("tak", 3, winner_only=True, journal="journal", force=True)
    assert formula.read_text().startswith("c penult-formula 1")
    assert Path("journal").read_text().startswith("penult-journal 1")

    jobs = Path(penult.split("tak", 4, tokens="..5", out="jobs").job_list)
    whole = jobs.read_text()
    jobs.write_text(MINE)
    penult.split("tak", 4, tokens="..5", out="jobs")
    assert jobs.read_text() == MINE
    penult.split("tak", 4, tokens="..5", out="jobs", force=True)
    assert jobs.read_text().count("--job ") == whole.count("--job ") > 0


@pytest.mark.parametrize(
    "call",
    [
        lambda: penult.prove("tak", 3, out=""),
        lambda: penult.construct("tak", 4, out=""),
        lambda: penult.search("tak", 4, out="", timeout=0.1),
        lambda: penult.bound(out="", timeout=0.1),
        lambda: penult.list("tak", 3, out=""),
        lambda: penult.solve("tak", 3, out=""),
        lambda: penult.solve("tak", 3, winner_only=True, journal=""),
        lambda: penult.mirror("tak", 4, symmetry="axis", out=""),
        lambda: penult.split("tak", 3, out=""),
        lambda: penult.split("tak", 3, winner_only=True, out=""),
        lambda: penult.work(""),
        lambda: penult.merge(""),
        lambda: penult.import_answer("f.cnf", model="model", out=""),
        lambda: penult.verify("c", unpack=""),
        lambda: penult.draw("tak", PENULT).save("", "svg"),
    ],
)
def test_an_empty_path_is_refused(call):
    with pytest.raises(penult.InputError, match="the path is empty"):
        call()
    assert os.listdir() == []


def test_standard_output_is_written_where_it_stands():
    Path("log").write_text(MINE)
    script = f"import penult; penult.draw('tak', {PENULT!r}).save('/dev/stdout')"
    with open("log", "a") as log:
        subprocess.run([sys.executable, "-c", script], stdout=log, check=True)
    expected = MINE + penult.draw("tak", PENULT).render("text")
    assert Path("log").read_text(encoding="utf-8") == expected


def test_a_failed_write_leaves_the_old_file():
    penult.draw("tak", PENULT).save("a.svg")
    before = Path("a.svg").read_bytes()
    script = (
        "import penult, resource; resource.setrlimit(resource.RLIMIT_FSIZE, (100, 100));"
        "penult.draw('tak', '../..').save('a.svg')"
    )
    run = subprocess.run(
        [sys.executable, "-c", script], check=False, capture_output=True, text=True
    )
    assert "FileError: cannot write a.svg" in run.stderr
    assert Path("a.svg").read_bytes() == before and os.listdir() == ["a.svg"]
