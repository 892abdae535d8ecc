"""Bringing a puzzle into the page: by a link, or by dropping a file."""

import re

from web_driver import Server

from gridwright.formats.penpa.envelope import encode

PEARL = encode(["square,3,3", "[0,0,0,0]", "", '{"symbol": {"16": [2, "circle_L", 1]}}'])


def drop(bench, where, name, content, kind=""):
    bench.page.locator(where).evaluate(
        """(target, [name, bytes, type]) => {
            const dataTransfer = new DataTransfer();
            dataTransfer.items.add(new File([new Uint8Array(bytes)], name, {type}));
            target.dispatchEvent(new DragEvent("drop", {dataTransfer, bubbles: true, cancelable: true}));
        }""",
        [name, list(content), kind],
    )


def test_a_penpa_link_without_a_genre_gets_a_choice(visit, tmp_path, expect):
    with Server(tmp_path, PEARL) as server:
        bench = visit(server)
        choice = bench.page.get_by_role("dialog", name="Which genre is it?")
        expect(choice.locator(".row").first.get_by_role("button")).to_have_text(["Masyu", "Yin yang"])
        bench.press("Masyu")
        expect(bench.editor).to_have_value(re.compile("pearl"))
        assert "unread" not in bench.text

        bench.press("New or open")
        bench.page.get_by_label("Link or puzzle text").fill(PEARL)
        bench.press("Import")
        choice.get_by_role("button", name="Close").click()
        bench.press("Import")
        choice.get_by_role("button", name="None of these").click()
        expect(bench.editor).to_have_value(re.compile("unread"))
        expect(bench.page.locator(".verdict")).not_to_contain_text("Unique")
        assert "--as" not in bench.text


def test_a_dropped_file_is_opened_or_named_for_what_it_is(visit, host, expect):
    bench = visit(host)
    problem, picture = bench.page.locator("dialog .problem"), b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR" + bytes(range(256))
    drop(bench, "dialog", "grid.png", picture, "image/png")
    expect(problem).to_contain_text("grid.png is a picture")
    drop(bench, "dialog", "grid", picture)
    expect(problem).to_contain_text(re.compile("not (plain )?text"))
    drop(bench, "dialog", "a.yaml", (text := "title: Café\nsize: 4x4\nrules: [sudoku]\n").encode("utf-16"))
    expect(bench.editor).to_have_value(text)
    expect(bench.page.locator("dialog")).to_have_count(0)
    drop(bench, ".set .board", "b.yaml", b"size: 2x2\n")
    expect(bench.editor).to_have_value("size: 2x2\n")
