"""Nothing is lost: not by a reload, a restart, a save, or another program."""

import json
import re
from pathlib import Path
from types import SimpleNamespace

from web_driver import Bench, Server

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


def second_window(bench, server):
    other = Bench(bench.page.context.new_page())
    other.faults = bench.faults  # which the fixture looks at
    other.page.goto(server.address)
    other.verdict()
    return other


def looked_at_disk(bench):
    """Wait until the window has read its file anew, and has dealt with that."""
    for _ in range(2):
        with bench.page.expect_response("**/api/read"):
            bench.page.evaluate("dispatchEvent(new Event('focus'))")


def append(bench, text):
    bench.editor.focus()
    bench.keys("Control+End")
    bench.type(text)


def test_an_idle_window_never_overwrites_the_edits_of_another(visit, tmp_path, expect):
    def both_keep(text):
        for window in (idle, busy):
            looked_at_disk(window)
        for window in (idle, busy):
            expect(window.editor).to_have_value(text)
            expect(window.page.locator(".file header")).to_contain_text("a.yaml · edited")

    (file := tmp_path / "a.yaml").write_text(TEXT)
    with Server(tmp_path, "a.yaml") as server:
        busy = visit(server)
        busy.verdict()
        idle = second_window(busy, server)
        append(busy, "#1")
        busy.keys("Control+s")
        expect(busy.page.locator(".toasts")).to_have_text("Saved a.yaml")
        busy.type("23")
        both_keep(f"{TEXT}#123")
        expect(idle.page.locator(".banner")).to_be_empty()

        file.write_text(theirs := f"{TEXT}title: Theirs\n")
        both_keep(f"{TEXT}#123")
        expect(idle.page.locator(".banner")).to_contain_text("changed on disk")
    append(busy, "4")
    with Server(tmp_path, "a.yaml", port=server.port):
        both_keep(f"{TEXT}#1234")
        busy.page.reload()
        both_keep(f"{TEXT}#1234")
        idle.press("Load the file")
        expect(busy.editor).to_have_value(theirs)
        busy.press("Undo")
        both_keep(f"{TEXT}#1234")


def test_an_edit_that_a_window_did_not_hear_of_is_one_undo_away(bench, expect):
    bench.write(TEXT)
    # A window is told nothing of what it stores itself, so this is like a message that has not come yet.
    bench.page.evaluate("""() => {
        const key = `gridwright.draft.${history.state.id}`, draft = JSON.parse(localStorage[key]);
        localStorage[key] = JSON.stringify({...draft, text: "size: 6x6", when: draft.when + 1});
        const editor = document.querySelector("[aria-label='Puzzle file']");
        editor.value = "size: 5x5";
        editor.dispatchEvent(new Event("input"));
    }""")
    bench.press("Undo")
    expect(bench.editor).to_have_value("size: 6x6")


def test_dialogs_keep_what_was_typed_and_send_only_that(visit, tmp_path, expect):
    (file := tmp_path / "a.yaml").write_text(f"title: Old\nauthor: Ann\n{TEXT}")
    with Server(tmp_path, "a.yaml") as server:
        bench = visit(server)
        bench.verdict()
        bench.press("Old")
        bench.page.mouse.click(3, 400)
        expect(bench.page.locator("dialog")).to_have_count(0)
        bench.press("Old")
        bench.page.get_by_label("Title", exact=True).fill("New")
        bench.page.mouse.click(3, 400)
        file.write_text(f"title: Old\nauthor: Bea\n{TEXT}")
        bench.press("Apply")
        expect(bench.page.locator("dialog")).to_have_count(0)
        bench.keys("Control+s")
        expect(bench.page.locator(".toasts")).to_have_text("Saved a.yaml")
        assert file.read_text() == f"title: New\nauthor: Bea\n{TEXT}"

        bench.press("Invent one")
        definition = bench.page.get_by_label("Definition")
        definition.fill(mine := definition.input_value().replace("6", "4"))
        bench.page.mouse.click(3, 400)
        bench.press("Edge")
        bench.press("Line")
        expect(definition).to_have_value(mine)
        bench.press("Close")
        bench.press("Invent one")
        expect(definition).to_have_value(mine)
        bench.press("Add my rule")
        expect(bench.page.locator(".about")).to_contain_text("My rule")
        assert "- my-rule: []" in bench.text
        expect(bench.page.locator(".remarks")).to_be_empty()


