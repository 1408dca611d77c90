"""Pixels to cards and piles. Knows no points."""

from ginsight.vision.photo import Photo, PhotoError, open_photo
from ginsight.vision.reader import Reader
from ginsight.vision.reading import Reading

__all__ = ["Photo", "PhotoError", "Reader", "Reading", "open_photo"]
