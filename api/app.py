"""The web application, put together."""

import asyncio
import pkgutil
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from importlib import import_module
from importlib.metadata import version
from pathlib import Path
from typing import Any

from fastapi import APIRouter, FastAPI

from ginsight.api import routes
from ginsight.api.errors import Refusal
from ginsight.api.limits import MAX_FIELD_BYTES
from ginsight.api.server.access import Access
from ginsight.api.server.bodies import LimitBodies
from ginsight.api.server.guard import Guard
from ginsight.api.server.refusals import Refused, answer_refusals
from ginsight.api.services import Services
from ginsight.api.store.folder import Store
from ginsight.vision import Reader

_SWEEP_SECONDS = 3600
"""How long past its day an unsaved photo may stay on disk."""


def create_app(data: Path, access: Access | None = None, reader: Reader | None = None) -> FastAPI:
    """An app that keeps its games in the folder `data`. Raises `Refusal` if that folder cannot be used."""
    store = Store(data)
    store.database.require_writable()
    services = Services(store, access or Access(), lambda: reader or Reader())
    app = FastAPI(
        title="Ginsight",
        summary="Score Gin Rummy from photos or typed cards, and keep the sheet.",
        version=version("ginsight"),
        docs_url=None,  # FastAPI's own pages load from a CDN
        redoc_url=None,
        redirect_slashes=False,
        lifespan=_lifespan,
        form_limits={"max_files": 4, "max_fields": 16, "max_part_size": MAX_FIELD_BYTES},
        responses={"4XX": {"model": Refused, "description": "Refused, with the reason."}},
        telemetry={"auto_configure": False},
    )
    app.state.services = services
    for router in routers():
        app.include_router(router)
    answer_refusals(app)
    app.add_middleware(LimitBodies)
    app.add_middleware(Guard, access=services.access, events=services.events)
    whole_schema = app.openapi
    app.openapi = lambda: _public(whole_schema())  # type: ignore[method-assign]
    return app


def routers() -> list[APIRouter]:
    modules = pkgutil.iter_modules(routes.__path__, f"{routes.__name__}.")
    return [import_module(module.name).router for module in modules]


def _public(schema: dict[str, Any]) -> dict[str, Any]:
    """The OpenAPI document without the page's own routes, and without the shapes that only they use."""
    paths = {path: item for path, item in schema["paths"].items() if path.startswith("/api/")}
    shapes, used = schema["components"]["schemas"], dict[str, Any]()
    while more := {
        name: shapes[name] for name in shapes if name not in used and f"/{name}'" in f"{paths}{used}"
    }:
        used |= more
    return {**schema, "paths": paths, "components": {"schemas": dict(sorted(used.items()))}}


@asynccontextmanager
async def _lifespan(app: FastAPI) -> AsyncIterator[None]:
    services: Services = app.state.services
    sweeping = asyncio.create_task(_sweep(services.store))
    try:
        yield
    finally:
        sweeping.cancel()
        services.close()


async def _sweep(store: Store) -> None:
    while True:
        with suppress(Refusal):  # the next save tells the players what is wrong with the folder
            await asyncio.to_thread(store.drafts.sweep)
        await asyncio.sleep(_SWEEP_SECONDS)