def test_files_are_replaced_only_by_name_and_links_never(visit, tmp_path, expect):
    (tmp_path / "taken.yaml").write_text(TEXT)
    (tmp_path / "link.yaml").write_text(link := "https://puzz.link/p?nurikabe/3/3/2m1\n")
    with Server(tmp_path) as server:
        bench = visit(server)
        bench.press("link.yaml")
        expect(bench.editor).to_have_value(re.compile("- nurikabe"))
        imported = bench.text
        bench.press("New or open")
        bench.press("taken.yaml")
        expect(bench.editor).to_have_value(TEXT)
        bench.press("New or open")
        bench.page.get_by_role("button", name=re.compile("^Untitled 3x3 nurikabe")).click()
        expect(bench.editor).to_have_value(imported)

        bench.press("Save")
        name, problem = bench.page.get_by_label("File name"), bench.page.locator("dialog .problem")
        for taken, words in [("link", "never saved over"), ("taken", "Replace it")]:
            name.fill(taken)
            bench.keys("Enter")
            expect(problem).to_contain_text(words)
        name.fill("fresh")
        expect(problem).to_be_empty()
        bench.keys("Enter")
        expect(bench.page.locator(".file header")).to_contain_text("fresh.yaml · saved")

        (tmp_path / "fresh.yaml").unlink()
        expect(bench.page.locator(".banner")).to_contain_text("fresh.yaml was deleted")
        expect(bench.page.locator(".file header")).to_contain_text("kept in this browser")
        bench.press("Save it again")
        expect(bench.page.locator(".banner")).to_be_empty()
    found = {path.name: path.read_text() for path in tmp_path.iterdir()}
    assert found == {"taken.yaml": TEXT, "link.yaml": link, "fresh.yaml": imported}


def test_a_draft_stays_with_its_file_while_the_server_is_elsewhere(visit, tmp_path, expect):
    for name in ("home", "away"):
        (tmp_path / name).mkdir()
        (tmp_path / name / "a.yaml").write_text(TEXT)
    with Server(tmp_path / "home", "a.yaml") as first:
        bench = visit(first)
        put_given(bench, "r1c1", "3")
    with Server(tmp_path / "away", port=first.port):
        expect(bench.page.locator(".banner")).to_contain_text(f"belongs to a.yaml in {tmp_path / 'home'}")
        drawn = put_given(bench, "r2c2", "1")
        bench.keys("Control+s")
        expect(bench.page.locator("dialog")).to_contain_text("Save as")
        bench.page.goto("about:blank")
    with Server(tmp_path / "home", "a.yaml", port=first.port) as third:
        bench.page.goto(third.address)
        assert bench.text == drawn
        bench.keys("Control+s")
        expect(bench.page.locator(".toasts")).to_have_text("Saved a.yaml")
    assert [(tmp_path / name / "a.yaml").read_text() for name in ("home", "away")] == [drawn, TEXT]


def test_the_verdict_follows_the_files_under_use(visit, tmp_path, expect):
    (tmp_path / "a.yaml").write_text("use: near.yaml\nsize: 4x4\ngivens: |\n  .234\n  3412\n  2143\n  4321\n")
    (tmp_path / "near.yaml").write_text("use: far.yaml\n")
    (far := tmp_path / "far.yaml").write_text("rules: [sudoku]\n")
    with Server(tmp_path, "a.yaml") as server:
        bench = visit(server)
        verdict = bench.page.locator(".verdict")
        assert bench.verdict() == "unique"
        far.write_text("rules: [sudoku, even: r1c1]\n")
        expect(verdict).to_have_attribute("data-state", "none")
        far.unlink()
        expect(bench.page.locator(".remarks")).to_contain_text("There is no file")
        far.write_text("rules: [sudoku]\n")
        expect(verdict).to_have_attribute("data-state", "unique")


