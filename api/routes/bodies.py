"""Holds each request's body to the limits as it arrives, before any of it is parsed."""

from collections.abc import Callable
from typing import get_args, get_type_hints

from pydantic import BaseModel
from starlette.datastructures import Headers
from starlette.formparsers import MultiPartParser
from starlette.requests import ClientDisconnect
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from ginsight.api.errors import Refusal
from ginsight.api.limits import (
    MAX_BACKUP_UPLOAD_BYTES,
    MAX_JSON_BYTES,
    MAX_UPLOAD_BYTES,
    read_json,
    too_large,
)

RESTORE_PATH = "/ui/restore"
_UPLOAD_TYPES = ("multipart/", "image/", "application/octet-stream")


def keep_uploads_in_memory() -> None:
    """For a process that can start no thread: Starlette would use one to write a large upload to a file."""
    MultiPartParser.spool_max_size = 0  # no size is too large


def takes_json(endpoint: Callable[..., object]) -> bool:
    """Whether one of its parameters is a model. FastAPI reads any body for such a route into memory."""
    hints = [hint for name, hint in get_type_hints(endpoint).items() if name != "return"]
    kinds = [kind for hint in hints for kind in get_args(hint) or [hint]]
    return any(isinstance(kind, type) and issubclass(kind, BaseModel) for kind in kinds)


class LimitBodies:
    """Starlette's own limit is one size for all routes, and refuses in plain text."""

    def __init__(self, app: ASGIApp) -> None:
        self.app = app

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        await self.app(scope, _Body(scope, receive).receive if scope["type"] == "http" else receive, send)


class _Body:
    def __init__(self, scope: Scope, receive: Receive) -> None:
        self._scope = scope
        self._receive = receive
        self._size = 0
        self._ended = False
        headers = Headers(scope=scope)
        self._type = headers.get("content-type", "").partition(";")[0].strip().lower()
        length = headers.get("content-length", "")
        self._announced = int(length) if length.isdecimal() else 0

    async def receive(self) -> Message:
        if self._ended or self._scope["method"] in ("GET", "HEAD"):
            return await self._receive()
        if self._type == "application/json" or self._type.endswith("+json"):
            return await self._whole_json()
        # The route is known by now: nothing asks for the body before routing.
        if takes_json(self._scope["endpoint"]):
            message = await self._chunk("The request", MAX_JSON_BYTES)
            if self._size:
                raise Refusal("not_json", "Send JSON, with Content-Type: application/json.")
            return message
        if self._type.startswith(_UPLOAD_TYPES):
            is_backup = self._scope["path"].endswith(RESTORE_PATH)
            return await self._chunk("The upload", MAX_BACKUP_UPLOAD_BYTES if is_backup else MAX_UPLOAD_BYTES)
        return await self._chunk("The request", MAX_JSON_BYTES)

    async def _chunk(self, what: str, limit: int) -> Message:
        if self._announced > limit:
            raise too_large(what, limit)
        message = await self._receive()
        if message["type"] == "http.disconnect":
            raise ClientDisconnect
        self._size += len(message.get("body", b""))
        if self._size > limit:
            raise too_large(what, limit)
        self._ended = not message.get("more_body", False)
        return message

    async def _whole_json(self) -> Message:
        body = bytearray()
        while not self._ended:
            body += (await self._chunk("The request", MAX_JSON_BYTES)).get("body", b"")
        if body:
            read_json(bytes(body), "The request")
        return {"type": "http.request", "body": bytes(body), "more_body": False}
