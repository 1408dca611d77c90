"""Starting, listing, exporting, importing and deleting games."""

from typing import Annotated

from fastapi import APIRouter, File, Query, Response, UploadFile

from ginsight.api.forms.fields import Name
from ginsight.api.games.actions import Export
from ginsight.api.games.game import NewGameJson, UpcardJson
from ginsight.api.games.mending_forms import MendJson, MendPreviewJson
from ginsight.api.games.sheet_forms import GameListJson, HistoryJson, HomeJson, SheetJson
from ginsight.api.limits import MAX_EXPORT_BYTES
from ginsight.api.routes.services import Served
from ginsight.api.sharing.export import from_json

router = APIRouter(tags=["Games"])


@router.post("/api/v1/games", summary="Start a game", response_model=SheetJson)
async def start_game(served: Served, body: NewGameJson) -> Response:
    """Start a game for two players. Returns its sheet."""
    return await served.run_for_sheet(served.games.start, body)


@router.get("/api/v1/games", summary="List games")
async def list_games(
    served: Served,
    limit: Annotated[int, Query(ge=1, le=100)] = 20,
    before: Annotated[str | None, Query(description="The `next` of the page before.")] = None,
    player: Annotated[Name | None, Query(description="Any part of a player's name, in any case.")] = None,
) -> GameListJson:
    return await served.run(served.games.list, limit, before, player)


@router.get("/api/v1/games/{id}", summary="Get a game's sheet", response_model=SheetJson)
async def get_sheet(served: Served, id: str) -> Response:
    """The game's sheet: its hands, totals and bonuses."""
    return await served.run_for_sheet(served.games.sheet, id)


@router.get("/api/v1/games/{id}/export.json", summary="Export a game")
async def export_json(served: Served, id: str) -> Response:
    """The players, the rules and every change, as a file that can be imported."""
    return _download(await served.run(served.games.export, id, "json"), "application/json")


@router.get(
    "/api/v1/games/{id}/export.csv",
    response_class=Response,
    responses={200: {"content": {"text/csv": {}}}},
    summary="Export for a spreadsheet",
)
async def export_csv(served: Served, id: str) -> Response:
    return _download(await served.run(served.games.export, id, "csv"), "text/csv")


@router.post("/api/v1/games/import", summary="Import a game", response_model=SheetJson)
async def import_game(
    served: Served, file: Annotated[UploadFile, File(description="A JSON export.")]
) -> Response:
    """Importing the same file again changes nothing. It is 409 if the game here has other hands."""
    content = await file.read(MAX_EXPORT_BYTES + 1)
    return await served.run_for_sheet(lambda: served.games.take_in(from_json(content)))


@router.delete("/api/v1/games/{id}", status_code=204, summary="Delete a game")
async def delete_game(served: Served, id: str) -> None:
    """Its hands and photos go with it, for good."""
    await served.run(served.games.delete, id)


@router.get("/ui/home")
async def home(served: Served) -> HomeJson:
    return await served.run(served.games.home)


@router.post("/ui/games/{id}/mending/preview")
async def preview_mending(served: Served, id: str, body: MendJson) -> MendPreviewJson:
    return await served.run(served.mender.preview, id, body)


@router.post("/ui/games/{id}/mending", response_model=SheetJson)
async def mend(served: Served, id: str, body: MendJson) -> Response:
    return await served.run_for_sheet(served.mender.mend, id, body)


@router.get("/ui/games/{id}/history")
async def get_history(served: Served, id: str) -> HistoryJson:
    return await served.run(served.games.history, id)


@router.put("/ui/games/{id}/upcard", response_model=SheetJson)
async def turn_up(served: Served, id: str, body: UpcardJson) -> Response:
    return await served.run_for_sheet(served.games.turn_up, id, body.upcard)


@router.post("/ui/games/{id}/rematch", response_model=SheetJson)
async def rematch(served: Served, id: str) -> Response:
    return await served.run_for_sheet(served.games.rematch, id)


def _download(export: Export, media_type: str) -> Response:
    headers = {"Content-Disposition": f'attachment; filename="{export.file_name}"'}
    return Response(export.content, headers=headers, media_type=media_type)
