"""The games kept on this laptop: their list and history, export, import and deletion."""

from typing import Annotated, Literal

from fastapi import APIRouter, Query, Response, UploadFile

from ginsight.api.games import export
from ginsight.api.games.history import history_json
from ginsight.api.games.sheet import summary_json
from ginsight.api.limits import MAX_EXPORT_BYTES
from ginsight.api.routes.games import announce
from ginsight.api.services import Served
from ginsight.api.wire import Json

router = APIRouter(prefix="/ui/games")


@router.get("")
def list_games(
    served: Served, limit: Annotated[int, Query(ge=1, le=100)] = 20, before: str | None = None
) -> Json:
    games, following = served.store.games.page(limit, before)
    return {"games": [summary_json(game) for game in games], "next": following}


@router.post("/import")
def import_game(served: Served, file: UploadFile) -> Json:
    game = export.from_json(file.file.read(MAX_EXPORT_BYTES + 1))
    return announce(served, served.scorebook.take_in(game))


@router.get("/{id}/history")
def get_history(served: Served, id: str) -> Json:
    return {"changes": list(history_json(served.store.games.get(id).game))}


@router.get("/{id}/export.{suffix}")
def export_game(served: Served, id: str, suffix: Literal["csv", "json"]) -> Response:
    stored = served.store.games.get(id)
    headers = {"Content-Disposition": f'attachment; filename="{export.file_name(stored.game, suffix)}"'}
    if suffix == "csv":
        return Response(export.to_csv(stored), headers=headers, media_type="text/csv")
    return Response(export.to_json(stored), headers=headers, media_type="application/json")


@router.delete("/{id}", status_code=204)
def delete_game(served: Served, id: str) -> None:
    served.scorebook.delete_game(id)
    served.events.publish("deleted", {"id": id})
