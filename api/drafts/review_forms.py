"""A draft's verdict with what the page needs to correct it, and the corrections that the page sends."""

from collections.abc import Sequence
from typing import Literal

from pydantic import BaseModel

from ginsight.api.drafts.mark_forms import MarkedPhotoJson
from ginsight.api.drafts.stored_case import AnswersJson
from ginsight.api.drafts.verdict_forms import ChoiceJson, QuestionJson, VerdictJson
from ginsight.api.forms.fields import (
    CardName,
    GivenRules,
    GivenUpcard,
    PageOnly,
    Player,
    card_names,
    fields_of,
)
from ginsight.api.picture.placing import place_marks
from ginsight.api.referee import Case, PhotoSide, Question, Seat, TableCard, Verdict
from ginsight.api.typed.explained import ExplainedJson, explained_json
from ginsight.vision.reading import Box

DraftState = Literal["open", "saved", "discarded", "entered"]
"""`entered` is for a hand that the sheet has gained in another way, such as two counts."""


class ProgressJson(BaseModel):
    """How a hand in progress stands."""

    state: DraftState
    version: int
    owners: tuple[Player, Player] | None
    """The player of each seat."""
    knocked_by: Player | None
    can_undo: bool
    known_hands: list[str] | None
    """The ids of the hands that its game had when it was begun. None without a game."""
    replaced_by: str | None


class ReviewChoiceJson(ChoiceJson):
    answers: PageOnly[AnswersJson]


class ReviewQuestionJson(QuestionJson):
    choices: Sequence[ReviewChoiceJson]
    cards: PageOnly[list[str]]


class TableCardJson(BaseModel):
    id: str
    card: CardName
    seat: Seat | None
    photo: int | None
    box: Box | None
    sure: bool
    alternatives: list[CardName]


class ReviewJson(VerdictJson):
    """A draft's verdict."""

    breakdown: ExplainedJson | None
    questions: Sequence[ReviewQuestionJson]
    answers: PageOnly[AnswersJson]
    knocker_seat: PageOnly[Seat]
    sides: PageOnly[tuple[PhotoSide | None, PhotoSide | None]]
    cards: PageOnly[list[TableCardJson]]
    rules: PageOnly[GivenRules]
    upcard: PageOnly[GivenUpcard]
    photos: PageOnly[list[str]]
    """The address of each photo as it was taken, close-ups last."""
    marks: PageOnly[list[MarkedPhotoJson]]
    """For each photo but the close-ups."""
    progress: PageOnly[ProgressJson]


class VersionJson(BaseModel, extra="forbid"):
    version: int | None = None
    """Of the draft as it was shown. A change to one that has moved on is refused."""


class CorrectionJson(VersionJson):
    """Whatever is left out stays as it is."""

    answers: AnswersJson | None = None
    knocked_by: Player | None = None
    """Whose the knocker's cards are, after these answers. Nothing else gives cards an owner, or another one."""
    rules: GivenRules | None = None
    upcard: GivenUpcard = None


def review_json(
    public: VerdictJson, case: Case, verdict: Verdict, photos: list[str], progress: ProgressJson
) -> ReviewJson:
    breakdown = explained_json(verdict.breakdown) if verdict.breakdown else None
    questions = list(map(review_question_json, public.questions, verdict.questions))
    return ReviewJson(
        **fields_of(public, breakdown=breakdown, questions=questions),
        answers=AnswersJson.model_validate(case.answers),
        knocker_seat=verdict.knocker_seat,
        sides=verdict.sides,
        cards=[table_card_json(card) for card in verdict.cards],
        rules=case.rules,
        upcard=case.upcard,
        photos=photos,
        marks=[MarkedPhotoJson.model_validate(place_marks(verdict, at)) for at in range(len(case.readings))],
        progress=progress,
    )


def review_question_json(public: QuestionJson, question: Question) -> ReviewQuestionJson:
    choices = [
        ReviewChoiceJson(**dict(offered), answers=AnswersJson.model_validate(choice.answers))
        for offered, choice in zip(public.choices, question.choices, strict=True)
    ]
    return ReviewQuestionJson(**fields_of(public, choices=choices), cards=list(question.cards))


def table_card_json(card: TableCard) -> TableCardJson:
    return TableCardJson(
        id=card.id,
        card=str(card.card),
        seat=card.seat,
        photo=card.photo if card.seen else None,
        box=card.box,
        sure=card.sure,
        alternatives=card_names(card.alternatives),
    )
