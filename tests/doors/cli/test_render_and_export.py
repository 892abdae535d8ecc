import pytest
from doors.cli.commands import EXAMPLES, OPEN_4X4, run
from drawn import GIVENS

from gridwright import load

UNIQUE = f"{OPEN_4X4}\n{GIVENS}code: row 4"


@pytest.mark.parametrize(("name", "start"), [("a.svg", b"<svg"), ("a.png", b"\x89PNG"), ("a.pdf", b"%PDF")])
def test_render_writes_the_kind_that_the_name_asks_for(name, start, tmp_path):
    ran = run("render", EXAMPLES / "narrow-cave.yaml", "-o", tmp_path / name, "--solution", "--json")
    assert (ran.status, ran.json["files"]) == (0, [str(tmp_path / name)])
    assert (tmp_path / name).read_bytes().startswith(start)


def test_render_prints_svg_without_a_file():
    ran = run("render", f"title: Tiny\n{OPEN_4X4}", "--rules")
    assert ran.out.startswith("<svg") and ">Tiny</text>" in ran.out and "Normal sudoku" in ran.out
    assert "Tiny" not in run("render", f"title: Tiny\n{OPEN_4X4}", "--no-title").out


@pytest.mark.parametrize("words", [["-o", "a.gif"], ["--steps"], ["-o", "no/such/folder/a.svg"]])
def test_render_refuses_a_file_that_it_cannot_write(words, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    ran = run("render", UNIQUE, *words)
    assert ran.status == 2 and ran.err.startswith("error:")
    assert not list(tmp_path.iterdir())


def test_export_prints_the_link_alone_and_its_notes_apart():
    ran = run("export", EXAMPLES / "narrow-cave.yaml", "--to", "SudokuPad")
    assert (ran.status, len(ran.out.split())) == (0, 1)
    assert load(ran.out).solve().status == "unique"
    assert "never checks the shading" in ran.err


def test_export_refuses_with_the_exit_status_of_the_verdict_unless_forced():
    ran = run("export", OPEN_4X4, "--to", "penpa")
    assert (ran.status, ran.out) == (1, "") and "--force" in ran.err
    assert run("export", OPEN_4X4, "--to", "penpa", "--json").json["status"] == "multiple"
    assert run("export", UNIQUE, "--to", "penpa", "--time-limit", "0").status == 3
    forced = run("export", OPEN_4X4, "--to", "penpa", "--force", "--json")
    assert (forced.status, forced.json["status"]) == (0, "multiple") and "&a=" not in forced.json["text"]


def test_export_writes_a_post_to_a_folder(tmp_path):
    ran = run("export", UNIQUE, "--to", "lmd", "--no-example", "-o", tmp_path / "post")
    assert ran.status == 0 and "The solution code is 4321." in ran.err
    assert sorted(path.name for path in (tmp_path / "post").iterdir()) == ["fields.txt", "post.html", "puzzle.png"]
