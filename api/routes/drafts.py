"""A photographed hand that is not saved yet: its verdict, answers, corrections and pictures."""

from typing import Annotated, Literal

from fastapi import APIRouter, Form, Response

from ginsight.api.routes.photos import NewDraft, PhotoFile, draft_json, open_upload
from ginsight.api.routes.services import Served
from ginsight.api.schemas.review import CorrectionJson, ReviewJson, review_json
from ginsight.api.schemas.verdict import ChosenJson
from ginsight.api.usecases.drafts import JudgedDraft

router = APIRouter(tags=["Photos"])


class JpegResponse(Response):
    media_type = "image/jpeg"


def _review(draft: JudgedDraft) -> ReviewJson:
    photos = [f"/ui/drafts/{draft.id}/photos/{number}" for number in range(len(draft.verdict.readings))]
    return review_json(draft_json(draft), draft.case, draft.verdict, photos)


@router.get("/api/v1/drafts/{draft_id}", summary="Get a draft's verdict")
async def get_draft(served: Served, draft_id: str) -> ReviewJson:
    """The verdict after all answers so far."""
    return _review(await served.run(served.drafts.get, draft_id))


@router.post("/api/v1/drafts/{draft_id}/answers", summary="Answer a question")
async def answer(served: Served, draft_id: str, body: ChosenJson) -> ReviewJson:
    """Make one of a question's choices, and get the new verdict. Sending it twice answers once."""
    return _review(await served.run(served.drafts.answer, draft_id, body.choice))


@router.get(
    "/api/v1/drafts/{draft_id}/{number}/picture.jpg",
    response_class=JpegResponse,
    summary="An annotated picture",
)
async def picture(served: Served, draft_id: str, number: int) -> JpegResponse:
    """One photo with its melds, deadwood and layoffs marked. A verdict's `annotated` has the address."""
    return JpegResponse(await served.run_photo(served.drafts.picture, draft_id, number))


@router.post("/ui/drafts")
async def start_review(draft: NewDraft) -> ReviewJson:
    return _review(draft)


@router.put("/ui/drafts/{draft_id}")
async def correct(served: Served, draft_id: str, correction: CorrectionJson) -> ReviewJson:
    return _review(await served.run(served.drafts.correct, draft_id, correction))


@router.post("/ui/drafts/{draft_id}/photos")
async def add_photo(
    served: Served,
    draft_id: str,
    photo: PhotoFile,
    shows: Annotated[Literal["close-up", "hand"], Form(alias="as")] = "close-up",
) -> ReviewJson:
    def work() -> JudgedDraft:
        add = served.drafts.add_other_hand if shows == "hand" else served.drafts.add_close_up
        opened = open_upload(photo)
        return add(draft_id, opened, served.reader().read(opened))

    return _review(await served.run_photo(work))


@router.get("/ui/drafts/{draft_id}/photos/{number}")
async def plain_photo(served: Served, draft_id: str, number: int) -> JpegResponse:
    return JpegResponse(await served.run(served.drafts.photo, draft_id, number))
