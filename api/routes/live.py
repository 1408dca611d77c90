"""The live view's frames, and what follows a hand that it finds."""

import time
from dataclasses import replace
from math import hypot
from typing import Annotated

from fastapi import APIRouter, Depends, Form, UploadFile

from ginsight.api.entry import read_rules
from ginsight.api.live.cameras import Setup
from ginsight.api.live.watcher import Sight
from ginsight.api.referee import PhotoSide
from ginsight.api.services import Served
from ginsight.api.wire import Json
from ginsight.vision import Photo, open_photo
from ginsight.vision.photo import MAX_BYTES
from ginsight.vision.reading import SeenCard
from ginsight.vision.tracking import thumbnail

router = APIRouter(prefix="/ui/live", include_in_schema=False)


async def _setup(
    camera: Annotated[str, Form(max_length=64)],
    game: Annotated[str | None, Form()] = None,
    rules: Annotated[str | None, Form()] = None,
    first_seat: Annotated[PhotoSide | None, Form()] = None,
    second_seat: Annotated[PhotoSide | None, Form()] = None,
    auto_save: Annotated[bool, Form()] = False,
) -> Setup:
    seats = (first_seat, second_seat) if first_seat and second_seat else None
    return Setup(camera, game, read_rules(rules), seats, auto_save)


Sent = Annotated[Setup, Depends(_setup)]


@router.post("/frames")
async def see(served: Served, setup: Sent, frame: UploadFile) -> Json:
    """The page sends its next frame only once this is answered, so frames never queue."""
    now = time.monotonic()

    def work() -> Json:
        # Decoded small at first, since that is all that an unchanged frame needs.
        photo = open_photo(frame.file.read(MAX_BYTES + 1), first_decode=thumbnail.LONG_SIDE)
        sight, call = served.cameras.see(served.reader, setup, photo, now)
        return _sight_json(sight, photo) | {"call": call}

    return await served.photos.run(work)


@router.post("/call")
async def call_now(served: Served, setup: Sent) -> Json:
    """Review the table as it stands. Whoever asks for that wants to look before anything is saved."""
    return await served.photos.run(served.cameras.call_now, replace(setup, auto_save=False))


@router.get("/games/{game_id}/call")
def latest_call(served: Served, game_id: str) -> Json:
    return {"call": served.calls.latest(game_id)}


@router.post("/drafts/{draft_id}/hold")
def hold(served: Served, draft_id: str) -> Json:
    served.calls.hold(draft_id)
    return {}


def _sight_json(sight: Sight, photo: Photo) -> Json:
    return {
        "width": photo.width,
        "height": photo.height,
        "cards": [
            *(_card_json(seen, photo, hidden=False) for seen in sight.cards),
            *(_card_json(seen, photo, hidden=True) for seen in sight.remembered),
        ],
        "stage": sight.stage.value,
        "changed": sight.changed,
        "obstacle": sight.obstacle,
        "hints": [hint.code for hint in sight.hints],
    }


def _card_json(seen: SeenCard, photo: Photo, hidden: bool) -> Json:
    # Which corner is clearest changes from frame to frame. A name stays put at the one nearer the middle.
    index = min(seen.corners, key=lambda box: hypot(box[0] - photo.width / 2, 2 * box[1] - photo.height))
    return {
        "card": str(seen.card),
        "sure": seen.sure,
        "hidden": hidden,
        "index": list(index),
        "outline": [[round(x), round(y)] for x, y in seen.outline],
    }
