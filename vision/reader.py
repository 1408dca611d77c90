"""A photo in, a reading out."""

from dataclasses import replace
from pathlib import Path

from ginsight.vision import whole_cards
from ginsight.vision.assembly import assemble
from ginsight.vision.classifier import Index
from ginsight.vision.indices import IndexReader
from ginsight.vision.network import Network
from ginsight.vision.photo import Photo
from ginsight.vision.reading import Doubt, Reading
from ginsight.vision.unnamed import unnamed
from ginsight.vision.whole_cards import Survey

MEASURABLE = 0.9
"""The least confidence of a card that may tell how large the deck's cards are. Print and chips seldom reach it."""


class Reader:
    """Reads cards with the shipped weights, or those in the folder `weights`. Threads may share one."""

    def __init__(self, weights: Path | None = None, threads: int | None = None) -> None:
        self._indices = IndexReader(weights, threads)
        # A folder that was trained before there was a segmenter has none of its own.
        own = weights is not None and (weights / "segmenter.onnx").exists()
        self._segmenter = Network("segmenter", weights if own else None, threads)

    def read(self, photo: Photo, *, thorough: bool = True, before: Reading | None = None) -> Reading:
        """Not being `thorough` suits video: it looks less closely, and searches an empty frame at one size only.

        The reading of the frame `before` saves finding out how large the cards are.
        """
        indices, found = self._indices.read(photo, thorough, before)
        measured = [
            seen
            for seen in found.cards
            if seen.confidence >= MEASURABLE and seen.doubt is not Doubt.PICTURE and not seen.card.is_joker
        ]
        if found.plane and measured:
            survey = whole_cards.from_above(self._segmenter, photo, found.plane, measured)
        elif thorough:
            survey = whole_cards.at_any_size(self._segmenter, photo)
        else:
            return found.reading(photo)
        reading = _checked(photo, indices, survey)
        # The indices of an unread card may only have been looked for at the wrong size.
        if thorough and reading.unread and found.plane:
            again = self._indices.again(photo, found.plane, indices, reading.unread)
            return _checked(photo, again, survey) if again else reading
        return reading


def _checked(photo: Photo, indices: list[Index], survey: Survey) -> Reading:
    """What the indices and the whole cards say together."""
    reading = assemble(photo, whole_cards.placed(indices, survey)).reading(photo)
    backs, unread = unnamed(survey, photo, reading.cards)
    return replace(reading, backs=backs, unread=unread)
