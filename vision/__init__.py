"""Pixels to cards and piles. Knows no points."""

from ginsight.vision.photo import Photo, PhotoError, open_photo
from ginsight.vision.reading import Hint, Reading, SeenCard

__all__ = ["Hint", "Photo", "PhotoError", "Reading", "SeenCard", "open_photo"]
