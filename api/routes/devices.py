"""Bringing phones in, and keeping them in step."""

import io

import segno
from fastapi import APIRouter, Depends, Request, Response
from fastapi.responses import StreamingResponse

from ginsight.api.errors import Refusal
from ginsight.api.server.guard import from_laptop
from ginsight.api.services import Served

router = APIRouter(prefix="/ui")


async def _require_laptop(request: Request) -> None:
    if not from_laptop(request):
        raise Refusal("laptop_only", "This is shown on the laptop only.", 403)


_LAPTOP_ONLY = [Depends(_require_laptop)]


@router.get("/connect", dependencies=_LAPTOP_ONLY)
def how_to_connect(served: Served) -> dict[str, object]:
    access = served.access
    links = access.links()
    return {
        "lan": access.key is not None,
        "https": any(link.startswith("https:") for link in links),
        "url": links[0] if links else None,
        "other_urls": links[1:],
        # Part of the key in the address makes a browser fetch the picture again after a reset.
        "qr": f"/ui/connect/qr.svg?v={links[0][-4:]}" if links else None,
        "phone_connected": access.phone_connected,
    }


@router.get("/connect/qr.svg", dependencies=_LAPTOP_ONLY)
def qr_code(served: Served) -> Response:
    links = served.access.links()
    if not links:
        raise Refusal("no_address", "Phones cannot connect: start with --lan, on a network.", 404)
    picture = io.BytesIO()
    segno.make_qr(links[0]).save(picture, kind="svg", scale=8, light="white", omitsize=True)
    return Response(picture.getvalue(), media_type="image/svg+xml", headers={"Cache-Control": "no-store"})


@router.post("/connect/reset", dependencies=_LAPTOP_ONLY)
def reset_key(served: Served) -> dict[str, object]:
    """Shut out every phone until it scans the new code."""
    if served.access.key:
        served.access.key.reset()
        served.access.phone_connected = False
        served.events.hang_up()
    return how_to_connect(served)


@router.get("/events")
async def events(served: Served) -> StreamingResponse:
    return StreamingResponse(served.events.stream(), media_type="text/event-stream")
