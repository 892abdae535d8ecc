"""Setting puzzles in a browser."""

import re

import gridwright

SUDOKU = "size: 4x4\nrules:\n  - sudoku\n"


def test_a_region_whispers_puzzle_is_drawn_until_it_turns_unique(visit, host, examples, expect):
    bench = visit(host)
    bench.press("Set my own Region Whispers")
    expect(bench.page.locator(".tool-bar")).to_contain_text("Region whispers")
    wanted = gridwright.load(examples["region-whispers"])
    (stroke,) = wanted.document.rules[1].arguments
    bench.drag(stroke)
    expect(bench.page.locator(".verdict")).to_contain_text("cells open")
    assert stroke in bench.text
    assert bench.page.locator(".set .picture text").count() > 36, "the candidates are on the grid"
    bench.press("Givens")
    for cell, digit in wanted.document.givens.items():
        assert bench.verdict() == "multiple"
        bench.click(str(cell))
        bench.type(str(digit))
    assert bench.verdict() == "unique"
    expect(bench.page.locator(".verdict")).to_contain_text(f"code {wanted.solve().code}")


def test_a_rule_typed_a_moment_ago_has_its_tool(bench, expect):
    rule = 'def peak(c: Cell, n: int):\n      "It stands {n} high."\n      assert digit[c] - min(digit[near(c)]) == n\n'
    bench.write(f"# mine\n{SUDOKU}define: |\n  {rule}")
    bench.press("Peak")
    bench.click("r2c2")
    expect(bench.page.locator(".advice")).to_contain_text("Type its number")
    bench.type("3")
    expect(bench.page.locator(".about")).to_contain_text("It stands 3 high.")
    assert bench.text.startswith("# mine\n")
    bench.has_entry("peak: {r2c2: 3}")
    bench.click("r2c2")
    bench.type("4")
    expect(bench.page.locator(".verdict")).to_contain_text("No solution")


def test_a_rule_is_invented_from_a_sample(bench, expect):
    bench.write(SUDOKU)
    bench.press("Invent one")
    bench.press("Edge")
    definition = bench.page.get_by_label("Definition")
    good = definition.input_value().replace("my_rule", "odd_pair")
    definition.fill(good.replace("sum(", "smu("))
    bench.press("Add my rule")
    expect(bench.page.locator("dialog .problem")).to_contain_text("Did you mean 'sum'?")
    definition.fill(good)
    expect(bench.page.locator("dialog .samples .breaks")).to_contain_text("Digits joined by a dot have an odd sum")
    bench.press("Add my rule")
    expect(bench.page.locator(".about")).to_contain_text("Odd pair")
    bench.click([(0.9, 0.5)])
    bench.has_entry("odd-pair: r1c1 r1c2")


def test_a_rule_of_the_catalogue_can_be_changed_as_it_is_added(bench, expect):
    bench.write(f"{SUDOKU}  - cage: {{r4c3 r4c4: 2}}\n")
    expect(bench.page.locator(".clues .claim").last).to_have_text("the cage sums to 2")
    bench.press("Add a rule")
    bench.page.get_by_label("Search the rules").fill("black dot")
    expect(bench.page.locator("dialog .samples .keeps")).to_have_count(2)
    bench.page.get_by_label("Change its clues").select_option("lying")
    bench.press("Add this rule")
    expect(bench.page.locator(".about")).to_contain_text("Lying black dot")
    bench.click([(0.9, 0.5)])
    bench.has_entry("lying-black-dot: r1c1 r1c2")


def test_a_broken_puzzle_shows_its_clash(bench, expect):
    bench.write(f"{SUDOKU}  - odd: r4c4\ngivens: |\n  4...\n  ....\n  ....\n  ....\n")
    bench.add_rule("thermo")
    bench.drag("r1c1 r2c2")
    clash = bench.page.locator(".findings .clues li")
    expect(clash).to_have_text(["Thermor1c1 r2c2digits rise along the thermometer", "Given 4r1c1"])
    assert bench.verdict() == "none"
    bench.press("Remove Given 4 r1c1")
    assert bench.verdict() == "multiple"
    assert "givens" not in bench.text


