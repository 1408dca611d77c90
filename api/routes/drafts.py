"""A photographed hand that is not saved yet: its verdict, answers, corrections and pictures."""

import zlib
from typing import Annotated, Literal

from fastapi import APIRouter, Form, Response

from ginsight.api.drafts.actions import Beginning, JudgedDraft
from ginsight.api.drafts.new_case import read_case
from ginsight.api.drafts.review_forms import CorrectionJson, ReviewJson, VersionJson, review_json
from ginsight.api.drafts.verdict_forms import ChosenJson
from ginsight.api.limits import MAX_MADE_UP_ID_LENGTH
from ginsight.api.live.forms import UnsavedJson
from ginsight.api.parsing import parse_given_rules, parse_upcard
from ginsight.api.routes.live import Sides
from ginsight.api.routes.photos import PhotoFile, RulesField, UpcardField, draft_json, open_upload
from ginsight.api.routes.services import Served

router = APIRouter(tags=["Photos"])

UploadId = Annotated[str | None, Form(max_length=MAX_MADE_UP_ID_LENGTH)]


class JpegResponse(Response):
    media_type = "image/jpeg"


def _review(draft: JudgedDraft) -> ReviewJson:
    # A photo that is undone leaves its number to the next, which the page must not take for the same.
    photos = [
        f"/ui/drafts/{draft.id}/photos/{number}?v={zlib.crc32(repr(reading).encode()):x}"
        for number, reading in enumerate(draft.verdict.readings)
    ]
    return review_json(draft_json(draft), draft.case, draft.verdict, photos, draft.progress)


@router.get("/api/v1/drafts/{draft_id}", summary="Get a draft's verdict")
async def get_draft(served: Served, draft_id: str) -> ReviewJson:
    """The verdict after all answers so far."""
    return _review(await served.run(served.drafts.get, draft_id))


@router.post("/api/v1/drafts/{draft_id}/answers", summary="Answer a question")
async def answer(served: Served, draft_id: str, body: ChosenJson) -> ReviewJson:
    """Make one of a question's choices, and get the new verdict. Sending it twice answers once."""
    return _review(await served.run(served.reviews.answer, draft_id, body.choice))


@router.get(
    "/api/v1/drafts/{draft_id}/{number}/picture.jpg",
    response_class=Response,
    responses={200: {"content": {JpegResponse.media_type: {}}}},
    summary="An annotated picture",
)
async def picture(served: Served, draft_id: str, number: int) -> JpegResponse:
    """One photo with its melds, deadwood and layoffs marked. A verdict's `annotated` has the address."""
    return JpegResponse(await served.run_photo(served.drafts.picture, draft_id, number))


@router.post("/ui/drafts")
async def start_review(
    served: Served,
    photo: PhotoFile,
    sides: Sides,
    rules: RulesField = "standard",
    upcard: UpcardField = "",
    game: Annotated[str | None, Form()] = None,
    revision: Annotated[int | None, Form(ge=0)] = None,
    replaces: Annotated[str | None, Form()] = None,
    request_id: UploadId = None,
) -> ReviewJson:
    terms = parse_given_rules(rules), parse_upcard(upcard)
    beginning = Beginning(game, revision, sides, request_id, replaces)

    def work() -> JudgedDraft:
        photos = [open_upload(photo)]
        return served.drafts.open(photos, read_case(served.reader(), photos, *terms, None), beginning)

    return _review(await served.run_photo(work))


@router.get("/ui/games/{id}/unsaved")
async def unsaved(served: Served, id: str) -> UnsavedJson:
    return await served.run(
        lambda: UnsavedJson(hands=served.drafts.unsaved(id), call=served.calls.latest(id))
    )


@router.delete("/ui/drafts/{draft_id}", status_code=204)
async def discard(served: Served, draft_id: str) -> None:
    await served.run(served.drafts.discard, draft_id)


@router.post("/ui/drafts/{draft_id}/undo")
async def undo(served: Served, draft_id: str, body: VersionJson) -> ReviewJson:
    return _review(await served.run(served.reviews.undo, draft_id, body.version))


@router.put("/ui/drafts/{draft_id}")
async def correct(served: Served, draft_id: str, correction: CorrectionJson) -> ReviewJson:
    return _review(await served.run(served.reviews.correct, draft_id, correction))


@router.post("/ui/drafts/{draft_id}/photos")
async def add_photo(
    served: Served,
    draft_id: str,
    photo: PhotoFile,
    shows: Annotated[Literal["close-up", "hand"], Form(alias="as")] = "close-up",
    request_id: UploadId = None,
) -> ReviewJson:
    def work() -> JudgedDraft:
        add = served.reviews.add_other_hand if shows == "hand" else served.reviews.add_close_up
        opened = open_upload(photo)
        return add(draft_id, opened, served.reader().read(opened), request_id)

    return _review(await served.run_photo(work))


@router.get("/ui/drafts/{draft_id}/photos/{number}")
async def plain_photo(served: Served, draft_id: str, number: int) -> JpegResponse:
    return JpegResponse(await served.run(served.drafts.photo, draft_id, number))
