"""The kinds of field that several JSON forms share."""

import re
import unicodedata
from collections.abc import Iterable
from contextlib import suppress
from datetime import UTC, datetime
from decimal import Decimal
from typing import Annotated, Any

from pydantic import (
    AfterValidator,
    BaseModel,
    ConfigDict,
    Field,
    PlainSerializer,
    PlainValidator,
    StringConstraints,
    WithJsonSchema,
)
from pydantic.json_schema import JsonSchemaValue

from ginsight.api.parsing import parse_card_list, parse_given_rules, parse_melds, parse_upcard
from ginsight.scoring import Card, Rules
from ginsight.scoring.names import is_blank
from ginsight.scoring.rules import PRESETS, SETTINGS, Setting
from ginsight.scoring.stakes import amount_text, parse_amount, parse_stake, plain_amount_text

MAX_NAME_LENGTH = 100
MAX_NOTE_LENGTH = 500
MAX_REQUEST_ID_LENGTH = 200
MAX_POINTS = 10_000
"""For one hand. No rules give more than a few thousand."""

YEARS = range(1970, 3000)
"""Those that every system can show in local time."""

_INVISIBLE = dict.fromkeys(
    [*range(0x20), *range(0x7F, 0xA0), *range(0x202A, 0x202F), *range(0x2066, 0x206A)], " "
)
"""Control characters, which would steer a terminal, and marks that reverse the text after them."""


class StrictJson(BaseModel):
    """A form that comes from outside. A misspelt field or a count of `true` is refused, not guessed at."""

    model_config = ConfigDict(strict=True, extra="forbid", frozen=True)


def fields_of(form: BaseModel, **changed: object) -> dict[str, Any]:
    """To construct a value or a fuller form that has fields of the same names."""
    return dict(form, **changed)


def is_none(value: object) -> bool:
    return value is None


def card_names(cards: Iterable[Card]) -> list[str]:
    return [str(card) for card in cards]


def _setting_schema(setting: Setting) -> JsonSchemaValue:
    described = {"title": setting.label, "description": setting.help}
    if isinstance(setting.default, bool):
        return described | {"type": "boolean"}
    if setting.choices:
        return described | {"type": "string", "enum": list(setting.choices)}
    return described | {"type": "integer", "minimum": setting.least, "maximum": setting.most}


_PRESET = {"type": "string", "enum": list(PRESETS)}
_HOUSE_RULES = {
    "type": "object",
    "description": "A preset with values changed.",
    "properties": {
        "preset": _PRESET,
        "straight_gin": {"type": "boolean", "description": "Short for a knock_limit of 0."},
        **{setting.name: _setting_schema(setting) for setting in SETTINGS},
    },
    "additionalProperties": False,
}
_CARDS = {"anyOf": [{"type": "array", "items": {"type": "string"}}, {"type": "string"}]}
_TEXT = {"type": "string"}

# These are parsed on the way in, so that the refusal is in a player's words and the value is typed.
GivenRules = Annotated[
    Rules,
    PlainValidator(parse_given_rules),
    PlainSerializer(lambda rules: rules.to_dict()),
    WithJsonSchema({"anyOf": [_PRESET, _HOUSE_RULES]}),
]
GivenCard = Annotated[
    Card, PlainValidator(lambda given: Card.parse(str(given))), PlainSerializer(str), WithJsonSchema(_TEXT)
]
GivenCards = Annotated[
    tuple[Card, ...],
    PlainValidator(lambda given, info: parse_card_list(given, info.field_name)),
    PlainSerializer(card_names),
    WithJsonSchema(_CARDS),
]
GivenMelds = Annotated[
    tuple[tuple[Card, ...], ...] | None,
    PlainValidator(parse_melds),
    PlainSerializer(lambda melds: melds and [card_names(meld) for meld in melds]),
    WithJsonSchema({"anyOf": [{"type": "array", "items": _CARDS}, {"type": "null"}]}),
]
GivenUpcard = Annotated[
    Card | None,
    PlainValidator(parse_upcard),
    PlainSerializer(lambda card: card and str(card)),
    WithJsonSchema({"anyOf": [_TEXT, {"type": "null"}]}),
]

