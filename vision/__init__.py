"""Pixels to cards and piles. Knows no points."""

from ginsight.vision.photo import Photo, PhotoError, open_photo
from ginsight.vision.reader import Reader
from ginsight.vision.reading import Hint, Reading, SeenCard

__all__ = ["Hint", "Photo", "PhotoError", "Reader", "Reading", "SeenCard", "open_photo"]
