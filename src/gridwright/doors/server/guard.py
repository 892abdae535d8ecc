"""Lets through only the workbench's own page with its secret, and only requests of a sane size."""

from __future__ import annotations

import re

from starlette.datastructures import Headers, MutableHeaders
from starlette.responses import JSONResponse
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from gridwright import limits
from gridwright.doors.server.secret import Lock

REQUEST_BYTES = 2 * limits.FILE_BYTES  # a whole file, with room for JSON's escapes and a player's marks
GREETING = "/api/greeting"  # where a page learns what it needs to make its pass

# Any port, so that a forwarded one works. A name that someone else's DNS points at loopback is refused.
_HOST = re.compile(r"(127\.0\.0\.1|localhost|\[::1\])(:\d{1,5})?", re.IGNORECASE)
_HEADERS = {
    "content-security-policy": (
        "default-src 'self'; img-src 'self' blob:; object-src 'none'; base-uri 'none'; form-action 'none'; "
        "frame-ancestors 'none'"
    ),
    "x-content-type-options": "nosniff",
    "referrer-policy": "no-referrer",
    "cross-origin-resource-policy": "same-origin",
    "cache-control": "no-cache",
}


def _refusal(scope: Scope, lock: Lock) -> tuple[int, str] | None:
    headers = Headers(scope=scope)
    host = headers.get("host", "")
    if not _HOST.fullmatch(host):
        return 403, "The workbench answers only at 127.0.0.1 or localhost."
    if headers.get("origin", f"http://{host}").lower() != f"http://{host}".lower():
        return 403, "The workbench answers only its own page."
    if scope["method"] in ("GET", "HEAD"):  # the page's own files, which hold nothing of the user's
        return None
    # A form on another site cannot send this type.
    if headers.get("content-type", "").partition(";")[0].strip().lower() != "application/json":
        return 415, "The request must be JSON."
    length = headers.get("content-length", "")
    if not length.isdecimal() or "transfer-encoding" in headers:
        return 411, "The request must state its length."
    if len(length) > 12 or int(length) > REQUEST_BYTES:
        return 413, f"The request is larger than the limit of {REQUEST_BYTES // 10**6} MB."
    if scope["path"] != GREETING and not lock.admits(headers.get("authorization", "")):
        return 401, "The request lacks the server's secret. Open the address that 'gridwright serve' printed."
    return None


class Guard:
    """Middleware that refuses what it should before any of the body is read, and hardens every response."""

    def __init__(self, app: ASGIApp, lock: Lock) -> None:
        self._app, self._lock = app, lock

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        async def hardened(message: Message) -> None:
            if message["type"] == "http.response.start":
                MutableHeaders(scope=message).update(_HEADERS)
            await send(message)

        app = self._app
        if scope["type"] == "http" and (refusal := _refusal(scope, self._lock)):
            app = JSONResponse({"error": {"message": refusal[1], "line": None}}, refusal[0])
        await app(scope, receive, hardened)
