"""The server's routes: the page, its files, and its questions."""

from __future__ import annotations

import asyncio
import json
import mimetypes
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import asynccontextmanager
from pathlib import Path
from typing import Any

import font_source_sans_pro
from starlette.applications import Starlette
from starlette.concurrency import run_in_threadpool
from starlette.middleware import Middleware
from starlette.requests import ClientDisconnect, Request
from starlette.responses import Response
from starlette.routing import Mount, Route
from starlette.staticfiles import StaticFiles

from gridwright.batch.worker import Failed
from gridwright.errors import PuzzleError
from gridwright.web.folder import Changed, Folder
from gridwright.web.guard import Guard
from gridwright.web.jobs import JOBS, Answer, Job, error_answer
from gridwright.web.question import field_of
from gridwright.web.solvers import Solvers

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


def create_app(folder: Folder, text: str | None = None, seconds: float = 60) -> Starlette:
    """The workbench on a folder. It opens with the folder's opened file, or else with `text`.

    `seconds` is the time for each question, until the page asks for more.
    """

    @asynccontextmanager
    async def lifespan(app: Starlette) -> AsyncIterator[None]:
        app.state.solvers = solvers = Solvers()
        warming = asyncio.create_task(solvers.warm())
        try:
            yield
        finally:
            warming.cancel()
            solvers.close()

    async def opening(request: Request, body: dict[str, Any]) -> Answer:
        files = await run_in_threadpool(folder.names)
        return {"folder": str(folder.path), "file": folder.opened, "text": text, "files": files}

    async def read(request: Request, body: dict[str, Any]) -> Answer:
        saved = await run_in_threadpool(folder.read, field_of(body, "file", str))
        return {"saved": saved and saved._asdict()}

    async def save(request: Request, body: dict[str, Any]) -> Answer:
        name, content = field_of(body, "file", str), field_of(body, "text", str)
        try:
            return {"saved": (await run_in_threadpool(folder.save, name, content, body.get("stamp")))._asdict()}
        except Changed as changed:
            return {"changed": changed.now._asdict()}

    async def ask(request: Request, body: dict[str, Any]) -> Answer:
        if (name := request.path_params["job"]) not in JOBS:
            raise PuzzleError(f"There is no question '{name[:40]}'.")
        file = str(folder.locate(field_of(body, "file", str))) if body.get("file") else None
        allowed = min(seconds * min(max(1, field_of(body, "patience", int, 1)), _LONGEST), max(seconds, _LONGEST))
        # The page calls a question off by closing its connection, and so does a tab that is closed.
        return await request.app.state.solvers.ask(Job(name, body, file, allowed), request.receive) or {}

    mimetypes.add_type("text/javascript", ".js")  # the registry of some Windows machines says otherwise
    routes = [
        _route("/api/opening", opening),
        _route("/api/read", read),
        _route("/api/save", save),
        _route("/api/{job}", ask),
        Mount("/fonts", StaticFiles(directory=font_source_sans_pro.font_directory)),
        Mount("/", StaticFiles(directory=Path(__file__).with_name("page"), html=True)),
    ]
    return Starlette(routes=routes, middleware=[Middleware(Guard)], lifespan=lifespan)
