"""The server's routes: the page, its files, and its questions."""

from __future__ import annotations

import asyncio
import json
import mimetypes
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import asynccontextmanager
from typing import Any

import font_source_sans_pro
from starlette.applications import Starlette
from starlette.concurrency import run_in_threadpool
from starlette.middleware import Middleware
from starlette.requests import ClientDisconnect, Request
from starlette.responses import Response
from starlette.routing import Mount, Route
from starlette.staticfiles import StaticFiles

from gridwright.doors.batch.worker import Failed
from gridwright.doors.server.folder import Changed, Folder, is_foreign
from gridwright.doors.server.guard import GREETING, Guard
from gridwright.doors.server.secret import Lock
from gridwright.doors.server.workers import Solvers
from gridwright.errors import PuzzleError
from gridwright.workbench import PAGE
from gridwright.workbench.jobs import JOBS, Answer, Job, error_answer
from gridwright.workbench.question import field_of

_LONGEST = 3600  # seconds for any one job

Handler = Callable[[Request, dict[str, Any]], Awaitable[Answer]]


def _route(path: str, handler: Handler) -> Route:
    """A route from one JSON object to another."""

    async def endpoint(request: Request) -> Response:
        try:
            try:
                body = await request.json()
            except (ValueError, RecursionError, ClientDisconnect):
                body = None
            if not isinstance(body, dict):
                raise PuzzleError("The request is not a JSON object.")
            answer, status = await handler(request, body), 200
        except PuzzleError as error:
            answer, status = error_answer(error), 400
        except Failed as failure:
            answer, status = error_answer(PuzzleError(f"The solver gave no answer: {failure}.")), 500
        return Response(json.dumps(answer), status, media_type="application/json")

    return Route(path, endpoint, methods=["POST"])


def create_app(folder: Folder, secret: str, text: str | None = None, seconds: float = 60) -> Starlette:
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

    def file_of(body: dict[str, Any]) -> str:
        # A page may not know yet that the server was started again elsewhere.
        if body.get("folder", str(folder.path)) != str(folder.path):
            raise PuzzleError(f"The server is now in another folder, {folder.path}.")
        return field_of(body, "file", str)

    async def greeting(request: Request, body: dict[str, Any]) -> Answer:
        return lock.greeting(field_of(body, "nonce", str))

    async def opening(request: Request, body: dict[str, Any]) -> Answer:
        files = await run_in_threadpool(folder.names)
        foreign = text is not None and is_foreign(text)
        return {"folder": str(folder.path), "file": folder.opened, "text": text, "foreign": foreign, "files": files}

    async def read(request: Request, body: dict[str, Any]) -> Answer:
        saved = await run_in_threadpool(folder.read, file_of(body))
        foreign = saved is not None and await run_in_threadpool(is_foreign, saved.text)
        return {"saved": saved and saved._asdict(), "foreign": foreign}

    async def save(request: Request, body: dict[str, Any]) -> Answer:
        name, content = file_of(body), field_of(body, "text", str)
        try:
            return {"saved": (await run_in_threadpool(folder.save, name, content, body.get("stamp")))._asdict()}
        except Changed as changed:
            return {"changed": changed.now._asdict()}

    async def ask(request: Request, body: dict[str, Any]) -> Answer:
        if (name := request.path_params["job"]) not in JOBS:
            raise PuzzleError(f"There is no question '{name[:40]}'.")
        file = str(folder.locate(file_of(body))) if body.get("file") else None
        allowed = min(seconds * min(max(1, field_of(body, "patience", int, 1)), _LONGEST), max(seconds, _LONGEST))
        # The page calls a question off by closing its connection, and so does a tab that is closed.
        return await request.app.state.solvers.ask(Job(name, body, file, allowed), request.receive) or {}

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
