"""What is on the screen can be seen whole, and reads as English."""

import pytest

PHONE = {"viewport": {"width": 390, "height": 720}}
KILLER = "size: 9x9\nrules:\n  - sudoku\n  - cage: {r1c1 r1c2: 17}\n"
CUT_OFF = """e => [e, ...e.querySelectorAll('*')].some(
    x => x.clientWidth && (x.scrollWidth > x.clientWidth + 1
        || getComputedStyle(x).overflowY != 'visible' && x.scrollHeight > x.clientHeight + 1))"""


def overlap(a, b):
    return all(a[at] < b[at] + b[size] and b[at] < a[at] + a[size] for at, size in (("x", "width"), ("y", "height")))


def test_a_phone_shows_the_grid_the_keys_and_a_message_at_once(visit, host, expect):
    bench = visit(host, **PHONE)
    bench.press("Close")
    bench.write(KILLER)
    bench.page.evaluate("scrollTo(0, 0)")
    expect(bench.page.locator(".set .keys")).to_be_in_viewport(ratio=1)
    bench.play()
    bench.drag("r5c1 r5c2")
    bench.type("3")  # to click the key, Playwright would have Firefox scroll it to the middle
    for part in (".board > svg", ".pad", ".messages .grave >> nth=0"):
        expect(bench.page.locator(f".play {part}")).to_be_in_viewport(ratio=1)
    scrolled, width = bench.page.evaluate("[scrollY, document.documentElement.scrollWidth]")
    assert scrolled == 0 and width <= 390  # Firefox's scroll bar takes some of it


@pytest.mark.parametrize("width", [1150, 1280])
def test_the_verdict_and_the_rules_are_not_cut_off(visit, host, examples, expect, width):
    bench = visit(host, viewport={"width": width, "height": 720})
    bench.press("Close")
    bench.write(KILLER)
    expect(bench.page.locator(".verdict")).to_contain_text("cells open")
    assert not bench.page.locator(".verdict").evaluate(CUT_OFF)
    bench.write(examples["narrow-cave"])
    bench.press("Sight sum or wall size")
    assert not bench.page.locator(".tool-bar").evaluate(CUT_OFF)
    bench.play()
    expect(bench.page.locator(".story p", has_text="any number of clues")).to_be_in_viewport(ratio=1)


def test_a_cages_total_is_kept_clear(bench):
    bench.write(KILLER)
    bench.play()
    bench.click("r1c1")
    bench.keys(" ".join(f"Shift+Digit{digit}" for digit in range(1, 10)))
    marks = bench.page.locator(".play .marks text")
    assert sorted("".join(marks.all_text_contents()).replace(" ", "")) == list("123456789")
    ((x, y),) = bench.points([(0.2, 0.18)])
    assert not any(overlap(mark.bounding_box(), {"x": x, "y": y, "width": 1, "height": 1}) for mark in marks.all())
    # A clipped part of a rim cannot be pointed at.
    on_total, beside = bench.points([(0.2, 0.05), (0.7, 0.05)])
    hit = "([x, y]) => document.elementsFromPoint(x, y).some(e => e.matches('.rim'))"
    assert [bench.page.evaluate(hit, list(point)) for point in (on_total, beside)] == [False, True]


def test_regions_are_tinted_only_where_colours_mean_nothing(bench, examples, expect):
    bench.write(KILLER)
    bench.press("Regions")
    expect(bench.page.locator(".set .marks .tint")).to_have_count(9)
    bench.write(examples["trichroma"])
    expect(bench.page.locator(".set .marks .tint")).to_have_count(0)


def test_a_rules_text_has_its_values(bench, expect):
    bench.write("size: 8x8\nrules:\n  - sudoku\n")
    bench.add_rule("sandwich")
    expect(bench.page.locator(".tool-bar .about")).to_contain_text("between the 1 and the 8")
    bench.write("size: 2x4\nregions: |\n  AABB\n  AABB\nrules:\n  - split-regions: {parts: 2, connected: no}\n")
    bench.press("Split regions")
    expect(bench.page.locator(".tool-bar .about")).to_contain_text("into 2 groups of cells. Each group need not be")
    bench.press("Add a rule")
    expect(bench.page.get_by_role("option", name="Chaos construction")).to_contain_text("connected orthogonally")
    expect(bench.page.locator("dialog .found")).not_to_contain_text("‹")


def test_findings_name_their_place_and_keep_their_sign(bench, examples, expect):
    bench.write(examples["gotta-catch-em-all"])
    expect(bench.page.locator(".details")).to_contain_text("Box type at r1c6: W")
    bench.write("size: 4x4\nrules:\n  - sudoku\n  - cage: {r1c1 r1c2: -3}\n")
    expect(bench.page.locator(".details .clues")).to_contain_text("-3")


def test_an_exempt_edge_is_drawn_and_explained(bench, expect):
    rules = "size: 6x6\nrules:\n  - sudoku\n  - white-dot: r3c3 r3c4\n  - no-sum: {{total: 7, exempt: [{}]}}\n"
    for edges, marks in (("r3c3 r3c4", 1), ("r3c3 r3c4, r1c1 r1c2", 2)):
        bench.write(rules.format(edges))
        bench.play()
        expect(bench.page.locator(".play .picture [data-clue]")).to_have_count(marks)
        assert ("Exempt: grey diamonds" in bench.page.locator(".story").inner_text()) == (marks == 2)
        bench.press("Set")
