"""The page's help, under one set of rules."""

from pydantic import BaseModel

from ginsight.api.forms.fields import GivenCards, GivenRules, StrictJson


class RulesJson(StrictJson):
    rules: GivenRules


class IllustrationJson(BaseModel, from_attributes=True):
    caption: str
    cards: GivenCards


class PointJson(BaseModel, from_attributes=True):
    heading: str
    text: str
    pictures: list[IllustrationJson]


class TopicJson(BaseModel, from_attributes=True):
    name: str
    title: str
    points: list[PointJson]


class GuideJson(BaseModel):
    topics: list[TopicJson]
