"""Whether the server is ready, and the stream of its changes."""

import math
from collections.abc import AsyncIterator
from contextlib import aclosing
from importlib.metadata import version
from typing import Annotated

from fastapi import APIRouter, Query, Response
from fastapi.responses import StreamingResponse

from ginsight.api.forms.server import HealthJson
from ginsight.api.routes.services import Served

router = APIRouter(tags=["Server"])


class EventStream(StreamingResponse):
    media_type = "text/event-stream"


@router.get("/api/v1/health", summary="Wait until the server is ready")
async def health(served: Served) -> HealthJson:
    """Answers once the models are loaded."""
    await served.ready()
    return HealthJson(status="ok", version=version("ginsight"))


@router.get(
    "/api/v1/events",
    response_class=Response,
    responses={200: {"content": {EventStream.media_type: {}}}},
    summary="Follow changes",
)
async def events(
    served: Served,
    seconds: Annotated[
        float | None,
        Query(ge=0, description="End the stream after so long.", openapi_examples={"brief": {"value": 2}}),
    ] = None,
) -> EventStream:
    """Server-sent events: `sheet` and `deleted` name a game by its `id`, and `draft` names a draft."""
    stream = served.events.stream(math.inf if seconds is None else seconds)
    hello = await anext(stream, b"")  # takes a place, or is refused while a status can still be sent

    async def whole() -> AsyncIterator[bytes]:
        async with aclosing(stream):
            yield hello
            async for event in stream:
                yield event

    return EventStream(whole())
