"""`gridwright serve`: the editor and player, in a browser."""

from __future__ import annotations

import argparse
import atexit
import os
import sys
import threading
import time
from contextlib import suppress
from pathlib import Path

from gridwright.doors.cli import options, terminal
from gridwright.doors.cli.report import Exit
from gridwright.errors import PuzzleError

_BROWSER_START = 60  # seconds


def _port(text: str) -> int:
    if not (text.isdecimal() and len(text) < 6 and int(text) < 2**16):
        raise argparse.ArgumentTypeError(f"'{text}' is not a port from 0 to 65535")
    return int(text)


def add_arguments(parser: argparse.ArgumentParser) -> None:
    options.add_input(parser, optional=True, trials=False)
    parser.add_argument("--port", type=_port, metavar="N", help="listen on this port; 0 takes any free one")
    parser.add_argument("--play", action="store_true", help="open in the player, without showing the solution")
    parser.add_argument("--no-browser", action="store_true", help="only print the address")
    limit = "the time for each question, until you ask for more (default 60)"
    parser.add_argument("--time-limit", dest="seconds", type=options.seconds, default=60, metavar="SECONDS", help=limit)


def run(args: argparse.Namespace) -> int:
    from gridwright.doors.server.app import create_app
    from gridwright.doors.server.folder import Folder
    from gridwright.doors.server.listen import listen, serve
    from gridwright.doors.server.secret import lasting_secret

    if args.rules_file and not args.input:
        raise PuzzleError("--with needs a link.")
    file, text = _opened(args) if args.input else (None, None)
    folder = Folder(file.parent, file.name) if file else Folder(Path.cwd())
    with listen(args.port) as listener:
        port = listener.getsockname()[1]
        secret = lasting_secret(port)
        address = f"http://127.0.0.1:{port}/?token={secret}" + "#play" * args.play
        terminal.show(f"The workbench is at {terminal.paint(address, 'bold')}", "Ctrl-C stops it.")
        sys.stdout.flush()
        if not args.no_browser and sys.stdout.isatty():
            threading.Thread(target=_show, args=[address], daemon=True).start()
        with suppress(KeyboardInterrupt):
            serve(create_app(folder, secret, text, args.seconds), listener)
    return Exit.DONE


def _opened(args: argparse.Namespace) -> tuple[Path | None, str | None]:
    """The file to edit, or else the text to start from. A file that holds a link is never saved over."""
    from gridwright.formats.detect import kind_of
    from gridwright.formats.read import read_content
    from gridwright.workbench.starts import as_file

    text, file = options.input_text(args), options.input_file(args)
    if rules := options.rules_of(args):
        return None, as_file(read_content(text, file, files=True, genre=args.genre, rules=rules), args.seconds)
    is_puzzle_file = kind_of(text) == "puzzle_file"
    if file and os.path.isfile(file) and (is_puzzle_file or not text.strip()):
        return Path(os.path.abspath(file)), None  # even with a mistake in it, which the page shows at its line
    if is_puzzle_file:
        return None, text
    if not text.strip():
        raise PuzzleError("The input is empty.")
    document = read_content(text, file, files=False, genre=args.genre)
    return None, text if document.origin == "penpa" and document.unread and not args.genre else as_file(
        document, args.seconds
    )


def _show(address: str) -> None:
    import webbrowser
    from tempfile import NamedTemporaryFile

    if sys.platform in ("win32", "darwin"):
        webbrowser.open(address)
    # Without a display, a text browser would take over the terminal.
    elif any(map(os.environ.get, ("DISPLAY", "WAYLAND_DISPLAY", "BROWSER"))):
        # Here any account can read a command line, so the browser is given a private file that leads to the address.
        # A confined browser, such as Ubuntu's, sees neither /tmp nor hidden files.
        with suppress(OSError), NamedTemporaryFile("w", prefix="gridwright-", suffix=".html", dir=Path.home()) as page:
            atexit.register(page.close)
            page.write(f'<!doctype html><meta http-equiv="refresh" content="0; url={address}">')
            page.flush()
            webbrowser.open(Path(page.name).as_uri())
            time.sleep(_BROWSER_START)
