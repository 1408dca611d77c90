"""What was seen in a photo, as programs get it."""

from typing import Annotated

from pydantic import AfterValidator, BaseModel, ConfigDict, Field

from ginsight.api.forms.fields import GivenCard, GivenCards

BoxJson = Annotated[
    list[int],
    Field(min_length=4, max_length=4, description="Left, top, right, bottom, in the upright original."),
]


class FromValue(BaseModel):
    """A form whose fields have the names of a value's attributes, so `model_validate` takes that value."""

    model_config = ConfigDict(from_attributes=True)


class SeenCardJson(FromValue):
    """One physical card, however many of its corners show."""

    card: GivenCard
    confidence: Annotated[float, AfterValidator(lambda confidence: round(confidence, 4))]
    sure: bool
    alternatives: GivenCards = Field(description="What else it could be, likeliest first.")
    pile: int = Field(description="The same for cards that lie together.")
    corners: list[BoxJson] = Field(description="A box round each index that shows.")


class HintJson(FromValue):
    """A reason to retake the photo."""

    code: str
    message: str


class ReadingJson(FromValue):
    """Every card found in a photo."""

    width: int
    height: int
    cards: list[SeenCardJson]
    hints: list[HintJson]
    backs: list[BoxJson] = Field(description="A box round each face-down card or pile.")
    unread: list[BoxJson] = Field(description="A box round each face-up card that could not be named.")
