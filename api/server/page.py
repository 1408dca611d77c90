"""The page and the API's docs page: static files, all of them from this package."""

import zlib
from importlib.resources import files
from pathlib import Path, PurePath

from fastapi import APIRouter, Request, Response
from fastapi.responses import HTMLResponse
from starlette.staticfiles import StaticFiles

router = APIRouter(include_in_schema=False)

_FOLDER = Path(str(files("ginsight.api") / "static"))
_FILES = StaticFiles(directory=_FOLDER)

# Python asks the Windows registry, which often calls scripts plain text; browsers then refuse to run them.
_MEDIA_TYPES = {
    ".css": "text/css; charset=utf-8",
    ".html": "text/html; charset=utf-8",
    ".js": "text/javascript; charset=utf-8",
    ".svg": "image/svg+xml",
    ".woff2": "font/woff2",
}


@router.api_route("/", methods=["GET", "HEAD"])
def page() -> Response:
    """It names its files under a stamp that changes when any does, so a phone need not ask after each of them."""
    contents = b"".join(each.read_bytes() for each in sorted(_FOLDER.rglob("*.*")))
    stamped = f"/static/@{zlib.crc32(contents):x}/"
    return HTMLResponse((_FOLDER / "index.html").read_text("utf-8").replace("/static/", stamped))


@router.get("/docs")
async def docs(request: Request) -> Response:
    return await asset(request, "docs/index.html")


@router.get("/static/@{stamp}/{name:path}")
async def stamped_asset(request: Request, name: str) -> Response:
    response = await asset(request, name)
    response.headers["Cache-Control"] = "max-age=31536000, immutable"
    return response


@router.get("/static/{name:path}")
async def asset(request: Request, name: str) -> Response:
    response = await _FILES.get_response(name, request.scope)
    response.headers["Content-Type"] = _MEDIA_TYPES.get(PurePath(name).suffix, "text/plain; charset=utf-8")
    return response
