"""Whether the server is ready."""

import asyncio
from importlib.metadata import version

from fastapi import APIRouter

from ginsight.api.services import Served

router = APIRouter(tags=["Server"])


@router.get("/api/v1/health")
async def health(served: Served) -> dict[str, str]:
    """Answers once the models are loaded."""
    await asyncio.shield(asyncio.wrap_future(served.loading))
    return {"status": "ok", "version": version("ginsight")}
