"""Playing puzzles in a browser."""

import gridwright

CORNER = "size: 4x4\nrules: [sudoku]\ngivens: |\n  ..34\n  3412\n  2143\n  432.\n"


def tokens(rows):
    return {f"r{r}c{k}": token for r, row in enumerate(rows, 1) for k, token in enumerate(row.split(), 1)}


def test_a_narrow_cave_is_played_to_its_code(bench, examples, expect):
    verdict = gridwright.load(examples["narrow-cave"]).solve()
    bench.write(examples["narrow-cave"])
    bench.play()
    for cell, digit in tokens(verdict.solution["digits"]).items():
        if digit != ".":
            bench.click(cell)
            bench.type(digit)
    bench.press("Check")
    bench.press("Why is it not solved?")
    expect(bench.page.locator(".messages")).to_contain_text("Not yet true: no 2x2 block is wholly unshaded.")
    bench.press("Shade")
    bench.click([cell for cell, token in tokens(verdict.solution["shading"]).items() if token == "#"])
    expect(bench.page.locator(".solution-code")).to_have_text(verdict.code)


def test_a_trichroma_is_played_to_its_code(bench, examples, expect):
    verdict = gridwright.load(examples["trichroma"]).solve()
    bench.write(examples["trichroma"])
    bench.play()
    for colour in ("red", "green", "blue"):
        bench.keys("Escape")
        bench.page.keyboard.down("Control")
        bench.click([cell for cell, name in tokens(verdict.solution["colours"]).items() if name == colour])
        bench.page.keyboard.up("Control")
        bench.press(colour)
    expect(bench.page.locator(".solution-code")).to_have_text(verdict.code)


def test_lines_and_borders_are_dragged(bench, expect):
    bench.write("size: 2x3\nrules: [single-loop, loop-everywhere]\n")
    bench.play()
    bench.drag("r1c1 r1c3 r2c3 r2c1 r1c1")
    bench.press("Close")
    bench.press("Set")
    bench.write("size: 2x2\nrules:\n  - slitherlink\n  - loop-sides: {r1c1: 3, r1c2: 3}\n")
    bench.play()
    expect(bench.page.get_by_role("button", name="Border")).to_have_attribute("aria-pressed", "true")
    bench.drag([(0, 0), (2, 0), (2, 1), (0, 1)])
    bench.click([(0.05, 0.5)])
    expect(bench.page.locator("dialog")).to_contain_text("Solved in")


def test_marks_keys_broken_rules_and_hints(bench, expect):
    bench.write(CORNER)
    bench.play()
    written = bench.page.locator(".play .marks text")
    bench.click("r1c1")
    bench.keys("Shift+Digit1 Shift+Digit2 Control+Digit4 Control+Digit3")
    expect(written).to_have_text(["1", "2", "34"])
    bench.keys("3")
    expect(written).to_have_text(["3"])
    expect(bench.page.locator(".messages")).to_contain_text("no digit repeats in row 1")
    bench.keys("Delete")
    expect(written).to_have_text(["1", "2", "34"])
    bench.keys("Control+z")
    bench.page.reload()
    expect(written).to_have_text(["3"])
    bench.click("r1c1")
    bench.keys("1 ArrowRight 2")
    bench.press("Hint")
    bench.press("Tell me the step")
    bench.click("r4c4")
    bench.keys("Control+Digit1")
    expect(bench.page.locator(".last-hint")).to_contain_text("r4c4")
    bench.press("1")
    expect(bench.page.locator("dialog")).to_contain_text("Solved in")


def test_only_a_right_digit_lifts_the_fog(bench, expect):
    bench.write(f"{CORNER}fog: r1c1 r1c2\n")
    bench.play()
    givens = bench.page.locator(".play .picture text")
    bench.click("r1c1")
    bench.type("2")
    bench.press("Hint")
    expect(bench.page.locator(".messages")).to_contain_text("No solution has what is entered in r1c1")
    expect(givens).to_have_count(0)
    bench.type("1")
    expect(givens).to_have_text(["3", "4"])


