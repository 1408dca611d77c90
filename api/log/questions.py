"""A disagreement between facts, put to the players. Their answer is a fact too."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Any

from pydantic import BaseModel, Field

from ginsight.api.log.facts import Decision, Fact, id_of


@dataclass(frozen=True)
class Choice:
    label: str
    decisions: Sequence[Decision]


@dataclass(frozen=True)
class Question:
    code: str
    message: str
    choices: Sequence[Choice]
    about: Sequence[Fact[Any]]
    """The facts that disagree. The answer follows them, and a choice is stale once they are others."""
    game: str = ""
    """The one whose log gets the answer, unless the record's does."""

    def choices_by_id(self) -> Iterator[tuple[str, Choice]]:
        for choice in self.choices:
            said = (decision.model_dump_json() for decision in choice.decisions)
            yield self.game + id_of(*sorted(fact.id for fact in self.about), *said), choice


class DisagreementChoiceJson(BaseModel):
    id: str = Field(description="Send it to `/api/v1/answers` to make this choice.")
    label: str
    entry: None = None
    winner: None = None
    points: None = None


class DisagreementJson(BaseModel):
    """A question in a verdict's form. It is about no photo, so the fields for one are null."""

    code: str
    message: str
    game: str | None = Field(description="The id of the game that it is about, if it is about one.")
    photo: None = None
    box: None = None
    choices: list[DisagreementChoiceJson]


def question_json(question: Question) -> DisagreementJson:
    choices = [DisagreementChoiceJson(id=key, label=choice.label) for key, choice in question.choices_by_id()]
    return DisagreementJson(
        code=question.code, message=question.message, game=question.game or None, choices=choices
    )
