"""What the static site has that the served workbench has not. Each visit starts Python anew, so there are few."""

import gzip
import re
import shutil
from types import SimpleNamespace

from web_driver import Bench

import gridwright
from gridwright.formats.address import fragment, text_in

LOOP = "size: 2x2\nrules:\n  - slitherlink\n  - loop-sides: {r1c1: 3, r1c2: 3}\n"
ENDLESS = """size: 1x15
digits: 1-14
rules: [apart]
define: |
  def apart():
      for a, b in pairs(grid):
          assert digit[a] * 2 + 1 != digit[b] * 2 + 1 or digit[a] > 99
"""


def new_tab(bench, address):
    other = Bench(bench.page.context.new_page())
    other.faults = bench.faults
    other.page.goto(address)
    return other


def test_a_first_visit_sets_saves_and_shares(visit, site, expect):
    site.solver_allowed.clear()
    bench = visit(site)
    page, asked = bench.page, []
    page.context.on("request", lambda request: asked.append(request.url))
    bench.press("Play Narrow Cave Deconstruction")
    expect(page.locator(".play .picture text").first).to_be_visible()
    expect(page.locator(".loading")).to_contain_text(re.compile(r"Loading the solver: [\d.]+ of [\d.]+ MB"))
    site.solver_allowed.set()
    bench.press("Set")
    assert bench.verdict() == "unique"
    expect(page.locator(".loading")).to_have_count(0)
    fetched = {path or "index.html" for path in site.asked if not path.startswith("manual/")}
    assert sum(len(gzip.compress((site.folder / path).read_bytes(), 1)) for path in fetched) < 12e6

    bench.editor.fill(ENDLESS)
    expect(page.locator(".set .stand-in path")).to_have_attribute("d", re.compile(" 15 1 14 1z$"))
    expect(page.locator(".verdict")).to_contain_text("Solving")
    assert bench.write(text := f"title: Tiny\nnotes: a secret\n{LOOP}# another secret\n") == "unique"

    bench.press("Save")
    assert bench.download("Save", within="dialog").decode() == text
    expect(page.locator(".file header")).to_contain_text("tiny.yaml · saved")

    bench.press("Share")
    exported = page.get_by_label("Exported text")
    to_play = exported.input_value()
    assert to_play.startswith(f"{site.address}#play=")
    assert "secret" not in text_in(to_play)
    assert gridwright.load(to_play).solve().status == "unique"
    bench.press("To edit here")
    expect(exported).to_have_value(re.compile("#edit="))
    assert text_in(exported.input_value()) == text
    assert [
        url for url in asked if not url.removeprefix("blob:").startswith(site.address.removesuffix("puzzles/"))
    ] == []


def test_an_address_opens_only_the_player(visit, site, expect):
    bench = visit(SimpleNamespace(address=site.address + fragment("play", f"title: '<img src=x>'\n{LOOP}")))
    expect(bench.page.locator(".story h2")).to_have_text("<img src=x>")
    expect(bench.page.get_by_role("button", name=re.compile("^(Set|Share|Save)$"))).to_have_count(0)
    bench.drag([(0, 0), (2, 0), (2, 1), (0, 1), (0, 0)])
    expect(bench.page.locator("dialog")).to_contain_text("Solved in")
    assert [key for key in bench.page.evaluate("Object.keys(localStorage)") if ".draft." in key] == []
    site.solver_allowed.clear()
    for end, words in [(fragment("play", LOOP)[:-9], "is damaged"), (fragment("play", "#" * 3_000_000), "larger than")]:
        bench.page.evaluate("end => { location.hash = end }", end)
        expect(bench.page.locator(".banner")).to_contain_text(words)
    site.solver_allowed.set()


def test_an_example_of_the_manual_opens_and_works_offline_and_after_an_update(visit, site, expect, tmp_path):
    bench = visit(SimpleNamespace(address=f"{site.address}manual/"))
    page = bench.page
    page.get_by_role("link", name="Open it in the workbench").first.click()
    verdict, text = bench.verdict(), bench.text
    assert verdict == gridwright.load(text).solve().status
    page.evaluate("navigator.serviceWorker.ready.then(() => {})")

    site.is_down = True
    page.reload()
    assert (bench.verdict(), bench.text) == (verdict, text)
    expect(new_tab(bench, f"{site.address}manual/licences.html").page.locator("article")).to_contain_text("Lingeling")

    # The next version has the same page in another folder, and the old folder is gone.
    (old,) = (path.name for path in (site.folder / "app").iterdir())
    site.folder = shutil.copytree(site.folder, tmp_path / "next", ignore=shutil.ignore_patterns("printer-*"))
    (site.folder / "app" / old).rename(site.folder / "app" / "next")
    for name in ("index.html", "offline.js", "app/next/index.html"):
        path = site.folder / name
        path.write_text(path.read_text().replace(old, "next").replace('"version": "', '"version": "next'))
    site.is_down = False
    page.reload()
    loaded = page.evaluate("performance.getEntriesByType('resource').map(({name}) => name)")
    assert {found[1] for name in loaded if (found := re.search(r"/app/(\w+)/", name))} == {"next"}
    assert (bench.verdict(), bench.text) == (verdict, text)
