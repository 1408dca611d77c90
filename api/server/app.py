"""The laptop's web application: the routes and the page, behind the guard."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from pathlib import Path

from fastapi import FastAPI
from starlette.middleware.cors import CORSMiddleware

from ginsight.api.errors import Refusal
from ginsight.api.folder import Store
from ginsight.api.routes.app import create_api
from ginsight.api.routes.services import Services
from ginsight.api.server import page, phones
from ginsight.api.server.access import Access
from ginsight.api.server.connections import LimitUploads
from ginsight.api.server.guard import Guard
from ginsight.api.server.key import Key
from ginsight.api.server.threads import ThreadedServices
from ginsight.vision import Reader

_SWEEP_SECONDS = 3600
"""How long past its day an unsaved photo may stay on disk."""


def create_app(data: Path, access: Access | None = None, reader: Reader | None = None) -> FastAPI:
    """An app that keeps its games in the folder `data`. Raises `Refusal` if that folder cannot be used."""
    store, access = Store(data), access or Access()
    store.database.require_writable()
    key = Key(data)  # only now, so that a folder that is refused is left untouched
    store.database.keep_reserve()
    services = ThreadedServices(store, lambda: reader or Reader())
    app = create_api(services, _lifespan)
    app.state.access, app.state.key = access, key
    app.include_router(phones.router)
    app.include_router(page.router)
    app.add_middleware(LimitUploads)
    app.add_middleware(Guard, access=access, key=key, services=services)
    if access.apps:
        # Outside the guard: a browser asks leave without the key, and the app must be able to read a refusal.
        app.add_middleware(
            CORSMiddleware,
            allow_origins=access.apps,
            allow_methods=["*"],
            allow_headers=["Authorization"],
            allow_private_network=True,
            expose_headers=["Content-Disposition", "Retry-After"],
        )
    return app


@asynccontextmanager
async def _lifespan(app: FastAPI) -> AsyncIterator[None]:
    services: Services = app.state.services
    sweeping = asyncio.create_task(_sweep(services))
    try:
        yield
    finally:
        sweeping.cancel()
        services.close()


async def _sweep(services: Services) -> None:
    while True:
        with suppress(Refusal):  # the next save tells the players what is wrong with the folder
            await services.run(services.sweep)
        await asyncio.sleep(_SWEEP_SECONDS)