def test_each_type_of_parameter_has_its_gesture(bench, expect):
    names = ["white-dot", "greater-than", "quadruple", "x-sum", "little-killer", "cage", "pill-arrow", "odd", "thermo"]
    bench.write(SUDOKU + "".join(f"  - {name}: []\n" for name in names) + "  - box-types: [F, G]\n")
    bench.press("White dot")
    bench.click([(0.9, 0.5), (3.5, 2.9), (1.1, 0.5)])
    bench.has_entry("white-dot: r3c4 r4c4")
    bench.press("Greater than")
    bench.drag("r2c2 r2c1")
    bench.has_entry("greater-than: r2c2 r2c1")
    bench.press("Quadruple")
    bench.click([(2.1, 1.9)])
    bench.type("12")
    bench.has_entry("quadruple: {r2c2 r2c3 r3c2 r3c3: [1, 2]}")
    bench.press("X sum")
    bench.click("r5c2")
    bench.type("10")
    bench.has_entry("x-sum: {bottom c2: 10}")
    bench.press("Little killer")
    bench.click([(1.8, -0.4)])
    bench.type("<7")
    bench.has_entry('little-killer: {down-right r1c3: "<7"}')
    bench.press("Cage")
    bench.drag("r4c1 r4c2")
    bench.drag("r4c2 r3c2")
    bench.page.get_by_label("Total").press("8")
    bench.keys("Enter")
    bench.has_entry("cage: {r3c2 r4c1 r4c2: 8}")
    bench.press("Pill arrow")
    bench.drag("r1c2 r2c3 r2c4")
    bench.drag("r1c1 r1c2")
    bench.has_entry("pill-arrow: {r1c2 r2c3 r2c4: r1c1 r1c2}")
    bench.press("Odd")
    bench.drag("r1c1 r1c2 r1c3")
    bench.click("r1c2")
    bench.has_entry("odd: [r1c1, r1c3]")
    bench.press("Thermo")
    bench.drag("r1c1 r2c2 r3c3 r2c2")
    bench.drag("r2c2 r2c3")
    bench.has_entry("thermo: r1c1 r2c2 r2c3")
    bench.click("r2c2", button="right")
    bench.has_entry("thermo: []")
    bench.press("Box types")
    bench.click("r1c4")
    bench.keys("ArrowDown ArrowDown g")
    bench.has_entry("box-types: {names: [F, G], given: {r1c4: F, r3c4: G}}")
    bench.press("Eraser")
    bench.click([(3.5, 3.0)])
    bench.has_entry("white-dot: []")
    bench.press("Regions")
    bench.drag("r1c2 r1c3")
    expect(bench.editor).to_have_value(re.compile(r"regions: \|\n  A A A B\n  A A B B\n  C C D D\n"))


def test_the_text_and_the_grid_follow_each_other(bench, expect):
    text = "# top\nsize: 4x4  # small\nrules:\n  # why\n  - sudoku\n  - thermo: r1c1 r1c2  # warm\n"
    bench.write(text)
    bench.press("Thermo")
    bench.drag("r3c1 r3c2")
    drawn = bench.text
    assert [word for word in ("# top", "# small", "# why", "# warm", "r3c1 r3c2") if word not in drawn] == []
    bench.keys("Control+z")
    expect(bench.editor).to_have_value(text)
    bench.press("Redo")
    expect(bench.editor).to_have_value(drawn)
    assert bench.write(text.replace("thermo", "termo")) == "error"
    expect(bench.page.locator(".editor .wrong")).to_contain_text("termo")
    expect(bench.page.locator(".remarks")).to_contain_text("Line 6")
    bench.drag("r4c1 r4c2")
    expect(bench.page.locator(".toasts")).to_have_text("Mend line 6 of the file first.")


def test_quick_edits_leave_no_stale_verdict(bench, expect):
    bench.write(f"{SUDOKU}givens: |\n  .234\n  3412\n  2143\n  4321\n")
    bench.click("r1c1")
    bench.type("2131" * 5 + "4")
    assert bench.verdict() == "none"
    assert "4 2 3 4" in bench.text
    expect(bench.page.locator(".findings .clues")).to_contain_text("Given 4r1c1")


def test_a_puzzle_is_finished_thinned_walked_through_and_shared(bench, expect):
    bench.write(f"# keep me\n{SUDOKU}givens: |\n  1234\n  ....\n  ....\n  ....\n")
    bench.press("Share")
    expect(bench.page.locator("dialog")).to_contain_text("more than one solution")
    bench.press("Close")
    bench.press("Finish")
    bench.press("Finish this puzzle")
    bench.press("Take result 1")
    expect(bench.page.locator(".verdict")).to_contain_text("Unique")
    assert "# keep me" in bench.text
    assert "1 2 3 4" in bench.text
    bench.press("Spare clues")
    spare = gridwright.load(bench.text).audit().redundant
    expect(bench.page.locator(".findings .clues li")).to_have_count(len(spare))
    bench.press("Solve path")
    expect(bench.page.locator(".step")).to_contain_text("Step 1")
    bench.page.get_by_role("slider").press("End")
    expect(bench.page.locator(".step")).to_contain_text("Solved")
    expect(bench.page.locator(".set .picture text")).to_have_count(16)
    bench.press("Share")
    link = bench.page.get_by_label("Exported text").input_value()
    assert bench.download("SVG").startswith(b"<svg")
    bench.press("Close")
    givens = gridwright.load(bench.text).document.givens
    bench.write(SUDOKU)
    bench.press("New or open")
    bench.page.get_by_label("Link or puzzle text").fill(link)
    bench.press("Import")
    expect(bench.page.locator(".verdict")).to_contain_text("Unique")
    assert gridwright.load(bench.text).document.givens == givens


