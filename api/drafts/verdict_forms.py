"""The referee's verdict on a photographed hand, as programs get it."""

import hashlib
import json
from collections.abc import Sequence

from pydantic import BaseModel, ConfigDict, Field

from ginsight.api.drafts.stored_case import AnswersJson
from ginsight.api.forms.breakdown import BreakdownJson, breakdown_json
from ginsight.api.forms.entry import EntryJson
from ginsight.api.forms.fields import CardName, StrictJson, card_names
from ginsight.api.forms.reading import BoxJson, ReadingJson
from ginsight.api.referee import Answers, Choice, PhotoSide, Question, Status, Verdict
from ginsight.scoring import Entry, Side
from ginsight.scoring.rules import STANDARD


class ChoiceJson(BaseModel):
    id: str = Field(description="Send it to the draft's `answers` to make this choice.")
    label: str
    entry: EntryJson = Field(description="The entry if this is the answer.")
    winner: Side | None
    points: int | None = Field(description="Null if that entry cannot be scored.")


class QuestionJson(BaseModel):
    code: str
    message: str
    photo: int = Field(description="An index into `readings`.")
    box: BoxJson | None
    choices: Sequence[ChoiceJson]


class VerdictJson(BaseModel):
    """A photographed hand: its score, or what stands in the way."""

    status: Status = Field(
        description="`scored`: nothing in doubt could change the points. `check`: a breakdown, with "
        "questions. `incomplete`: no breakdown, and the questions say why."
    )
    draft_id: str | None = Field(description="Send it when saving the hand, to keep the photos with it.")
    entry: EntryJson = Field(description="The cards found so far; once complete, a body for /score.")
    knocker_side: PhotoSide | None = Field(description="Null for a photo of each hand.")
    breakdown: BreakdownJson | None
    questions: Sequence[QuestionJson]
    ignored: list[CardName] = Field(description="Cards that are in neither hand.")
    readings: list[ReadingJson]
    annotated: list[str] = Field(description="The address of each photo's annotated picture.")


class ChosenJson(StrictJson):
    model_config = ConfigDict(json_schema_extra={"examples": [{"choice": "the id of a choice"}]})

    choice: str = Field(description="The `id` of one of the verdict's choices.")


def answers_id(answers: Answers) -> str:
    """A choice is known by all the answers that it leads to, so making it twice answers nothing else."""
    spelt_out = json.dumps(AnswersJson.model_validate(answers).model_dump(), sort_keys=True)
    return hashlib.sha256(spelt_out.encode()).hexdigest()[:12]


def verdict_json(verdict: Verdict, draft_id: str | None = None, annotated: Sequence[str] = ()) -> VerdictJson:
    return VerdictJson(
        status=verdict.status,
        draft_id=draft_id,
        entry=_entry_json(verdict.entry),
        knocker_side=verdict.knocker_side,
        breakdown=breakdown_json(verdict.breakdown) if verdict.breakdown else None,
        questions=[question_json(question) for question in verdict.questions],
        ignored=card_names(verdict.ignored),
        readings=[ReadingJson.model_validate(reading) for reading in verdict.readings],
        annotated=list(annotated),
    )


def question_json(question: Question) -> QuestionJson:
    return QuestionJson(
        code=question.code,
        message=question.message,
        photo=question.photo,
        box=list(question.box) if question.box else None,
        choices=[_choice_json(choice) for choice in question.choices],
    )


def _choice_json(choice: Choice) -> ChoiceJson:
    return ChoiceJson(
        id=answers_id(choice.answers),
        label=choice.label,
        entry=_entry_json(choice.entry),
        winner=choice.winner,
        points=choice.points,
    )


def _entry_json(entry: Entry) -> EntryJson:
    """The default rules go unsaid, so that such an entry can also be saved to a game as it is."""
    return EntryJson.of(entry, rules=None if entry.rules == STANDARD else entry.rules)
