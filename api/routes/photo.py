"""Reading and scoring photos."""

from dataclasses import replace
from typing import Annotated

from fastapi import APIRouter, Depends, File, Form, Query, Response, UploadFile

from ginsight.api.entry import read_rules, read_upcard
from ginsight.api.errors import Refusal
from ginsight.api.picture.files import annotated
from ginsight.api.referee import Case, PhotoSide, Verdict, judge, reading_json, shapes, verdict_json
from ginsight.api.referee.drafts import load_case, open_draft, picture_addresses
from ginsight.api.services import Served
from ginsight.api.wire import Json
from ginsight.scoring.errors import quoted
from ginsight.vision import Photo, PhotoError, open_photo
from ginsight.vision.photo import MAX_BYTES

router = APIRouter()

PhotoFile = Annotated[UploadFile, File(description="A JPEG, HEIC, PNG, WebP or AVIF picture.")]
Opened = tuple[str, Case, Verdict]


def open_upload(upload: UploadFile) -> Photo:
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
        photos = [open_upload(photo)]
        # A form sends a file input that was left empty as an empty file with no name.
        if defender_photo and (defender_photo.filename or defender_photo.size):
            try:
                photos.append(open_upload(defender_photo))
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
    return await served.photos.run(lambda: reading_json(served.reader.read(open_upload(photo))))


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
        return annotated(open_photo(drafts.photo(draft_id, number)), number, judge(case), panel)

    return Response(await served.photos.run(draw), media_type="image/jpeg")
