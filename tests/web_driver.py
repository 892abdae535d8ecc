"""A running workbench, and a hand on its page. The benchmark uses them too."""

import http.client
import json
import os
import re
import shutil
import signal
import subprocess
import sys
import threading
import time
from contextlib import suppress
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from tempfile import TemporaryDirectory

from gridwright.doors.server.secret import sign
from gridwright.grid.cells import parse_point
from gridwright.grid.tilings import SQUARE


def _installed(*names):
    return next(filter(None, map(shutil.which, names)), None)


BROWSERS = {
    # The headless shell is the same engine without the windows round it, and takes less than half the time.
    "chromium": os.environ.get("GRIDWRIGHT_BROWSER")
    or _installed("chromium-headless-shell", "chromium", "chromium-browser"),
    "firefox": os.environ.get("GRIDWRIGHT_FIREFOX") or _installed("firefox-esr", "firefox"),
}
DESKTOP = {"width": 1280, "height": 800}
PATIENCE = 40_000  # milliseconds, for anything that a test waits for
_FIREFOX_PREFERENCES = {
    "ui.prefersReducedMotion": 1,
    # Starting processes is a third of the cost of a short test.
    "fission.autostart": False,
    "dom.ipc.processPrelaunch.enabled": False,
    "dom.ipc.processCount": 1,
    "dom.ipc.keepProcessesAlive.web": 1,
}
_DOWNLOADS = TemporaryDirectory(prefix="gridwright-downloads-")
_STATE = TemporaryDirectory(prefix="gridwright-state-")  # so that the tests leave the user's own secret alone


def launch(playwright, name):
    """The machine's own Chromium or Firefox, headless."""
    if name == "chromium":
        return playwright.chromium.launch(executable_path=BROWSERS[name])
    # This channel speaks WebDriver BiDi, so it needs no patched build.
    return playwright.firefox.launch(
        channel="moz-firefox",
        executable_path=BROWSERS[name],
        firefox_user_prefs=_FIREFOX_PREFERENCES,
        downloads_path=_DOWNLOADS.name,
    )


def new_profile(browser, **device):
    """A browser context that has stored nothing yet."""
    return browser.new_context(**{"viewport": DESKTOP, "reduced_motion": "reduce"} | device)


def in_any_layout(entry):
    """A pattern for a rule's entry that does not mind braces, commas, line ends and the dashes of an inner list."""
    return r"[\s{},]*(?:    - )?".join(map(re.escape, re.findall(r"[^\s{},]+", entry))) + r"\}*"


class Server:
    """`gridwright serve` in a folder."""

    def __init__(self, folder, *words, port=0, state=_STATE.name):
        command = [sys.executable, "-m", "gridwright", "serve", *map(str, words), "--port", str(port)]
        self.folder = folder
        pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True}
        self.process = subprocess.Popen(command, cwd=folder, env=os.environ | {"XDG_STATE_HOME": str(state)}, **pipes)
        found = re.search(r"http://127\.0\.0\.1:(\d+)/\?token=(\w+)\S*", self.process.stdout.readline())
        assert found, self.process.communicate()[1]
        self.address, self.port, self.secret = found[0], int(found[1]), found[2]
        self.authorization = ""
        self.authorization = "Bearer " + sign(self.secret, f"page {self.ask('greeting', nonce='')['run']}")

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.stop()

    def stop(self):
        """Press Ctrl-C. Gives what was written to standard error."""
        if self.process.stderr.closed:
            return ""
        self.process.send_signal(signal.SIGINT)
        try:
            return self.process.communicate(timeout=20)[1]
        finally:
            self.process.kill()

    def send(self, method, path, body=None, **headers):
        """The open connection of a request."""
        connection = http.client.HTTPConnection("127.0.0.1", self.port, timeout=120)
        usual = {"Content-Type": "application/json", "Authorization": self.authorization}
        headers = usual | {k.replace("_", "-"): v for k, v in headers.items()}
        connection.request(method, path, body, headers)
        return connection

    def request(self, method, path, body=None, **headers):
        connection = self.send(method, path, body, **headers)
        try:
            response = connection.getresponse()
            return response.status, response.read(), response.headers
        finally:
            connection.close()

    def ask(self, job, **body):
        return json.loads(self.request("POST", f"/api/{job}", json.dumps(body))[1])


class Site:
    """A plain file server on loopback, with a built site under a sub-path. It sends no special header."""

    def __init__(self, folder):
        self.folder, self.asked, self.is_down = Path(folder), [], False
        self.solver_allowed = threading.Event()  # clear it to hold back Python's download
        self.solver_allowed.set()
        site = self

        class Handler(SimpleHTTPRequestHandler):
            def do_GET(self):
                site.asked.append(self.path.removeprefix("/puzzles/"))
                if "/runtime/python-" in self.path:
                    site.solver_allowed.wait(60)
                if not site.is_down:
                    with suppress(ConnectionError):
                        super().do_GET()

            def translate_path(self, path):
                self.directory = str(site.folder)
                return super().translate_path(path.removeprefix("/puzzles") if path.startswith("/puzzles/") else "/-")

            def log_message(self, *_):
                pass

        class Roomy(ThreadingHTTPServer):
            request_queue_size = 128

        self._server = Roomy(("127.0.0.1", 0), Handler)
        self.address = f"http://127.0.0.1:{self._server.server_port}/puzzles/"
        threading.Thread(target=self._server.serve_forever, daemon=True).start()

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self._server.shutdown()
        self._server.server_close()


