"""A case that waits in the store while the players look it over."""

import json
import zlib
from collections.abc import Callable, Sequence
from threading import Lock

from ginsight.api.referee.case import Case
from ginsight.api.referee.judging import judge
from ginsight.api.referee.record import case_record, read_case
from ginsight.api.referee.verdict import Verdict
from ginsight.api.referee.wire import answers_json
from ginsight.api.store.drafts import Drafts
from ginsight.api.wire import entry_json
from ginsight.vision import Photo

KEPT_SIDE = 2000
"""Pixels on a stored photo's long side: an index stays legible, and a 12 MP photo is not decoded twice."""

_changing = Lock()


def open_draft(drafts: Drafts, photos: Sequence[Photo], case: Case) -> tuple[str, Verdict]:
    """Judge a new case and keep it, with one photo for each of its readings."""
    verdict = judge(case)
    jpegs = [photo.jpeg(KEPT_SIDE) for photo in photos]
    draft = drafts.create(jpegs, entry_json(verdict.entry, with_rules=False), case_record(case))
    return draft.id, verdict


def load_case(drafts: Drafts, draft_id: str) -> Case:
    return read_case(drafts.get(draft_id).record)


def change_case(
    drafts: Drafts, draft_id: str, change: Callable[[Case], Case], photo: Photo | None = None
) -> Case:
    """Changes take turns, so that one phone's close-up and the other's correction are both kept."""
    jpeg = photo.jpeg(KEPT_SIDE) if photo else None
    with _changing:
        case = change(load_case(drafts, draft_id))
        if jpeg:
            drafts.add_photo(draft_id, jpeg)
        drafts.update(draft_id, case_record(case))
    return case


def picture_addresses(draft_id: str, case: Case) -> list[str]:
    """They change with the case, so that a browser never shows the picture from before a correction."""
    state = (
        answers_json(case.answers),
        case.rules.to_dict(),
        str(case.upcard),
        len(case.readings),
        len(case.close_ups),
    )
    version = zlib.crc32(json.dumps(state).encode())
    return [
        f"/api/v1/drafts/{draft_id}/{number}/picture.jpg?v={version:x}"
        for number in range(len(case.readings))
    ]
