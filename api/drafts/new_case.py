"""From photos to a case for the referee, with nothing stored."""

from collections.abc import Sequence

from ginsight.api.referee import Case, PhotoSide
from ginsight.scoring import Card, MalformedInput, Rules
from ginsight.scoring.errors import quoted
from ginsight.vision import Photo, Reader


def read_case(
    reader: Reader, photos: Sequence[Photo], rules: Rules, upcard: Card | None, knocker: PhotoSide | None
) -> Case:
    """`photos` are the whole table, or the knocker's hand and then the defender's."""
    return Case(tuple(map(reader.read, photos)), rules, upcard, knocker)


def parse_side(given: object) -> PhotoSide | None:
    """Where the knocker's hand is said to lie, or None for nothing or an empty form field."""
    name = given.strip().lower() if isinstance(given, str) else given
    try:
        return None if name in (None, "") else PhotoSide(str(name))
    except ValueError:
        message = f"knocker must be near, far, left or right, not {quoted(given)}."
        raise MalformedInput("bad_knocker", message) from None
