"""Scoring a photo from Python, answering the verdict's questions and drawing its picture."""

import io
from collections.abc import Mapping
from dataclasses import dataclass, field, fields, replace
from functools import cache

from PIL import Image

from ginsight.api.drafts.new_case import parse_side, read_case
from ginsight.api.parsing import parse_given_rules, parse_upcard
from ginsight.api.picture.files import one_picture
from ginsight.api.referee import Case, Choice, Verdict, judge
from ginsight.api.text import verdict_text
from ginsight.scoring import Card, Rules
from ginsight.vision import Photo, Reader, open_photo
from ginsight.vision.photo import PhotoSource

RulesSource = str | Mapping[str, object] | Rules | None

_reader = cache(Reader)


@dataclass(frozen=True, repr=False)
class PhotoVerdict(Verdict):
    """The referee's verdict with the photos that it is about. Printing it shows what the terminal shows."""

    photos: tuple[Photo, ...] = field(default=(), compare=False)

    def __str__(self) -> str:
        return verdict_text(self)


def score_photo(
    photo: PhotoSource,
    defender_photo: PhotoSource | None = None,
    *,
    knocker: str | None = None,
    rules: RulesSource = None,
    upcard: str | Card | None = None,
) -> PhotoVerdict:
    """Score one photo of the table, or a photo of the knocker's hand and one of the defender's.

    A photo is a path, bytes, a Pillow image or an RGB array. `knocker` is where the knocker's hand lies in one
    photo: near (the bottom), far, left or right. `rules` is a preset's name or a mapping of house rules.
    Trust the points only if the verdict's `status` is `scored`; otherwise it has `questions`.
    """
    terms = parse_given_rules(rules), parse_upcard(upcard), parse_side(knocker)
    photos = (
        (open_photo(photo),) if defender_photo is None else (open_photo(photo), open_photo(defender_photo))
    )
    return _judged(read_case(_reader(), photos, *terms), photos)


def answer(verdict: PhotoVerdict, choice: Choice | str) -> PhotoVerdict:
    """The verdict once a question is answered. `choice` is one of its questions' choices, or that one's label."""
    case = case_of(verdict)
    offered = [each for question in verdict.questions for each in question.choices]
    chosen = [each for each in offered if choice in (each, each.label)]
    if not chosen:
        labels = ", ".join(repr(each.label) for each in offered)
        raise ValueError(f"That is not one of this verdict's choices. It offers {labels or 'none'}.")
    if any(each.answers != chosen[0].answers for each in chosen):
        raise ValueError(
            f"Several questions offer {choice!r}. Give the choice itself, from `verdict.questions`."
        )
    return _judged(replace(case, answers=chosen[0].answers), verdict.photos)


def draw(verdict: PhotoVerdict) -> Image.Image:
    """The photos with every card marked, above a panel with the sum."""
    case_of(verdict)
    return Image.open(io.BytesIO(one_picture(verdict.photos, verdict, ".png")))


def case_of(verdict: object) -> Case:
    if not isinstance(verdict, PhotoVerdict):
        raise TypeError(f"Expected a verdict from score_photo, not {type(verdict).__name__}.")
    return verdict.case


def _judged(case: Case, photos: tuple[Photo, ...]) -> PhotoVerdict:
    verdict = judge(case)
    return PhotoVerdict(**{each.name: getattr(verdict, each.name) for each in fields(verdict)}, photos=photos)
