"""A photographed hand that waits in the store while the players look it over."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace

from ginsight.api.errors import Refusal
from ginsight.api.picture.files import annotated
from ginsight.api.referee import Case, Verdict, judge
from ginsight.api.schemas.entry import CardsJson
from ginsight.api.schemas.events import Announce, DraftChanged
from ginsight.api.schemas.review import CorrectionJson
from ginsight.api.schemas.verdict import answers_id
from ginsight.api.store.folder import Store
from ginsight.vision import Photo, Reading, open_photo

KEPT_SIDE = 2000
"""Pixels on a stored photo's long side: an index stays legible, and a 12 MP photo is not decoded twice."""
MOST_CLOSE_UPS = 8
"""For one draft: one for each pile on a full table."""


@dataclass(frozen=True)
class JudgedDraft:
    id: str
    case: Case
    verdict: Verdict


class Drafts:
    def __init__(self, store: Store, announce: Announce) -> None:
        self._store, self._announce = store, announce

    def open(self, photos: Sequence[Photo], case: Case) -> JudgedDraft:
        """Judge a new case and keep it, with one photo for each of its readings."""
        verdict = judge(case)
        jpegs = [photo.jpeg(KEPT_SIDE) for photo in photos]
        return JudgedDraft(
            self._store.drafts.create(jpegs, CardsJson.of(verdict.entry), case).id, case, verdict
        )

    def get(self, draft_id: str) -> JudgedDraft:
        case = self._store.drafts.get(draft_id).case
        return JudgedDraft(draft_id, case, judge(case))

    def answer(self, draft_id: str, choice_id: str) -> JudgedDraft:
        """Make one of the choices that the draft's questions offer. Making it again changes nothing."""

        def change(case: Case) -> Case:
            offered = [choice.answers for question in judge(case).questions for choice in question.choices]
            for answers in (case.answers, *offered):
                if answers_id(answers) == choice_id:
                    return replace(case, answers=answers)
            raise Refusal("stale_choice", "That is not one of the open choices. Look at the hand again.")

        return self._change(draft_id, change)

    def correct(self, draft_id: str, correction: CorrectionJson) -> JudgedDraft:
        def change(case: Case) -> Case:
            return replace(
                case,
                answers=correction.answers.value() if correction.answers else case.answers,
                rules=correction.rules or case.rules,
                upcard=correction.upcard if "upcard" in correction.model_fields_set else case.upcard,
            )

        return self._change(draft_id, change)

    def add_other_hand(self, draft_id: str, photo: Photo, reading: Reading) -> JudgedDraft:
        def change(case: Case) -> Case:
            if len(case.readings) + len(case.close_ups) > 1:
                raise Refusal("too_many_photos", "Add the other hand straight after the first photo.")
            return replace(case, readings=(*case.readings, reading))

        return self._change(draft_id, change, photo.jpeg(KEPT_SIDE))

    def add_close_up(self, draft_id: str, photo: Photo, reading: Reading) -> JudgedDraft:
        def change(case: Case) -> Case:
            if len(case.close_ups) >= MOST_CLOSE_UPS:
                raise Refusal(
                    "too_many_photos", f"A hand takes {MOST_CLOSE_UPS} close-ups. Retake the photo."
                )
            return replace(case, close_ups=(*case.close_ups, reading))

        return self._change(draft_id, change, photo.jpeg(KEPT_SIDE))

    def photo(self, draft_id: str, number: int) -> bytes:
        return self._store.drafts.photo(draft_id, number)

    def picture(self, draft_id: str, number: int) -> bytes:
        """One photo as a JPEG, with its melds, deadwood and layoffs marked."""
        draft = self.get(draft_id)
        if not 0 <= number < len(draft.case.readings):
            raise Refusal("unknown_photo", "There is no such picture.")
        return annotated(open_photo(self.photo(draft_id, number)), number, draft.verdict)

    def sweep(self) -> None:
        self._store.drafts.sweep()

    def _change(
        self, draft_id: str, change: Callable[[Case], Case], jpeg: bytes | None = None
    ) -> JudgedDraft:
        # In one transaction, so that one phone's close-up and the other's correction are both kept.
        with self._store.database.transaction(write=True):
            case = change(self._store.drafts.get(draft_id).case)
            if jpeg:
                self._store.drafts.add_photo(draft_id, jpeg)
            self._store.drafts.update(draft_id, case)
        self._announce(DraftChanged(id=draft_id))
        return JudgedDraft(draft_id, case, judge(case))
