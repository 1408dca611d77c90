"""Reading and scoring photos, and correcting what was read."""

from dataclasses import replace
from typing import Annotated, Literal

from fastapi import APIRouter, Depends, File, Form, Query, Response, UploadFile

from ginsight.api.annotate import annotated
from ginsight.api.annotate.overlay import marked
from ginsight.api.entry import read_rules, read_upcard
from ginsight.api.errors import Refusal
from ginsight.api.referee import Case, PhotoSide, Verdict, judge, reading_json, shapes, verdict_json
from ginsight.api.referee.drafts import KEPT_SIDE, change_case, load_case, open_draft, picture_addresses
from ginsight.api.referee.record import read_answers
from ginsight.api.referee.wire import review_json
from ginsight.api.services import Served, Services
from ginsight.api.wire import Json
from ginsight.scoring.errors import quoted
from ginsight.vision import Photo, PhotoError, open_photo
from ginsight.vision.photo import MAX_BYTES

MOST_CLOSE_UPS = 8
"""For one draft: one for each pile on a full table."""

router = APIRouter()

PhotoFile = Annotated[UploadFile, File(description="A JPEG, HEIC, PNG, WebP or AVIF picture.")]
Opened = tuple[str, Case, Verdict]


def _open(upload: UploadFile) -> Photo:
    # An upload waits on disk, so one that is too large is refused without being brought into memory.
    if (upload.size or 0) > MAX_BYTES:
        raise PhotoError("photo_too_large", f"The file is larger than {MAX_BYTES // 2**20} MB.")
    return open_photo(upload.file.read())


def _read_side(given: str | None) -> PhotoSide | None:
    name = (given or "").strip().lower()
    try:
        return PhotoSide(name) if name else None
    except ValueError:
        message = f"knocker must be near, far, left or right, not {quoted(given)}."
        raise Refusal("bad_knocker", message) from None


async def _new_draft(
    served: Served,
    photo: Annotated[
        UploadFile, File(description="The whole table, or with `defender_photo` the knocker's hand.")
    ],
    defender_photo: Annotated[UploadFile | None, File(description="The defender's hand.")] = None,
    knocker: Annotated[
        str | None,
        Form(description="The knocker's side of one photo: near (its bottom), far, left or right."),
    ] = None,
    rules: Annotated[str | None, Form(description="A preset's name, or house rules as JSON.")] = None,
    upcard: Annotated[str | None, Form(description="The first upcard, which Oklahoma needs.")] = None,
) -> Opened:
    asked = Case((), read_rules(rules), read_upcard(upcard), _read_side(knocker))

    def work() -> Opened:
        photos = [_open(photo)]
        # A form sends a file input that was left empty as an empty file with no name.
        if defender_photo and (defender_photo.filename or defender_photo.size):
            try:
                photos.append(_open(defender_photo))
            except PhotoError as error:
                raise PhotoError(error.code, f"In defender_photo: {error.message}") from None
        case = replace(asked, readings=tuple(map(served.reader.read, photos)))
        draft_id, verdict = open_draft(served.store.drafts, photos, case)
        return draft_id, case, verdict

    return await served.photos.run(work)


NewDraft = Annotated[Opened, Depends(_new_draft)]


@router.post(
    "/api/v1/read", response_model=shapes.Reading, summary="Read the cards in a photo", tags=["Photos"]
)
async def read(served: Served, photo: PhotoFile) -> Json:
    """List every card that shows, with where it lies and how sure the reading is. Nothing is kept."""
    return await served.photos.run(lambda: reading_json(served.reader.read(_open(photo))))


@router.post("/api/v1/score/photo", response_model=shapes.Verdict, summary="Score a photo", tags=["Photos"])
async def score_photo(opened: NewDraft) -> Json:
    """Score one photo of the table, or a photo of each hand.

    Any picture that decodes gets a 200, an empty table included: look at `status`. The photos are kept for a
    day, and for good once a hand is saved with the `draft_id`.
    """
    draft_id, case, verdict = opened
    return verdict_json(verdict, draft_id, picture_addresses(draft_id, case))


@router.get(
    "/api/v1/drafts/{draft_id}/{number}/picture.jpg",
    response_class=Response,
    responses={200: {"content": {"image/jpeg": {}}}},
    summary="An annotated picture",
    tags=["Photos"],
)
async def picture(
    served: Served, draft_id: str, number: int, panel: Annotated[bool, Query(include_in_schema=False)] = True
) -> Response:
    """One photo with its melds, deadwood and layoffs marked. A verdict's `annotated` has the address."""

    def draw() -> bytes:
        drafts = served.store.drafts
        case = load_case(drafts, draft_id)
        if not 0 <= number < len(case.readings):
            raise Refusal("unknown_photo", "There is no such picture.", 404)
        photo, verdict = open_photo(drafts.photo(draft_id, number)), judge(case)
        if panel:
            return annotated(photo, number, verdict)
        # The page sets out the sum itself.
        return Photo.from_pixels(marked(photo, number, verdict)).jpeg(KEPT_SIDE)

    return Response(await served.photos.run(draw), media_type="image/jpeg")


def _review(draft_id: str, case: Case, verdict: Verdict) -> Json:
    photos = [f"/ui/drafts/{draft_id}/photos/{number}" for number in range(len(verdict.readings))]
    return review_json(verdict, case.answers, draft_id, picture_addresses(draft_id, case)) | {
        "photos": photos
    }


def _changed(served: Services, draft_id: str, case: Case) -> Json:
    served.events.publish("draft", {"id": draft_id})
    return _review(draft_id, case, judge(case))


@router.post("/ui/drafts", include_in_schema=False)
async def start_review(opened: NewDraft) -> Json:
    return _review(*opened)


@router.get("/ui/drafts/{draft_id}", include_in_schema=False)
def review(served: Served, draft_id: str) -> Json:
    case = load_case(served.store.drafts, draft_id)
    return _review(draft_id, case, judge(case))


@router.put("/ui/drafts/{draft_id}", include_in_schema=False)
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


@router.post("/ui/drafts/{draft_id}/photos", include_in_schema=False)
async def add_photo(
    served: Served,
    draft_id: str,
    photo: PhotoFile,
    shows: Annotated[Literal["close-up", "hand"], Form(alias="as")] = "close-up",
) -> Json:
    def work() -> Json:
        opened = _open(photo)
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


@router.get("/ui/drafts/{draft_id}/photos/{number}", include_in_schema=False)
def plain_photo(served: Served, draft_id: str, number: int) -> Response:
    return Response(served.store.drafts.photo(draft_id, number), media_type="image/jpeg")
