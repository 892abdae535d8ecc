"""Runs the workbench under uvicorn, on loopback."""

from __future__ import annotations

import os
import socket

import uvicorn
from starlette.applications import Starlette

from gridwright.errors import PuzzleError

# A browser keeps unsaved work by address, so the usual port is a fixed one.
USUAL_PORTS = range(8642, 8662)


def listen(port: int | None) -> socket.socket:
    """A listening socket on that port, on any free one for 0, or on the first free usual one for None."""
    for number in USUAL_PORTS if port is None else [port]:
        listener = socket.socket(socket.AF_INET, socket.SOCK_STREAM, socket.IPPROTO_TCP)
        try:
            if os.name == "posix":  # elsewhere this would share a port that is in use
                listener.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
            listener.bind(("127.0.0.1", number))
            listener.listen(128)
        except OSError as error:
            listener.close()
            cause = f"Cannot listen on port {number}: {error.strerror or error}."
        else:
            return listener
    raise PuzzleError(cause, suggestion="Choose another with --port.")


def serve(app: Starlette, listener: socket.socket) -> None:
    """Answer requests until interrupted."""
    config = uvicorn.Config(
        app, log_level="critical", ws="none", proxy_headers=False, server_header=False, timeout_graceful_shutdown=1
    )
    uvicorn.Server(config).run([listener])