class Bench:
    """The page, worked as a user would: by what is on the screen."""

    def __init__(self, page):
        self.page, self.faults, self.tiling = page, [], SQUARE
        self.in_firefox = page.context.browser.browser_type.name == "firefox"
        page.on("pageerror", self._note_error)
        page.on("console", self._note_message)

    def _note_error(self, error):
        # Firefox reports a font, or a request through the service worker, that was under way when its page was left.
        if not re.match("download failed|Failed to load .*ServiceWorker intercepted", str(error)):
            self.faults.append(str(error))

    def _note_message(self, message):
        if re.search("Content.Security.Policy", message.text):
            self.faults.append(message.text)

    def leave(self):
        """Forget all that the page stored, and leave its tab blank and alone for the next test."""
        from playwright.sync_api import Error

        for other in self.page.context.pages:
            if other != self.page:
                other.close()
        self.page.evaluate("() => { try { localStorage.clear() } catch {} Storage.prototype.setItem = () => {} }")
        try:
            self.page.goto("about:blank")
        except Error:  # after a page has reloaded itself, Firefox tells of this navigation twice
            self.page.wait_for_url("about:blank")
        self.page.remove_listener("pageerror", self._note_error)
        self.page.remove_listener("console", self._note_message)

    @property
    def editor(self):
        return self.page.get_by_label("Puzzle file")

    @property
    def text(self):
        self.verdict()
        return self.editor.input_value()

    def press(self, name, within="body"):
        self.page.locator(within).get_by_role("button", name=name, exact=True).click()

    def verdict(self):
        """The verdict on the screen, once there is one."""
        return self.page.wait_for_selector(".verdict[data-state]:not([data-state=pending])").get_attribute("data-state")

    def write(self, text):
        self.editor.fill(text)
        return self.verdict()

    def has_entry(self, entry):
        """Wait until the file has this entry under `rules`, on one line or on several."""
        from playwright.sync_api import expect

        expect(self.editor).to_have_value(re.compile(f"\\n  - {in_any_layout(entry)}\\n(?!    )"))

    def add_rule(self, search):
        self.press("Add a rule")
        self.page.get_by_label("Search the rules").fill(search)
        self.page.keyboard.press("Enter")
        self.page.wait_for_selector(f".tool-bar .about b:text-is('{search.capitalize()}')")
        self.verdict()

    def play(self):
        self.press("Play")
        self.page.wait_for_selector(".pad")

    def points(self, places):
        """Where on the screen each place is: a cell or point, the middle of some joined by '+', or (x, y) in cells."""
        board = self.page.locator("main:not([hidden]) .board > svg:has(.picture > *)")
        scale, left, top = board.evaluate(
            "s => { s.scrollIntoView({block: 'nearest'}); const m = s.getScreenCTM(); return [m.a * 48, m.e, m.f] }"
        )
        found = []
        for place in places:
            if isinstance(place, str):
                cells = [self.tiling.position(parse_point(name)) for name in place.split("+")]
                place = [sum(axis) / len(cells) for axis in zip(*cells, strict=True)]
            found.append((left + place[0] * scale, top + place[1] * scale))
        return found

    def click(self, places, button="left"):
        for x, y in self.points(places.split() if isinstance(places, str) else places):
            self.page.mouse.click(x, y, button=button)

    def drag(self, places):
        first, *rest = self.points(places.split() if isinstance(places, str) else places)
        self.page.mouse.move(*first)
        self.page.mouse.down()
        for point in rest:
            self.page.mouse.move(*point)
        self.page.mouse.up()

    def tap(self, name):
        """Touch a button. Playwright cannot touch in Firefox, so there this and `swipe` use the mouse."""
        button = self.page.get_by_role("button", name=name, exact=True)
        return button.click() if self.in_firefox else button.tap()

    def swipe(self, places):
        """Draw a finger over the places, or touch the only one."""
        if self.in_firefox:
            return self.drag(places)
        touch = self.page.context.new_cdp_session(self.page)
        for number, (x, y) in enumerate(self.points(places.split() if isinstance(places, str) else places)):
            kind = "touchMove" if number else "touchStart"
            touch.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": [{"x": x, "y": y}]})
        return touch.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})

    def download(self, name, within="body"):
        """The bytes that a button downloads."""
        if not self.in_firefox:
            with self.page.expect_download() as download:
                self.press(name, within)
            return download.value.path().read_bytes()
        # Firefox tells of no download that a script starts, so its folder is watched.
        folder, deadline = Path(_DOWNLOADS.name), time.monotonic() + 60
        before = set(folder.iterdir())
        self.press(name, within)
        while time.monotonic() < deadline:
            self.page.wait_for_timeout(100)
            for path in set(folder.iterdir()) - before:
                if path.suffix != ".part" and (content := path.read_bytes()):
                    return content
        raise AssertionError(f"'{name}' downloaded nothing")

    def type(self, keys):
        self.page.keyboard.type(keys)

    def keys(self, names):
        for name in names.split():
            self.page.keyboard.press(name)
