"""Bringing a puzzle into the page: by a link, or by dropping a file."""

import json
import re

from made_links import BLUE, ORANGE, line, pad_data, shape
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
        expect(choice.locator(".row").first.get_by_role("button")).to_contain_text(["Masyu", "Yin yang"])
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


def test_each_group_of_unread_marks_can_be_given_a_rule(visit, host, expect):
    lines = [line("r1c1 r1c2 r1c3", BLUE), line("r5c1 r6c1", BLUE), line("r3c3 r3c4", ORANGE)]
    marks = [shape("r2c4 r2c5", 0.4, "#ff8080", text="7"), shape("r6c6", 0.5, "#80ff80", rounded=False)]
    bench = visit(host)
    link = json.dumps(pad_data("Normal sudoku rules apply. Lines are odd fellows.", lines=lines, overlays=marks))
    bench.page.get_by_label("Link or puzzle text").fill(link)
    bench.press("Import")
    groups = bench.page.get_by_role("list", name="Unread marks").get_by_role("listitem")
    expect(groups.locator(".grow")).to_have_text(
        ["red dots × 1", "green squares × 1", "blue lines × 2", "orange lines × 1"]
    )
    bench.press("Pick", "li[aria-label='blue lines']")
    bench.page.get_by_label("Search the rules").fill("renban")
    bench.page.keyboard.press("Enter")
    expect(bench.editor).to_have_value(re.compile(r"renban:\s+- r1c1 r1c2 r1c3\s+- r5c1 r6c1"))
    bench.press("Invent", "li[aria-label='red dots']")
    expect(bench.page.get_by_label("Definition")).to_have_value(re.compile(r'@draw\("circle", "red", text="{n}"\)'))
    bench.press("Add my rule")
    bench.has_entry("my-rule: {r2c4 r2c5: 7}")
    for look in ("orange lines", "green squares"):
        bench.press("No rule", f"li[aria-label='{look}']")
        expect(bench.page.locator(f"li[aria-label='{look}']")).to_have_count(0)
    expect(bench.page.locator(".verdict")).to_contain_text("Not proved")
    bench.press("Done")
    expect(bench.page.locator(".verdict")).to_contain_text("Several solutions")
    assert "unread" not in bench.text and "marks:" not in bench.text and "- {line: r3c3 r3c4" in bench.text
