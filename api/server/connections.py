"""Keeping uploads that stall or crowd in from using up the server's files."""

import asyncio

from starlette.datastructures import Headers
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from ginsight.api.errors import Refusal

STALL_SECONDS = 30.0
"""Of silence in the middle of a request. A phone at the edge of the Wi-Fi recovers sooner or not at all."""
SLOWEST_BYTES_A_SECOND = 2000
"""An upload that trickles in more slowly would take half an hour over one photo."""
MOST_UPLOADS = 48
"""At once: twice the photo queue. Each holds a socket and up to two files, and macOS allows a process 256."""


class LimitUploads:
    """Refuses a body that stalls, and an upload beyond those that can be held open together."""

    def __init__(self, app: ASGIApp) -> None:
        self.app = app
        self._uploads = 0

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http" or scope["method"] in ("GET", "HEAD"):
            return await self.app(scope, receive, send)
        is_upload = Headers(scope=scope).get("content-type", "").lower().startswith("multipart/")
        crowded = is_upload and self._uploads >= MOST_UPLOADS
        clock = asyncio.get_running_loop().time
        deadline, ended, refused = clock() + STALL_SECONDS, False, False

        async def receive_in_time() -> Message:
            nonlocal deadline, ended, refused
            if ended:
                return await receive()
            if crowded:
                refused = True
                raise Refusal("busy", "Too many photos are arriving at once. Try again in a moment.")
            try:
                async with asyncio.timeout_at(deadline):
                    message = await receive()
            except TimeoutError:
                refused = True
                raise Refusal("too_slow", "The request stalled on its way here. Send it again.") from None
            earned = len(message.get("body", b"")) / SLOWEST_BYTES_A_SECOND
            deadline, ended = min(deadline + earned, clock() + STALL_SECONDS), not message.get("more_body")
            return message

        async def send_and_hang_up(message: Message) -> None:
            if refused and message["type"] == "http.response.start":
                message["headers"] = [*message["headers"], (b"connection", b"close")]
            await send(message)

        self._uploads += is_upload
        try:
            await self.app(scope, receive_in_time, send_and_hang_up)
        finally:
            self._uploads -= is_upload
