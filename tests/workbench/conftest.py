"""A server and a browser for the workbench's tests."""

import os
from importlib.metadata import version
from importlib.util import find_spec
from types import SimpleNamespace

import pytest
from checkout import PUZZLES
from web_driver import BROWSERS, DESKTOP, PATIENCE, Bench, Server, Site, launch, new_profile

from gridwright.formats.address import fragment
from gridwright.workbench.jobs import perform
from gridwright.workbench.requests import Job

TINY = "size: 1x1\nrules:\n  - latin\n"


@pytest.fixture(scope="session")
def examples():
    return {path.stem: path.read_text() for path in PUZZLES.glob("*.yaml")}


@pytest.fixture(scope="session")
def ask():
    """Does a job of the page's in this process."""
    return lambda job, **request: perform(Job(job, request, None, 60))


@pytest.fixture(scope="session")
def server(tmp_path_factory):
    with Server(tmp_path_factory.mktemp("workbench")) as running:
        yield running
        assert running.stop() == ""


def missing(what):
    """CI sets this variable, so that it cannot pass without the browser tests."""
    (pytest.fail if os.environ.get("GRIDWRIGHT_NEEDS_BROWSERS") else pytest.skip)(f"needs {what}")


@pytest.fixture
def site():
    """The static site in the folder that GRIDWRIGHT_SITE names."""
    if not os.environ.get("GRIDWRIGHT_SITE"):
        missing("GRIDWRIGHT_SITE, the folder that 'site/build' made")
    with Site(os.environ["GRIDWRIGHT_SITE"]) as running:
        yield running


@pytest.fixture
def host(request):
    """Where the page comes from, for a test that suits both homes. GRIDWRIGHT_HOST=site picks the static site."""
    return request.getfixturevalue(os.environ.get("GRIDWRIGHT_HOST", "server"))


def pytest_collection_modifyitems(items):
    for item in items:
        if "host" in getattr(item, "fixturenames", ()):
            item.add_marker("either_host")


@pytest.fixture(scope="package")
def playwright():
    if not find_spec("playwright"):
        missing("playwright, from the 'dev' extra")
    from playwright.sync_api import expect, sync_playwright

    expect.set_options(timeout=PATIENCE)
    with sync_playwright() as running:
        yield running


@pytest.fixture(scope="package", params=BROWSERS)
def browser(request, playwright):
    """Each test runs in each browser. `-k chromium` or `-k firefox` picks one."""
    if not BROWSERS[request.param]:
        missing(f"{request.param} on the PATH")
    if request.param == "firefox" and int(version("playwright").split(".")[1]) > 64:
        missing("the Playwright that the 'dev' extra names: later ones send a command that Firefox ESR lacks")
    with launch(playwright, request.param) as running:
        yield running


@pytest.fixture(scope="package")
def expect(playwright):
    from playwright.sync_api import expect

    return expect


def new_tab(browser, **device):
    context = new_profile(browser, **device)
    context.set_default_timeout(PATIENCE)
    return context.new_page()


@pytest.fixture(scope="package")
def tab(browser):
    """One tab serves most tests, since opening a window costs more than a test does."""
    return new_tab(browser)


@pytest.fixture
def visit(browser, tab):
    """Opens a host's page in a browser that has stored nothing of it."""
    benches = []

    def visit(host, viewport=DESKTOP, **device):
        page = new_tab(browser, **device) if device or benches else tab
        if page.viewport_size != viewport:
            page.set_viewport_size(viewport)
        benches.append(bench := Bench(page))
        page.goto(host.address)
        return bench

    yield visit
    for bench in benches:
        bench.leave() if bench.page is tab else bench.page.context.close()
    assert [fault for bench in benches for fault in bench.faults] == []


@pytest.fixture(scope="session")
def tiny_server(tmp_path_factory):
    with Server(tmp_path_factory.mktemp("tiny"), TINY) as running:
        yield running


@pytest.fixture
def bench(visit, host, request):
    """The page, open on a tiny puzzle. The first dialog and the 9x9 behind it would cost more than most tests do."""
    if isinstance(host, Site):
        return visit(SimpleNamespace(address=host.address + fragment("edit", TINY)))
    return visit(request.getfixturevalue("tiny_server"))