FOGGY = (
    "size: 4x4\nrules: [sudoku]\ngivens: {r1c2: 2, r1c3: 3, r1c4: 4, r2c1: 3, r3c1: 2, r3c3: 4, r4c4: 1}\nfog: r1c1\n"
)


def test_the_fog_keeps_its_givens_from_hints_and_checks(bench, expect):
    bench.write(FOGGY)
    bench.play()
    messages = bench.page.locator(".messages")
    bench.press("Hint")
    expect(messages).to_contain_text("No further entry follows from the clues that are lit")
    bench.click("r1c1")
    bench.type("4")
    bench.press("Check")
    expect(messages).to_contain_text("Nothing is broken so far")
    bench.click("r1c2")
    bench.type("4")
    expect(messages).to_contain_text("no digit repeats in row 1")
    assert bench.page.locator(".play .broken .wash").get_attribute("d").count("M") == 2


def test_a_digit_written_on_a_hidden_given(bench, expect):
    bench.write(FOGGY)
    bench.play()
    givens, written = bench.page.locator(".play .picture text"), bench.page.locator(".play .marks text")
    bench.click("r1c4")
    bench.type("2")
    expect(written).to_have_text(["2"])
    bench.click("r1c3")
    bench.type("3")
    expect(givens).to_have_text(["2", "3", "4"])
    expect(written).to_have_count(0)
    bench.press("Check")
    expect(bench.page.locator(".messages")).to_contain_text("Nothing is broken so far")


def test_check_blames_a_wrong_border_and_nothing_that_is_right(bench, examples, expect):
    bench.write(examples["narrow-cave"])
    bench.play()
    messages, red = bench.page.locator(".messages"), bench.page.locator(".play .broken .wash")
    bench.click("r1c1")
    bench.type("1")
    bench.press("Check")
    expect(messages).to_contain_text("Nothing is broken so far")
    expect(red).to_have_attribute("d", "")
    bench.press("Border")
    bench.drag([(1, 0), (1, 1)])
    expect(messages).to_contain_text("no room for the border between r1c1 and r1c2")
    expect(bench.page.locator(".play .broken.blamed")).to_have_count(1)
    expect(red).to_have_attribute("d", "")
    bench.press("Hint")
    expect(messages).to_have_text("No solution has the border between r1c1 and r1c2.")


def test_a_stroke_rubs_out_only_where_it_adds_nothing(bench, expect):
    bench.write("size: 3x4\nrules: [shikaku, group-size: {r1c1: 6, r3c4: 6}]\n")
    bench.play()
    borders = bench.page.locator(".play .marks .pen.bold")
    bench.drag([(2, 0), (2, 1)])
    bench.drag([(2, 0), (2, 2)])
    expect(borders).to_have_count(2)
    bench.keys("Delete")
    expect(borders).to_have_count(1)
    bench.drag([(2, 0), (2, 1)])
    expect(borders).to_have_count(0)


def test_delete_takes_a_line_and_the_grid_keeps_the_keys_after_a_hint(bench, expect):
    bench.write("size: 4x4\nrules: [masyu, black-pearl: r1c1]\n")
    bench.play()
    bench.drag("r3c1 r3c3")
    bench.keys("Delete")
    expect(bench.page.locator(".play .marks .pen.bold")).to_have_count(1)
    bench.keys("ArrowLeft Delete")
    expect(bench.page.locator(".play .marks .pen.bold")).to_have_count(0)
    bench.press("Hint")
    bench.press("Tell me the step")
    expect(bench.page.locator(".play .board")).to_be_focused()


def test_a_broken_rule_is_told_in_english(bench, expect):
    bench.write("size: 2x2\nrules: [slitherlink, loop-sides: {r1c1: 1}]\n")
    bench.play()
    bench.drag([(0, 0), (1, 0), (1, 1), (0, 1), (0, 0)])
    expect(bench.page.locator(".messages")).to_have_text("Broken rule: the loop runs along 1 side of the cell.")
