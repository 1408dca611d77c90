"""The page's review of a photographed hand: corrections, and further photos."""

from dataclasses import replace
from typing import Annotated, Literal

from fastapi import APIRouter, Form, Response

from ginsight.api.entry import read_rules, read_upcard
from ginsight.api.errors import Refusal
from ginsight.api.referee import Case, Verdict, judge, shapes
from ginsight.api.referee.drafts import change_case, load_case, picture_addresses
from ginsight.api.referee.record import read_answers
from ginsight.api.referee.wire import review_json
from ginsight.api.routes.photo import NewDraft, PhotoFile, open_upload
from ginsight.api.services import Served, Services
from ginsight.api.wire import Json

MOST_CLOSE_UPS = 8
"""For one draft: one for each pile on a full table."""

router = APIRouter(prefix="/ui/drafts", include_in_schema=False)


def _review(draft_id: str, case: Case, verdict: Verdict) -> Json:
    photos = [f"/ui/drafts/{draft_id}/photos/{number}" for number in range(len(verdict.readings))]
    return review_json(verdict, case.answers, draft_id, picture_addresses(draft_id, case)) | {
        "photos": photos
    }


def _changed(served: Services, draft_id: str, case: Case) -> Json:
    served.events.publish("draft", {"id": draft_id})
    return _review(draft_id, case, judge(case))


@router.post("")
async def start_review(opened: NewDraft) -> Json:
    return _review(*opened)


@router.get("/{draft_id}")
def review(served: Served, draft_id: str) -> Json:
    case = load_case(served.store.drafts, draft_id)
    return _review(draft_id, case, judge(case))


@router.put("/{draft_id}")
def correct(served: Served, draft_id: str, correction: shapes.Correction) -> Json:
    def change(case: Case) -> Case:
        given = correction.model_fields_set
        return replace(
            case,
            answers=read_answers(correction.answers.model_dump()) if "answers" in given else case.answers,
            rules=case.rules if correction.rules is None else read_rules(correction.rules),
            upcard=read_upcard(correction.upcard) if "upcard" in given else case.upcard,
        )

    return _changed(served, draft_id, change_case(served.store.drafts, draft_id, change))


@router.post("/{draft_id}/photos")
async def add_photo(
    served: Served,
    draft_id: str,
    photo: PhotoFile,
    shows: Annotated[Literal["close-up", "hand"], Form(alias="as")] = "close-up",
) -> Json:
    def work() -> Json:
        opened = open_upload(photo)
        reading = served.reader.read(opened)

        def change(case: Case) -> Case:
            if shows == "hand":
                if len(case.readings) + len(case.close_ups) > 1:
                    raise Refusal("too_many_photos", "Add the other hand straight after the first photo.")
                return replace(case, readings=(*case.readings, reading))
            if len(case.close_ups) >= MOST_CLOSE_UPS:
                raise Refusal(
                    "too_many_photos", f"A hand takes {MOST_CLOSE_UPS} close-ups. Retake the photo."
                )
            return replace(case, close_ups=(*case.close_ups, reading))

        return _changed(served, draft_id, change_case(served.store.drafts, draft_id, change, opened))

    return await served.photos.run(work)


@router.get("/{draft_id}/photos/{number}")
def plain_photo(served: Served, draft_id: str, number: int) -> Response:
    return Response(served.store.drafts.photo(draft_id, number), media_type="image/jpeg")
