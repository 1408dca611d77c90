"""Looking a draft over: answering its questions, correcting it, adding photos to it, and taking any of that back."""

from collections.abc import Callable
from dataclasses import dataclass, replace

from ginsight.api.drafts.actions import KEPT_SIDE, Drafts, JudgedDraft
from ginsight.api.drafts.owners import following_the_cards, owners_when
from ginsight.api.drafts.state import DraftState, UndoStep, VerdictSummary
from ginsight.api.drafts.store import Draft
from ginsight.api.drafts.stored_case import AnswersJson
from ginsight.api.drafts.verdict_forms import CorrectionJson, answers_id
from ginsight.api.errors import Refusal
from ginsight.api.folder import Store
from ginsight.api.forms.entry import CardsJson
from ginsight.api.forms.events import Announce, DraftChanged, SheetChanged
from ginsight.api.referee import Case, Verdict, judge
from ginsight.scoring import Card
from ginsight.vision import Photo, Reading

MOST_CLOSE_UPS = 8
"""For one draft: one for each pile on a full table."""
MOST_UNDO_STEPS = 100
"""Enough to change every card several times. Beyond it, Undo's last step goes straight back to the start."""


@dataclass(frozen=True)
class _Changed:
    verdict: Verdict
    state: DraftState
    photo: Photo | None = None


_Change = Callable[[Draft, Verdict], _Changed | None]
"""From a draft and its verdict to what it should become, or None if it is so already."""


class Reviews:
    def __init__(self, store: Store, drafts: Drafts, announce: Announce) -> None:
        self._store, self._drafts, self._announce = store, drafts, announce

    def answer(self, draft_id: str, choice_id: str) -> JudgedDraft:
        """Make one of the choices that the draft's questions offer. Making it again changes nothing."""

        def change(draft: Draft, before: Verdict) -> _Changed | None:
            if answers_id(draft.case.answers) == choice_id:
                return None
            for choice in (choice for question in before.questions for choice in question.choices):
                if answers_id(choice.answers) == choice_id:
                    return _step(
                        draft, before, self._drafts.judge(replace(draft.case, answers=choice.answers))
                    )
            raise Refusal("stale_choice", "That is not one of the open choices. Look at the hand again.")

        return self._change(draft_id, change)

    def correct(self, draft_id: str, correction: CorrectionJson) -> JudgedDraft:
        def change(draft: Draft, before: Verdict) -> _Changed | None:
            _check_version(draft, correction.version)
            case = replace(
                draft.case,
                answers=correction.answers.value() if correction.answers else draft.case.answers,
                upcard=correction.upcard if "upcard" in correction.model_fields_set else draft.case.upcard,
            )
            if case.upcard and case.upcard != draft.case.upcard:
                case.rules.limit_for(case.upcard)  # refuses a joker in a game without them
            after = self._judge_keeping_knocker(case, before)
            if correction.knocked_by is not None:
                return _naming(self._drafts, draft, after, correction.knocked_by)
            if after.case.answers != draft.case.answers:
                return _step(draft, before, after)
            return _Changed(after, draft.state) if case != draft.case else None

        return self._change(draft_id, change)

    def add_other_hand(
        self, draft_id: str, photo: Photo, reading: Reading, request_id: str | None = None
    ) -> JudgedDraft:
        def add(case: Case) -> Case:
            if len(case.readings) + len(case.close_ups) > 1:
                raise Refusal("too_many_photos", "Add the other hand straight after the first photo.")
            return replace(case, readings=(*case.readings, reading))

        return self._add_photo(draft_id, photo, reading, request_id, add)

    def add_close_up(
        self, draft_id: str, photo: Photo, reading: Reading, request_id: str | None = None
    ) -> JudgedDraft:
        def add(case: Case) -> Case:
            if len(case.close_ups) >= MOST_CLOSE_UPS:
                raise Refusal(
                    "too_many_photos", f"A hand takes {MOST_CLOSE_UPS} close-ups. Retake the photo."
                )
            return replace(case, close_ups=(*case.close_ups, reading))

        return self._add_photo(draft_id, photo, reading, request_id, add)

    def undo(self, draft_id: str, version: int | None = None) -> JudgedDraft:
        """Take back the last change. Before the first, that is the replacing of another draft, which is returned."""
        with self._store.database.transaction(write=True):
            draft = self._open(draft_id)
            _check_version(draft, version)
            old = None if draft.state.undo else self._drafts.replaced(draft)
            if old:
                for each, successor in ((old, None), (draft, old.id)):
                    state = each.state.but(discarded=successor is not None, replaced_by=successor)
                    self._store.drafts.update(replace(each, state=state))
        if old:
            self._announce(DraftChanged(id=draft_id))
            return self._drafts.get(old.id)

        def change(draft: Draft, _: Verdict) -> _Changed | None:
            _check_version(draft, version)
            if not draft.state.undo:
                return None
            *earlier, step = draft.state.undo
            case = replace(
                draft.case,
                answers=step.answers.value(),
                readings=draft.case.readings[: step.readings],
                close_ups=draft.case.close_ups[: step.close_ups],
            )
            return _Changed(self._drafts.judge(case), draft.state.but(owners=step.owners, undo=earlier))

        return self._change(draft_id, change)

    def _add_photo(
        self,
        draft_id: str,
        photo: Photo,
        reading: Reading,
        request_id: str | None,
        add: Callable[[Case], Case],
    ) -> JudgedDraft:
        def change(draft: Draft, before: Verdict) -> _Changed | None:
            if request_id in draft.state.uploads:
                return None
            case = add(draft.case)
            if not reading.cards:
                raise Refusal("no_cards", "No cards were found in this photo. The hand is kept as it was.")
            changed = _step(draft, before, self._judge_keeping_knocker(case, before))
            uploads = [*draft.state.uploads, request_id] if request_id else draft.state.uploads
            return _Changed(changed.verdict, changed.state.but(uploads=uploads), photo)

        return self._change(draft_id, change)

    def _change(self, draft_id: str, change: _Change) -> JudgedDraft:
        """Judging can take seconds, so it is done outside the lock, and again if the other phone was quicker."""
        while True:
            draft = self._open(draft_id)
            before = self._drafts.judge(draft.case)
            changed = change(draft, before)
            if changed is None:
                return self._drafts.judged(draft)
            new = _applied(draft, changed)
            jpeg = changed.photo.jpeg(KEPT_SIDE) if changed.photo else None
            with self._store.database.transaction(write=True):
                if self._drafts.stored(draft_id) == draft:
                    self._store.drafts.update(new, jpeg)
                    turned_up = new.case.upcard != draft.case.upcard and self._turn_up(draft, new.case.upcard)
                    break
        self._announce(DraftChanged(id=draft_id))
        if turned_up:
            self._announce(turned_up)
        return self._drafts.judged(new)

    def _turn_up(self, draft: Draft, upcard: Card | None) -> SheetChanged | None:
        """The hand in play has one upcard, so the sheet's follows the draft's while they are the same hand's."""
        stored = self._store.games.find(draft.state.game) if draft.state.game else None
        if not stored or stored.game.revision != draft.state.revision or stored.upcard != draft.case.upcard:
            return None
        self._store.games.set_upcard(stored.game.id, upcard)
        return SheetChanged(id=stored.game.id, revision=stored.game.revision)

    def _judge_keeping_knocker(self, case: Case, before: Verdict) -> Verdict:
        """The hand that was shown as the knocker's stays so after a correction, unless the players are asked."""
        after = self._drafts.judge(case)
        asked = any(each.code == "who_knocked" for each in (*before.questions, *after.questions))
        if case.answers.knocker is not None or before.breakdown is None or asked:
            return after
        if after.breakdown and after.knocker_seat == before.knocker_seat:
            return after
        return self._drafts.judge(replace(case, answers=replace(case.answers, knocker=before.knocker_seat)))

    def _open(self, draft_id: str) -> Draft:
        draft = self._drafts.stored(draft_id).changeable()
        if draft.state.discarded:
            raise Refusal("draft_discarded", "This photo has been discarded, or replaced by another.")
        return draft


