"""Placing, changing and removing clues in a browser."""

import re

import pytest
from web_driver import in_any_layout

SUDOKU = "size: 4x4\nrules:\n  - sudoku\n"


@pytest.fixture
def holds(bench, expect):
    """Waits until the file's rules after the first are these, in one line or in several."""

    def holds(*entries):
        wanted = r"^size: \S+\s+rules:\s+- \w+" + "".join(rf"\s+- {in_any_layout(e)}" for e in entries) + r"\s*$"
        expect(bench.editor).to_have_value(re.compile(wanted))

    return holds


def key(bench, name):
    bench.page.get_by_role("group", name="Keypad").get_by_role("button", name=name, exact=True).click()


def test_the_pick_follows_its_clue_and_never_becomes_another(bench, holds, expect):
    bench.write(SUDOKU + "  - cage: {r1c1 r1c2: 3, r2c1 r2c2: 7, r4c1 r4c2: 5}\n")
    bench.press("Cage")
    bench.click("r2c1")
    bench.click("r1c1", button="right")
    bench.type("6")
    holds("cage: {r2c1 r2c2: 6, r4c1 r4c2: 5}")
    bench.keys("Control+z Control+z")
    holds("cage: {r1c1 r1c2: 3, r2c1 r2c2: 7, r4c1 r4c2: 5}")
    bench.keys("Delete")
    holds("cage: {r1c1 r1c2: 3, r4c1 r4c2: 5}")


def test_backspace_edits_a_total_and_leaves_the_cage(bench, holds):
    bench.write(SUDOKU + "  - cage: {r1c1 r1c2 r1c3 r1c4: 10}\n")
    bench.press("Cage")
    bench.click("r1c1")
    bench.keys("Backspace")
    holds("cage: {r1c1 r1c2 r1c3 r1c4: 1}")
    bench.keys("Backspace Backspace")
    holds("cage: r1c1 r1c2 r1c3 r1c4")
    for name in "10":
        key(bench, name)
    holds("cage: {r1c1 r1c2 r1c3 r1c4: 10}")


def test_a_number_that_cannot_be_so_large_is_a_correction(bench, holds, expect):
    bench.write("size: 4x4\nrules:\n  - slitherlink\n  - loop-sides: []\n")
    bench.press("Loop sides")
    expect(bench.page.get_by_role("button", name="Givens")).to_have_count(0)
    bench.click("r2c2")
    bench.type("32")
    holds("loop-sides: {r2c2: 2}")
    bench.keys("Backspace")
    holds("loop-sides: []")
    key(bench, "1")
    holds("loop-sides: {r2c2: 1}")


def test_letters_have_keys(bench, holds):
    bench.write("size: 5x5\nrules:\n  - pentominous\n  - pentomino: []\n")
    bench.press("Pentomino")
    bench.click("r1c1")
    key(bench, "P")
    holds("pentomino: {r1c1: P}")
    bench.type("l")
    holds("pentomino: {r1c1: L}")
    bench.write(SUDOKU + "  - box-types: [F, G]\n")
    bench.press("Box types")
    bench.click("r1c1")
    key(bench, "G")
    holds("box-types: {names: [F, G], given: {r1c1: G}}")


def test_a_redrawn_clue_takes_the_place_of_the_old_one(bench, holds):
    bench.write(SUDOKU + "  - cage: {r1c1 r1c2: 6}\n  - thermo: r4c1 r4c2\n")
    bench.press("Cage")
    for drawn in ("r1c2 r1c1", "r1c1 r1c2", "r1c3 r1c1"):
        bench.drag(drawn)
    bench.press("Thermo")
    bench.drag("r4c3 r4c1")
    holds("cage: {r1c1 r1c2 r1c3: 6}", "thermo: r4c3 r4c2 r4c1")


def test_a_branch_joins_the_line_that_it_starts_on(bench, expect):
    bench.write(SUDOKU + "  - region-whispers: [r1c1 r1c2]\n  - region-whispers: [r4c3 r4c4]\n")
    bench.press("Region whispers")
    bench.click("r4c4")
    bench.drag("r1c1 r2c1")
    expect(bench.page.locator(".editor")).to_contain_text("r1c1 r2c1")
    assert bench.text.index("r1c1 r2c1") < bench.text.index("r4c3 r4c4")


def test_an_outside_clue_stays_without_its_number(bench, holds, expect):
    bench.write(SUDOKU + "  - x-sum: []\n")
    bench.press("X sum")
    bench.click("r5c2 r5c3")
    bench.type("6")
    holds('x-sum: {bottom c2: "?", bottom c3: 6}')
    expect(bench.page.locator(".set .picture")).to_contain_text("?")
    bench.keys("Backspace")
    holds('x-sum: {bottom c2: "?", bottom c3: "?"}')


def test_a_hole_says_what_it_took(bench, expect):
    bench.write("size: 4x4\nrules:\n  - latin\n  - thermo: r1c1 r1c2 r1c3\n")
    bench.press("Holes")
    bench.click("r1c3")
    expect(bench.page.locator(".toasts")).to_contain_text("Cut back: thermo.")
    bench.has_entry("thermo: r1c1 r1c2")


def test_a_spare_letter_goes_by_itself(bench, expect):
    letters = "  - box-types: {names: [F, G], given: {r1c1: F, r4c4: G}}\n"
    bench.write(f"{SUDOKU}{letters}givens: 1234 3412 2143 4321\nanswer: [digits]\n")
    bench.press("Spare clues")
    bench.press("Remove Box types F r1c1")
    expect(bench.page.get_by_role("button", name="Remove Box types F r1c1")).to_have_count(0)
    assert "given: {r4c4: G}" in bench.text


def test_a_blank_grid_says_what_it_needs_and_is_finished(bench, expect):
    assert bench.write("size: 5x5\nrules:\n  - nurikabe\n  - numbered-islands\n  - island: []\n") == "lacking"
    expect(bench.page.locator(".findings")).to_contain_text("Island: Every island holds exactly one number.")
    bench.press("Place island")
    bench.click("r1c1")
    bench.type("1")
    assert "island: {r1c1: 1}" in bench.text
    assert bench.verdict() == "lacking"
    bench.press("Show what fails now")
    expect(bench.page.locator(".findings .clues")).to_contain_text("Numbered islands")
    bench.press("Finish")
    bench.press("Finish this puzzle")
    bench.press("Take result 1")
    expect(bench.page.locator(".verdict")).to_contain_text("Unique")


def test_finish_works_with_the_ticks_that_it_starts_with(visit, host, expect):
    bench = visit(host)
    bench.press("Set my own Region Whispers")
    bench.verdict()
    bench.drag("r1c1 r2c2 r3c3")
    assert "r3c3" in bench.text
    bench.press("Finish")
    bench.press("Finish this puzzle")
    bench.press("Take result 1")
    expect(bench.page.locator(".verdict")).to_contain_text("Unique")


def test_a_genre_starts_at_a_size_that_it_fits(visit, host, expect):
    bench = visit(host)
    bench.page.get_by_label("Genre", exact=False).first.select_option("pentominous")
    expect(bench.page.get_by_label("Size")).to_have_value("5x5")
