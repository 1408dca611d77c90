"""All that the laptop may ask without the key. A route that is not named here needs it."""

import re

from ginsight.api.routes.services import Services

_STORES_NO_GAME = re.compile(
    r"(GET|HEAD) /(docs|openapi\.json|static/.+|api/v1/health)|POST /api/v1/(score|hand|read|score/photo)"
)
_DRAFT = re.compile(r"GET /api/v1/drafts/(\w+)(?:/\d+/picture\.jpg)?|POST /api/v1/drafts/(\w+)/answers")


async def is_keyless(method: str, path: str, services: Services) -> bool:
    """Raises `Refusal` for a draft that is gone."""
    if found := _DRAFT.fullmatch(f"{method} {path}"):
        return await services.run(services.drafts.is_keyless, found[1] or found[2])
    return bool(_STORES_NO_GAME.fullmatch(f"{method} {path}"))
