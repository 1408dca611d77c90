"""The listening socket, which keeps idle or countless connections from using up the server's files."""

import asyncio
import socket
import time
from contextlib import suppress
from dataclasses import dataclass
from typing import Any

from starlette.types import ASGIApp, Receive, Scope, Send

from ginsight.api.server import connections

MOST_CONNECTIONS = 128
"""More than all the streams and uploads, and with the uploads' files fewer than the 256 that macOS allows."""
_GRACE_SECONDS = 1.0
"""For a new connection to send its request, before it may be dropped to make room."""
_FULL_PAUSE_SECONDS = 0.002
"""The event loop asks again at once, which would take a whole core from the work that makes room."""


@dataclass
class _Connection:
    line: socket.socket
    idle_since: float
    requests: int = 0


class Listener(socket.socket):
    """Leaves a surplus in the system's queue, and drops idle connections: uvicorn waits for headers for ever."""

    def __init__(self, bound: socket.socket) -> None:
        super().__init__(fileno=bound.detach())
        self._open: dict[tuple[str, int], _Connection] = {}

    def accept(self) -> tuple[socket.socket, Any]:
        self._open = {peer: each for peer, each in self._open.items() if each.line.fileno() != -1}
        if len(self._open) >= MOST_CONNECTIONS:
            self._drop_idle(_GRACE_SECONDS)
            time.sleep(_FULL_PAUSE_SECONDS)
            raise BlockingIOError
        line, peer = super().accept()
        self._open[peer[:2]] = _Connection(line, time.monotonic())
        return line, peer

    def watching(self, app: ASGIApp) -> ASGIApp:
        """The app, made to tell this listener which connections have a request under way."""

        async def watched(scope: Scope, receive: Receive, send: Send) -> None:
            connection = self._open.get(scope.get("client", ()))
            if connection is None:
                return await app(scope, receive, send)
            connection.requests += 1
            try:
                await app(scope, receive, send)
            finally:
                connection.requests -= 1
                connection.idle_since = time.monotonic()

        return watched

    async def drop_stalled(self) -> None:
        while True:
            await asyncio.sleep(connections.STALL_SECONDS / 2)
            self._drop_idle(connections.STALL_SECONDS)

    def _drop_idle(self, seconds: float) -> None:
        for each in self._open.values():
            if not each.requests and time.monotonic() - each.idle_since > seconds:
                with suppress(OSError):  # the other end has gone
                    each.line.shutdown(socket.SHUT_RDWR)
