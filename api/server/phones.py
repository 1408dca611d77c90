"""The routes that bring phones in: the QR code and its key."""

import io
from typing import Annotated

import segno
from fastapi import APIRouter, Depends, Request, Response

from ginsight.api.errors import Refusal
from ginsight.api.forms.server import ConnectionJson
from ginsight.api.routes.services import Served
from ginsight.api.server.access import Access
from ginsight.api.server.key import Key

router = APIRouter(prefix="/ui")


async def _laptop_access(request: Request) -> Access:
    access: Access = request.app.state.access
    if not access.is_laptop(request):
        raise Refusal("laptop_only", "This is shown on the laptop only.")
    return access


async def _key(request: Request) -> Key:
    key: Key = request.app.state.key
    return key


LaptopAccess = Annotated[Access, Depends(_laptop_access)]
TheKey = Annotated[Key, Depends(_key)]


@router.get("/connect")
def how_to_connect(access: LaptopAccess, key: TheKey) -> ConnectionJson:
    links = access.links(key.text)
    return ConnectionJson(
        lan=access.lan,
        https=any(link.startswith("https:") for link in links),
        url=links[0] if links else None,
        other_urls=links[1:],
        # Part of the key in the address makes a browser fetch the picture again after a reset.
        qr=f"/ui/connect/qr.svg?v={links[0][-4:]}" if links else None,
        phone_connected=access.phone_connected,
    )


@router.get("/connect/qr.svg")
def qr_code(access: LaptopAccess, key: TheKey) -> Response:
    links = access.links(key.text)
    if not links:
        raise Refusal("no_address", "Phones cannot connect: start with --lan, on a network.")
    picture = io.BytesIO()
    segno.make_qr(links[0]).save(picture, kind="svg", scale=8, light="white", omitsize=True)
    return Response(picture.getvalue(), media_type="image/svg+xml", headers={"Cache-Control": "no-store"})


@router.post("/connect/reset")
def reset_key(served: Served, access: LaptopAccess, key: TheKey, response: Response) -> ConnectionJson:
    """Shut out every device but this one until it scans the new code."""
    key.reset()
    response.headers.update(key.cookie_header)
    access.phone_connected = False
    served.events.hang_up()
    return how_to_connect(access, key)
