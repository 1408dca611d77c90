"""One player's hand as a photo shows it."""

from collections.abc import Sequence

from pydantic import BaseModel, Field

from ginsight.api.drafts.verdict_forms import QuestionJson, TableCardJson
from ginsight.api.hand_check.typed_forms import TypedCheckJson


class HandCheckJson(TypedCheckJson):
    """One hand at its lowest count. From a photo it is the likeliest hand, with questions about the rest."""

    questions: Sequence[QuestionJson] = Field(
        description="Each choice has the hand, if that is the answer, as the `knocker` of its `entry`."
    )


class SeenHandJson(BaseModel):
    """For the page, which keeps all of it: the laptop keeps nothing."""

    cards: list[TableCardJson]
    questions: list[QuestionJson]
    width: int
    height: int
    picture: str
    """The photo, upright and small, as a data address. A browser may be unable to show the original."""
