"""The reading and the verdict as OpenAPI describes them, and the answers that the page may send."""

from typing import Annotated, Any, Literal

from pydantic import BaseModel, ConfigDict, Field

from ginsight.api.referee.case import PhotoSide, Seat
from ginsight.api.referee.verdict import Status
from ginsight.api.shapes import Breakdown, CardName, GivenRules

MOST_ADDED = 40
"""Cards typed into one draft: both hands, twice over."""
MOST_ANSWERED = 300

Box = Annotated[
    list[int],
    Field(min_length=4, max_length=4, description="Left, top, right, bottom, in the upright original."),
]


class SeenCard(BaseModel):
    """One physical card, however many of its corners show."""

    card: CardName
    confidence: float
    sure: bool
    alternatives: list[CardName] = Field(description="What else it could be, likeliest first.")
    pile: int = Field(description="The same for cards that lie together.")
    corners: list[Box] = Field(description="A box round each index that shows.")


class Hint(BaseModel):
    """A reason to retake the photo."""

    code: str
    message: str


class Reading(BaseModel):
    """Every card found in a photo."""

    width: int
    height: int
    cards: list[SeenCard]
    hints: list[Hint]


class Choice(BaseModel):
    label: str
    entry: dict[str, Any] = Field(description="The entry if this is the answer.")
    winner: Literal["knocker", "defender"] | None
    points: int | None = Field(description="Null if that entry cannot be scored.")


class Question(BaseModel):
    code: str
    message: str
    photo: int = Field(description="An index into `readings`.")
    box: Box | None
    choices: list[Choice]


class Verdict(BaseModel):
    """A photographed hand: its score, or what stands in the way."""

    status: Status = Field(
        description="`scored`: nothing in doubt could change the points. `check`: a breakdown, with "
        "questions. `incomplete`: no breakdown, and the questions say why."
    )
    draft_id: str | None = Field(description="Send it when saving the hand, to keep the photos with it.")
    entry: dict[str, Any] = Field(description="The cards found so far; once complete, a body for /score.")
    knocker_side: PhotoSide | None = Field(description="Null for a photo of each hand.")
    breakdown: Breakdown | None
    questions: list[Question]
    ignored: list[CardName] = Field(description="Cards that are in neither hand.")
    readings: list[Reading]
    annotated: list[str] = Field(description="The address of each photo's annotated picture.")


class _Strict(BaseModel):
    model_config = ConfigDict(extra="forbid")


class AddedCard(_Strict):
    card: str
    seat: Seat


class Answers(_Strict):
    cards: dict[str, str] = Field(default={}, max_length=MOST_ANSWERED)
    seats: dict[str, Seat | None] = Field(default={}, max_length=MOST_ANSWERED)
    added: list[AddedCard] = Field(default=[], max_length=MOST_ADDED)
    knocker: Seat | None = None
    melds: list[list[str]] | None = Field(default=None, max_length=MOST_ADDED)


class Correction(_Strict):
    """Whatever is left out stays as it is."""

    answers: Answers = Answers()
    rules: GivenRules = None
    upcard: str | None = None
