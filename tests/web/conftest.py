"""A server and a browser for the workbench's tests."""

from pathlib import Path

import pytest
from web_driver import BROWSER, Bench, Server

from gridwright.web.jobs import Job, perform


@pytest.fixture(scope="session")
def examples():
    return {path.stem: path.read_text() for path in (Path(__file__).parents[2] / "examples").glob("*.yaml")}


@pytest.fixture(scope="session")
def ask():
    """Does a job of the page's in this process."""
    return lambda job, **request: perform(Job(job, request, None, 60))


@pytest.fixture(scope="session")
def server(tmp_path_factory):
    with Server(tmp_path_factory.mktemp("workbench")) as running:
        yield running
        assert running.stop() == ""


@pytest.fixture(scope="package")
def browser():
    api = pytest.importorskip("playwright.sync_api", reason="needs playwright, from the 'dev' extra")
    if not BROWSER:
        pytest.skip("needs Chromium on the PATH, or GRIDWRIGHT_BROWSER")
    api.expect.set_options(timeout=60_000)
    with api.sync_playwright() as playwright:
        yield (chromium := playwright.chromium.launch(executable_path=BROWSER))
        chromium.close()


@pytest.fixture(scope="package")
def expect(browser):
    from playwright.sync_api import expect

    return expect


@pytest.fixture
def visit(browser):
    """Opens a server's page in a browser that has never seen it."""
    benches = []

    def visit(server, **device):
        context = browser.new_context(
            **{"viewport": {"width": 1280, "height": 800}, "reduced_motion": "reduce"} | device
        )
        context.set_default_timeout(60_000)
        benches.append(bench := Bench(context.new_page()))
        bench.page.goto(server.address)
        return bench

    yield visit
    for bench in benches:
        bench.page.context.close()
    assert [fault for bench in benches for fault in bench.faults] == []


@pytest.fixture
def bench(visit, server):
    """The page, past its first dialog."""
    bench = visit(server)
    bench.press("Close")
    return bench