_EXACT_AMOUNT = re.compile(r"-?[0-9]{1,18}(\.[0-9]{1,4})?")


def _exact_amount(given: object) -> Decimal:
    if not _EXACT_AMOUNT.fullmatch(text := str(given).strip()):
        raise ValueError("This should be a decimal with a point and at most four places, like -12.50.")
    return Decimal(text)


# Money is written as text, so that no reader of the JSON rounds it.
Amount = Annotated[
    Decimal,
    PlainValidator(lambda given: parse_amount(str(given))),
    PlainSerializer(amount_text),
    WithJsonSchema(_TEXT),
]
Stake = Annotated[
    Decimal,
    PlainValidator(lambda given: parse_stake(str(given))),
    PlainSerializer(amount_text),
    WithJsonSchema(_TEXT),
]
ExactAmount = Annotated[
    Decimal, PlainValidator(_exact_amount), PlainSerializer(amount_text), WithJsonSchema(_TEXT)
]
"""As Ginsight writes it, not as a player types it. It may be negative."""
StoredStake = Annotated[ExactAmount, AfterValidator(lambda stake: parse_stake(plain_amount_text(stake)))]

CardName = Annotated[str, Field(pattern="^([A2-9TJQK][CDHS]|JK)$", examples=["TH"])]


def _one_line(text: str) -> str:
    return " ".join(unicodedata.normalize("NFC", text).translate(_INVISIBLE).split())


def _line_of(most: int) -> AfterValidator:
    def tidied(text: str) -> str:
        # Normalising splits some letters in two, and what is stored must pass this check again.
        if len(line := _one_line(text)) > most:
            raise ValueError(f"This is longer than {most} characters.")
        return line

    return AfterValidator(tidied)


def time_text(moment: datetime) -> str:
    """In UTC, and written so that text order is time order."""
    return moment.astimezone(UTC).isoformat(timespec="milliseconds").replace("+00:00", "Z")


def _in_utc(text: str) -> str:
    with suppress(ValueError):
        moment = datetime.fromisoformat(text.strip())
        if moment.tzinfo and moment.year in YEARS:
            return time_text(moment)
    raise ValueError("This should be a time with its zone, like 2026-01-31T19:30:00Z.")


def _not_blank(name: str) -> str:
    if not name:
        raise ValueError("A name is needed.")
    return name


def _visible(names: list[str]) -> list[str]:
    if any(map(is_blank, names)):
        raise ValueError("A game needs two names.")
    return names


def _two_names(names: list[str]) -> list[str]:
    if len(names) != 2 or not all(names):
        raise ValueError("A game needs two names.")
    if names[0] == names[1]:
        raise ValueError("The players need different names.")
    return names


Player = Annotated[int, Field(ge=0, le=1)]
Points = Annotated[int, Field(ge=0, le=MAX_POINTS)]
Name = Annotated[str, StringConstraints(max_length=MAX_NAME_LENGTH), _line_of(MAX_NAME_LENGTH)]
GivenName = Annotated[Name, AfterValidator(_not_blank)]
Names = Annotated[
    list[Name], AfterValidator(_two_names), Field(json_schema_extra={"minItems": 2, "maxItems": 2})
]
TypedNames = Annotated[Names, AfterValidator(_visible)]
"""Stricter than stored ones, which an earlier release let consist of characters that do not show."""
Note = Annotated[str, StringConstraints(max_length=MAX_NOTE_LENGTH), _line_of(MAX_NOTE_LENGTH)]
RequestId = Annotated[str, StringConstraints(min_length=1, max_length=MAX_REQUEST_ID_LENGTH)]
Id = Annotated[str, StringConstraints(pattern=r"^[0-9a-f]{12}$")]
Time = Annotated[str, AfterValidator(_in_utc)]