def test_the_keyboard_alone_sets_a_puzzle(bench, expect):
    bench.write(SUDOKU)
    bench.keys("Escape Shift+Tab Control+k")
    bench.type("arrow\n")
    expect(bench.page.get_by_role("application").first).to_be_focused()
    bench.keys("Shift+ArrowRight ArrowDown ArrowRight Space Enter")
    bench.has_entry("arrow: r1c1 r1c2 r2c3")
    bench.keys("Delete")
    bench.has_entry("arrow: []")


def test_touch_sets_a_puzzle_in_a_narrow_window(visit, host, expect):
    bench = visit(host, viewport={"width": 360, "height": 740}, has_touch=True, is_mobile=True, color_scheme="dark")
    bench.page.get_by_label("Size").fill("4x4")
    bench.tap("Start")
    expect(bench.editor).to_have_value(SUDOKU)
    bench.add_rule("cage")
    bench.swipe("r1c1 r2c1")
    bench.tap("7")
    bench.has_entry("cage: {r1c1 r2c1: 7}")
    assert bench.page.evaluate("document.documentElement.scrollWidth") <= 360


def test_a_puzzles_words_stay_text(bench, expect):
    words = "<img src=x><b>&amp;"
    rule = f'def note(c: Cell, word: str):\n      "{words}"\n      assert digit[c] > 9, "{words}"\n'
    bench.write(f"title: '{words}'\nnotes: '{words}'\n{SUDOKU}  - note: {{r1c1: '{words}'}}\ndefine: |\n  {rule}")
    for place in (".top .title", ".findings .clues", ".set .picture"):
        expect(bench.page.locator(place)).to_contain_text(words)
    bench.play()
    expect(bench.page.locator(".story h2")).to_have_text(words)
    assert bench.page.locator("img").count() == 1, "only the logo"


def test_rules_are_found_by_the_names_that_setters_use(bench, expect):
    bench.write("size: 4x4\ndefine: |\n  @also('magic dot')\n  def five(e: Edge):\n      assert sum(digit[e]) == 5\n")
    bench.press("Add a rule")
    for search, names in {
        "killer cages": ["Cage"],
        "german whispers": ["Whisper"],
        "antiknight": ["Anti knight"],
        "kropki": ["White dot", "Black dot"],
        "magic": ["Magic square", "Five"],
    }.items():
        bench.page.get_by_label("Search the rules").fill(search)
        for position, name in enumerate(names):
            expect(bench.page.get_by_role("option").nth(position)).to_have_attribute("aria-label", name)


def test_three_steps_lead_from_a_rule_to_a_unique_puzzle(visit, host, expect):
    bench = visit(host)
    tour = bench.page.get_by_label("Three steps", exact=True)
    bench.press("Invent a rule, in three steps")
    expect(tour).to_contain_text("1 of 3")
    definition = bench.page.get_by_label("Definition")
    definition.fill(definition.input_value().replace("6", "7"))
    bench.press("Add my rule")
    expect(tour).to_contain_text("2 of 3")
    bench.verdict()
    bench.drag("r1c1 r1c3 r3c3")
    bench.press("Add the rest")
    expect(tour).to_contain_text("exactly one solution")
    assert ">= 7" in bench.text
    assert gridwright.load(bench.text).solve().status == "unique"
    bench.press("Play it")
    expect(bench.page.locator(".story")).to_contain_text("sum to at least 7")
    expect(tour).to_be_hidden()


def test_the_counts_show_the_rarest_candidates_and_take_one_as_a_given(bench, expect):
    bench.write(SUDOKU + "  - thermo: r1c1 r2c2 r3c3\n")
    bench.press("Counts")
    expect(bench.page.locator(".set")).to_contain_text("24 solutions.")
    assert bench.page.locator(".set .picture rect[fill='#ff8a3d']").count() > 0
    bench.page.locator(".chips button").first.click()
    expect(bench.page.locator(".set")).not_to_contain_text("24 solutions.")
