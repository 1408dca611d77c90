"""The live view's frames, and what follows a hand that it finds."""

from dataclasses import replace
from typing import Annotated

from fastapi import APIRouter, Depends, Form, UploadFile

from ginsight.api.parsing import parse_given_rules
from ginsight.api.referee import PhotoSide
from ginsight.api.routes.services import Served
from ginsight.api.schemas.live import CallJson, LatestCallJson, SightJson, sight_json
from ginsight.api.usecases.cameras import Setup
from ginsight.vision import open_photo
from ginsight.vision.photo import MAX_BYTES
from ginsight.vision.tracking import thumbnail

router = APIRouter(prefix="/ui/live")


async def _setup(
    camera: Annotated[str, Form(max_length=64)],
    game: Annotated[str | None, Form()] = None,
    rules: Annotated[str | None, Form()] = None,
    first_seat: Annotated[PhotoSide | None, Form()] = None,
    second_seat: Annotated[PhotoSide | None, Form()] = None,
    auto_save: Annotated[bool, Form()] = False,
) -> Setup:
    sides = (first_seat, second_seat) if first_seat and second_seat else None
    return Setup(camera, game, parse_given_rules(rules), sides, auto_save)


Sent = Annotated[Setup, Depends(_setup)]


@router.post("/frames")
async def see(served: Served, setup: Sent, frame: UploadFile) -> SightJson:
    """The page sends its next frame only once this is answered, so frames never queue."""
    now = served.store.clock.seconds()

    def work() -> SightJson:
        # Decoded small at first, since that is all that an unchanged frame needs.
        photo = open_photo(frame.file.read(MAX_BYTES + 1), first_decode=thumbnail.LONG_SIDE)
        sight, call = served.cameras.see(served.reader(), setup, photo, now)
        return sight_json(sight, photo, call)

    sight = await served.run_photo(work)
    if sight.call and sight.call.seconds is not None:
        served.run_later(sight.call.seconds, served.calls.save_due)
    return sight


@router.post("/call")
async def call_now(served: Served, setup: Sent) -> CallJson:
    """Review the table as it stands. Whoever asks for that wants to look before anything is saved."""
    return await served.run_photo(served.cameras.call_now, replace(setup, auto_save=False))


@router.get("/games/{game_id}/call")
async def latest_call(served: Served, game_id: str) -> LatestCallJson:
    return LatestCallJson(call=await served.run(served.calls.latest, game_id))


@router.post("/drafts/{draft_id}/hold", status_code=204)
async def hold(served: Served, draft_id: str) -> None:
    await served.run(served.calls.hold, draft_id)
