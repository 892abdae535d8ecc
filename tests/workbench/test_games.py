"""A game in the browser: across tabs, reloads, edits of the file, and pauses."""

import json
from pathlib import Path

import pytest
from web_driver import Bench, Site

PUZZLE = "size: 4x4\nrules:\n  - sudoku\n  - cage: {r1c1 r1c2: 3}\ngivens: {r4c4: 1}\n"


def written(bench):
    return bench.page.locator(".play .marks text")


def seconds(bench):
    minutes, rest = bench.page.get_by_role("timer").inner_text().split(":")
    return int(minutes) * 60 + int(rest)


def wait_for_clock(bench, expect, ticks=1):
    for _ in range(ticks):
        clock = bench.page.get_by_role("timer")
        expect(clock).not_to_have_text(clock.inner_text())


def second_tab(bench, host):
    other = Bench(bench.page.context.new_page())
    other.page.goto(host.address)
    return other


@pytest.fixture
def bench(visit, host):
    """From the host's own address, which these tests open again."""
    bench = visit(host)
    bench.press("Close")
    return bench


@pytest.fixture
def playing(bench):
    bench.write(PUZZLE)
    bench.play()
    bench.click("r1c1")
    bench.type("1")
    return bench


def test_two_tabs_share_one_game(playing, host, expect):
    other = second_tab(playing, host)
    expect(written(other)).to_have_text(["1"])
    other.click("r1c2")
    other.type("2")
    playing.page.bring_to_front()
    wait_for_clock(playing, expect, 2)
    playing.click("r2c1")
    playing.type("3")
    expect(written(playing)).to_have_text(["1", "2", "3"])
    playing.press("Undo")
    playing.press("Undo")
    other.page.reload()
    expect(written(other)).to_have_text(["2"])


def test_the_address_opens_a_game_under_way_in_play(playing, host, expect):
    other = second_tab(playing, host)
    asked = []
    other.page.on("request", lambda request: asked.append(request.url))
    expect(written(other)).to_have_text(["1"])
    expect(other.page.get_by_role("button", name="Play", exact=True)).to_have_attribute("aria-pressed", "true")
    assert not [url for url in asked if url.endswith("/verdict")]
    other.press("Set")
    assert second_tab(playing, host).verdict() == "multiple"


def test_a_game_outlives_edits_that_leave_the_puzzle_alone(playing, expect):
    playing.press("Set")
    playing.write(f"# a remark\ntitle: Named\n{PUZZLE.replace('{r4c4: 1}', '{ r4c4: 1 }  # one')}")
    playing.play()
    expect(written(playing)).to_have_text(["1"])
    playing.press("Set")
    playing.write(PUZZLE.replace(": 3}", ": 4}"))
    playing.play()
    expect(written(playing)).to_have_text([])


@pytest.mark.parametrize("edited_first", [False, True])
def test_a_game_stored_by_the_first_release_opens_whole(bench, host, expect, edited_first):
    stored = json.loads(Path(__file__).with_name("game-stored-by-0.1.0.json").read_text())
    for item in stored.values():
        if "folder" in item:
            item["folder"] = "" if isinstance(host, Site) else str(host.folder)
            if edited_first:
                item.update(past=[*item["past"], item["text"]], text=item["text"] + "# a remark\n")
    context = bench.page.context
    bench.page.goto(bench.page.locator("h1 img").get_attribute("src"))
    bench.page.evaluate(
        "items => { localStorage.clear(); for (const k in items) localStorage.setItem(k, JSON.stringify(items[k])) }",
        stored,
    )
    for _ in range(2):  # the second time, it has been moved
        opened = Bench(context.new_page())
        opened.page.goto(host.address)
        expect(written(opened)).to_have_text(["1", "3", "4", "24"])
        expect(opened.page.locator(".play .marks :is(.tint, .pen.bold)")).to_have_count(2)
        assert seconds(opened) >= 16
        opened.page.close()


def test_undo_after_starting_again_brings_back_the_clock(playing, expect):
    wait_for_clock(playing, expect, 3)
    playing.page.once("dialog", lambda question: question.accept())
    before = seconds(playing)
    playing.press("Start again")
    expect(written(playing)).to_have_text([])
    playing.press("Undo")
    expect(written(playing)).to_have_text(["1"])
    playing.press("Pause")
    assert seconds(playing) >= before >= 3


def test_a_pause_holds_everything_and_outlives_a_reload(playing, expect):
    playing.press("Pause")
    for name in ("Undo", "Hint", "Check", "Start again"):
        expect(playing.page.get_by_role("button", name=name, exact=True)).to_be_disabled()
    playing.keys("Control+z 4")
    stopped = seconds(playing)
    playing.page.reload()
    expect(playing.page.get_by_role("button", name="Resume")).to_be_visible()
    expect(written(playing)).to_be_hidden()
    assert seconds(playing) == stopped
    playing.press("Resume")
    expect(written(playing)).to_have_text(["1"])
    expect(written(playing)).to_be_visible()
