"""The server's routes: the page, its files, and its questions."""

from __future__ import annotations

import asyncio
import json
import mimetypes
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import asynccontextmanager

import font_source_sans_pro
from starlette.applications import Starlette
from starlette.concurrency import run_in_threadpool
from starlette.middleware import Middleware
from starlette.requests import ClientDisconnect, Request
from starlette.responses import Response
from starlette.routing import Mount, Route
from starlette.staticfiles import StaticFiles

from gridwright.doors.server.folder import Changed, Folder, is_foreign
from gridwright.doors.server.guard import GREETING, Guard
from gridwright.doors.server.secret import Lock
from gridwright.doors.server.solvers import Solvers
from gridwright.doors.worker import Failed
from gridwright.errors import PuzzleError
from gridwright.workbench import PAGE
from gridwright.workbench.requests import Answer, Job, call_with, error_answer

_LONGEST = 3600  # seconds for any one job


def _route(path: str, handler: Callable[..., Awaitable[Answer]]) -> Route:
    """A route from one JSON object to another. The handler gets the request, and the object's fields by keyword."""

    async def endpoint(request: Request) -> Response:
        try:
            try:
                body = await request.json()
            except (ValueError, RecursionError, ClientDisconnect):
                body = None
            if not isinstance(body, dict):
                raise PuzzleError("The request is not a JSON object.")
            answer, status = await call_with(handler, body, request), 200
        except PuzzleError as error:
            answer, status = error_answer(error), 400
        except Failed as failure:
            answer, status = error_answer(PuzzleError(f"The solver gave no answer: {failure}.")), 500
        return Response(json.dumps(answer), status, media_type="application/json")

    return Route(path, endpoint, methods=["POST"])


def create_app(served: Folder, secret: str, text: str | None = None, seconds: float = 60) -> Starlette:
    """The workbench on a folder. It opens with the folder's opened file, or else with `text`.

    Only a page that knows `secret` is answered. `seconds` is the time for each question, until it asks for more.
    """
    lock = Lock(secret)

    @asynccontextmanager
    async def lifespan(app: Starlette) -> AsyncIterator[None]:
        app.state.solvers = solvers = Solvers()
        warming = asyncio.create_task(solvers.warm())
        try:
            yield
        finally:
            warming.cancel()
            solvers.close()

    def check_folder(meant: str | None) -> None:
        # A page may not know yet that the server was started again elsewhere.
        if meant not in (None, str(served.path)):
            raise PuzzleError(f"The server is now in another folder, {served.path}.")

    async def greeting(request: Request, *, nonce: str) -> Answer:
        return lock.greeting(nonce)

    async def opening(request: Request) -> Answer:
        files = await run_in_threadpool(served.names)
        foreign = text is not None and is_foreign(text)
        return {"folder": str(served.path), "file": served.opened, "text": text, "foreign": foreign, "files": files}

    async def read(request: Request, *, file: str, folder: str | None = None) -> Answer:
        check_folder(folder)
        saved = await run_in_threadpool(served.read, file)
        foreign = saved is not None and await run_in_threadpool(is_foreign, saved.text)
        return {"saved": saved and saved._asdict(), "foreign": foreign}

    async def save(
        request: Request, *, file: str, text: str, stamp: str | None = None, folder: str | None = None
    ) -> Answer:
        check_folder(folder)
        try:
            return {"saved": (await run_in_threadpool(served.save, file, text, stamp))._asdict()}
        except Changed as changed:
            return {"changed": changed.now._asdict()}

    async def ask(request: Request, *, file: str | None = None, folder: str | None = None, patience: int = 1) -> Answer:
        if file:
            check_folder(folder)
        path = str(served.locate(file)) if file else None
        allowed = min(seconds * min(max(1, patience), _LONGEST), max(seconds, _LONGEST))
        job = Job(request.path_params["job"], await request.json(), path, allowed)
        # The page calls a question off by closing its connection, and so does a tab that is closed.
        return await request.app.state.solvers.ask(job, request.receive) or {}

    mimetypes.add_type("text/javascript", ".js")  # the registry of some Windows machines says otherwise
    routes = [
        _route(GREETING, greeting),
        _route("/api/opening", opening),
        _route("/api/read", read),
        _route("/api/save", save),
        _route("/api/{job}", ask),
        Mount("/fonts", StaticFiles(directory=font_source_sans_pro.font_directory)),
        Mount("/", StaticFiles(directory=PAGE, html=True)),
    ]
    return Starlette(routes=routes, middleware=[Middleware(Guard, lock)], lifespan=lifespan)