def _check_version(draft: Draft, version: int | None) -> None:
    if version not in (None, draft.state.version):
        raise Refusal("stale_draft", "The hand has just been changed. Look at it again.")


def _step(draft: Draft, before: Verdict, after: Verdict) -> _Changed:
    owners = following_the_cards(draft.state.owners, before, after)
    return _Changed(after, _undoable(draft).but(owners=owners))


def _naming(drafts: Drafts, draft: Draft, verdict: Verdict, player: int) -> _Changed:
    """The one change that gives cards an owner: the knocker's are this player's."""
    case, seat = verdict.case, verdict.knocker_seat
    if draft.state.owners is None and case.answers.knocker is None:
        # The first naming answers "who knocked?". Swapping the names later says nothing of which hand did.
        verdict = drafts.judge(replace(case, answers=replace(case.answers, knocker=seat)))
    return _Changed(verdict, _undoable(draft).but(owners=owners_when(player, seat)))


def _undoable(draft: Draft) -> DraftState:
    case, state = draft.case, draft.state
    step = UndoStep(
        answers=AnswersJson.model_validate(case.answers),
        owners=state.owners,
        readings=len(case.readings),
        close_ups=len(case.close_ups),
    )
    first, *later = [*state.undo, step]
    return state.but(undo=[first, *later[1 - MOST_UNDO_STEPS :]])


def _applied(draft: Draft, changed: _Changed) -> Draft:
    verdict, first_read = changed.verdict, draft.first_read
    state = changed.state.but(summary=VerdictSummary.of(verdict), version=draft.state.version + 1)
    if len(verdict.readings) != draft.photos:
        # What a further photo shows was read, not corrected.
        unanswered = state.undo[0].answers.value() if state.undo else verdict.case.answers
        first_read = CardsJson.of(judge(replace(verdict.case, answers=unanswered)).entry)
    return replace(draft, first_read=first_read, case=verdict.case, photos=len(verdict.readings), state=state)