def test_only_a_browser_that_was_given_the_secret_is_let_in(visit, server, expect):
    bare = server.address.partition("?")[0]
    bench = visit(SimpleNamespace(address=f"{bare}?token=wrong"))
    expect(bench.page.locator("body")).to_have_text(re.compile("lacks the server’s secret"))
    expect(bench.page.get_by_role("button")).to_have_count(0)
    other, sent = bench.page.context.new_page(), []
    other.on("request", lambda request: "/api/" in request.url and sent.append(f"{request.url}{request.headers}"))
    other.goto(server.address)
    expect(other.locator("dialog")).to_contain_text("Region Whispers")
    assert other.evaluate("location.href") == bare
    assert sent
    assert server.secret not in "".join(sent)
    expect(bench.page.locator("dialog")).to_contain_text("Start a puzzle")


def test_what_the_first_release_stored_still_opens(visit, tmp_path, expect):
    """The data is what that release's page left in Chromium's local storage, but for the folder's name."""
    stored = json.loads(Path(__file__).with_name("drafts-stored-by-0.1.0.json").read_text())
    stored = {key: value.replace('"FOLDER"', json.dumps(str(tmp_path))) for key, value in stored.items()}
    imported, played, edited = (json.loads(value) for key, value in stored.items() if ".draft." in key)
    (file := tmp_path / "a.yaml").write_text(edited["saved"]["text"])
    with Server(tmp_path) as server:
        bench = visit(SimpleNamespace(address=server.address.partition("?")[0]))
        bench.page.evaluate("stored => { Object.assign(localStorage, stored) }", stored)
        bench.page.goto(f"{server.address}#play")
        expect(bench.page.locator(".play .marks text")).to_have_text(["1", "2", "4"])
        expect(bench.page.locator("html")).to_have_attribute("data-theme", "dark")
        minutes, seconds = bench.page.get_by_role("timer").inner_text().split(":")
        assert int(minutes) * 60 + int(seconds) >= 7
        bench.press("Set")
        assert bench.text == played["text"]
        bench.press("New or open")
        bench.page.get_by_role("button", name=re.compile("^Untitled 3x3")).click()
        expect(bench.editor).to_have_value(imported["text"])
        bench.press("New or open")
        bench.press("a.yaml")
        expect(bench.editor).to_have_value(edited["text"])
        bench.keys("Control+s")
        expect(bench.page.locator(".toasts")).to_have_text("Saved a.yaml")
        assert file.read_text() == edited["text"]
        bench.press("Undo")
        expect(bench.editor).to_have_value(edited["past"][0])


FILL_STORAGE = """() => {
    for (let size = 1 << 22, n = 0; size; ) try { localStorage[`other ${n++}`] = "x".repeat(size) } catch { size >>= 1 }
}"""


def test_full_storage_is_told_and_loses_nothing(visit, host, expect):
    bench = visit(host)
    bench.press("Close")
    banner = bench.page.locator(".banner")
    bench.write(old := f"title: Old\n# {'long ' * 1000}\n{TEXT}")
    bench.press("New or open")
    bench.press("Start")
    expect(bench.editor).not_to_have_value(old)
    bench.page.evaluate(FILL_STORAGE)
    bench.write(mine := f"title: Mine\n# {'more ' * 100}\n{TEXT}")
    expect(banner).to_contain_text("storage is full")
    for title, text in (("Old", old), ("Mine", mine)):
        bench.press("New or open")
        bench.page.locator(".yours .grow", has_text=title).click()
        expect(bench.editor).to_have_value(text)
    expect(banner).to_contain_text("only in this tab")
    bench.press("New or open")
    bench.page.once("dialog", lambda question: question.accept())
    bench.press("Discard Old")
    expect(banner).to_be_empty()
    bench.page.reload()
    expect(bench.editor).to_have_value(mine)
