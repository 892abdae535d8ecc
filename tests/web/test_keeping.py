"""Nothing is lost: not by a reload, a restart, a save, or another program."""

from web_driver import Server

TEXT = "# mine\nsize: 4x4\nrules:\n  - sudoku\n"


def put_given(bench, cell, digit):
    bench.verdict()
    bench.click(cell)
    bench.type(digit)
    return bench.text


def test_work_survives_a_reload_and_a_restart(visit, tmp_path, expect):
    with Server(tmp_path, TEXT) as first:
        bench = visit(first)
        drawn = put_given(bench, "r1c1", "3")
        assert "givens" in drawn
        bench.page.reload()
        assert bench.text == drawn
    bench.editor.fill(typed := f"{drawn}title: Offline\n")
    expect(bench.page.locator(".banner")).to_contain_text("not running")
    with Server(tmp_path, port=first.port) as second:
        expect(bench.page.locator(".verdict")).to_contain_text("Several")
        tab = bench.page.context.new_page()
        tab.goto(second.address)
        expect(tab.get_by_label("Puzzle file")).to_have_value(typed)
        tab.get_by_role("button", name="Undo").click()
        expect(tab.get_by_label("Puzzle file")).to_have_value(drawn)
    assert list(tmp_path.iterdir()) == [], "nothing is written unasked"


def test_a_file_changed_on_disk_is_noticed_and_never_overwritten_unasked(visit, tmp_path, expect):
    (file := tmp_path / "a.yaml").write_text(TEXT)
    with Server(tmp_path, "a.yaml") as server:
        bench = visit(server)
        drawn = put_given(bench, "r1c1", "3")
        assert file.read_text() == TEXT
        bench.keys("Control+s")
        expect(bench.page.locator(".toasts")).to_have_text("Saved a.yaml")
        assert file.read_text() == drawn

        file.write_text(theirs := f"{drawn}title: One\n")
        expect(bench.editor).to_have_value(theirs)

        mine = put_given(bench, "r2c2", "1")
        file.write_text(theirs := f"{drawn}title: Two\n")
        bench.keys("Control+s")
        expect(bench.page.locator(".banner")).to_contain_text("a.yaml changed on disk")
        assert (file.read_text(), bench.text) == (theirs, mine)

        (tmp_path / "b.yaml").write_text("# another")
        bench.press("Save mine as…")
        bench.page.get_by_label("File name").fill("b")
        bench.keys("Enter")
        expect(bench.page.locator("dialog")).to_contain_text("b.yaml already exists")
        bench.page.get_by_label("File name").fill("c")
        bench.keys("Enter")
        expect(bench.page.locator(".file header")).to_contain_text("c.yaml · saved")
    found = {path.name: path.read_text() for path in tmp_path.iterdir()}
    assert found == {"a.yaml": theirs, "b.yaml": "# another", "c.yaml": mine}
