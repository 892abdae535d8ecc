"""The help that the file's editor and "Invent a rule" give."""

from gridwright.language.words import reference

SUDOKU = "size: 4x4\nrules:\n  - sudoku\n"
MEANINGS = {word["name"]: f"{word['usage']} {word['meaning']}" for word in reference()}


def start_typing(bench, text, expect):
    """With the caret at the end, once the editor has its words."""
    bench.write(text)
    bench.keys("Control+Home ArrowDown ArrowDown End")
    expect(bench.page.locator(".meaning")).to_contain_text("sudoku()")
    bench.keys("Control+End")


def test_rules_are_completed_and_explained(bench, expect):
    start_typing(bench, SUDOKU, expect)
    bench.type("  - therm")
    expect(bench.page.get_by_role("option")).to_contain_text(["thermo", "slow-thermo"])
    bench.keys("ArrowDown Tab")
    bench.type(": r1c1 r1c2")
    expect(bench.page.locator(".meaning")).to_contain_text("slow-thermo(line: Line)")
    bench.keys("Enter")
    bench.type("- thermo")
    bench.keys("Enter")
    assert bench.editor.input_value() == f"{SUDOKU}  - slow-thermo: r1c1 r1c2\n  - thermo\n  "


def test_words_and_own_names_are_completed_in_a_definition(bench, expect):
    start_typing(bench, f"{SUDOKU}define: |\n  def mine(chosen_cells: Cells):\n      ", expect)
    bench.type("assert distin")
    bench.keys("Enter")
    bench.type("(digit[chose")
    bench.page.get_by_role("option", name="chosen_cells").click()
    bench.type("]")
    expect(bench.page.locator(".meaning")).to_have_text(MEANINGS["distinct"])
    bench.type('), "distin')
    expect(bench.page.get_by_role("option")).to_have_count(0)
    assert bench.editor.input_value().endswith('assert distinct(digit[chosen_cells]), "distin')


def test_a_mistake_is_underlined_at_its_word(bench, expect):
    bench.write(f"{SUDOKU}  - mine\ndefine: |\n  def mine():\n      assert sum(valeu[grid]) > 3\n")
    expect(bench.page.locator(".editor .wrong u")).to_have_text("valeu")
    expect(bench.page.locator(".remarks")).to_contain_text("Line 7")


def test_a_new_rule_is_tried_as_it_is_typed(bench, expect):
    bench.write(f"{SUDOKU}define: |\n  def twice(x):\n      return 2 * x\n")
    bench.press("Invent one")
    source, box = bench.page.get_by_label("Definition"), bench.page.locator("dialog")
    for body, word in (("assert twice(valeu[c]) > 3", "valeu"), ("assert (value[c] > 3", "assert (value[c] > 3")):
        source.fill(f'def big(c: Cell):\n    "Big."\n    {body}\n')
        expect(box.locator(".wrong u")).to_have_text(word)
        expect(box.locator(".problem")).to_contain_text("Line 3")
    bench.press("Cage")
    bench.press("Line")
    assert "(value[c] > 3" in source.input_value()
    source.fill('def big(c: Cell):\n    "Big."\n    assert ')
    bench.type("twi")
    expect(box.get_by_role("option").first).to_have_text("twice")
    bench.keys("Escape")
    bench.type("ce(value[c]) > 3")
    expect(box.locator(".problem")).to_be_hidden()
    bench.press("Add my rule")
    expect(bench.page.locator(".tool-bar .about")).to_contain_text("Big.")
