"""The page and the API's docs page: static files, all of them from this package."""

from importlib.resources import files
from pathlib import PurePath

from fastapi import APIRouter, Request, Response
from starlette.staticfiles import StaticFiles

router = APIRouter(include_in_schema=False)

_FILES = StaticFiles(directory=str(files("ginsight.api") / "static"))

# Python asks the Windows registry, which often calls scripts plain text; browsers then refuse to run them.
_MEDIA_TYPES = {
    ".css": "text/css; charset=utf-8",
    ".html": "text/html; charset=utf-8",
    ".js": "text/javascript; charset=utf-8",
    ".svg": "image/svg+xml",
    ".woff2": "font/woff2",
}


@router.api_route("/", methods=["GET", "HEAD"])
async def page(request: Request) -> Response:
    return await asset(request, "index.html")


@router.get("/docs")
async def docs(request: Request) -> Response:
    return await asset(request, "docs/index.html")


@router.get("/static/{name:path}")
async def asset(request: Request, name: str) -> Response:
    response = await _FILES.get_response(name, request.scope)
    response.headers["Content-Type"] = _MEDIA_TYPES.get(PurePath(name).suffix, "text/plain; charset=utf-8")
    return response
