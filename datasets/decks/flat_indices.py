"""Finding the indices on flat, upright card faces by their ink, with no model."""

from dataclasses import dataclass

import cv2
import numpy as np

from ginsight.datasets.arrays import Floats, Mask, Pixels

# In shares of the card's width: an index's centre lies nearer the edge than any pip's.
INDEX_COLUMN = 0.165
# How far, in shares of the card's width, one face's index may stray from its deck's before we distrust it.
STRAY = 0.045


@dataclass(frozen=True)
class FlatIndex:
    boxes: Floats
    """Left, top, right, bottom of the rank, then of the suit."""
    found: bool
    """False where the ink ran into a frame or picture, and the deck's usual place stands in."""


def ink_of(face: Pixels) -> Mask:
    darkest = face.min(axis=2).astype(np.float32)
    paper, ink = np.percentile(darkest, (85, 1))
    result: Mask = np.clip((paper * 0.92 - darkest) / max(paper * 0.85 - ink, 20) * 255, 0, 255).astype(
        np.uint8
    )
    return result


def _blobs(face: Pixels) -> Floats | None:
    height, width = face.shape[:2]
    corner = (ink_of(face[: round(height * 0.36), : round(width * 0.3)]) > 100).astype(np.uint8)
    x, y, wide, tall = cv2.connectedComponentsWithStats(corner)[2][1:, :4].T
    plausible = (x > 0) & (y > 0) & (x + wide / 2 < INDEX_COLUMN * width) & (wide < 0.22 * width)
    plausible &= (tall > 0.03 * height) & (tall < 0.2 * height) & (wide > 0.01 * width)
    boxes = np.stack([x, y, x + wide, y + tall], axis=1)[plausible]
    parts: list[list[int]] = []
    while len(boxes) and len(parts) < 2:
        same_line = (boxes[:, 1] + boxes[:, 3]) / 2 < boxes[boxes[:, 1].argmin(), 3]
        parts.append([*boxes[same_line, :2].min(axis=0), *boxes[same_line, 2:].max(axis=0)])
        boxes = boxes[~same_line]
    return np.array(parts, np.float32) if len(parts) == 2 else None


def top_left_indices(faces: list[Pixels]) -> list[FlatIndex] | None:
    """The index in each face's upper left corner, or None if this deck prints none there."""
    blobs = [_blobs(face) for face in faces]
    found = [boxes for boxes in blobs if boxes is not None]
    if len(found) < 0.6 * len(faces):
        return None
    usual = np.median(found, axis=0)
    limit = STRAY * faces[0].shape[1]
    return [
        FlatIndex(boxes, True)
        if boxes is not None and abs(boxes - usual).max() < limit
        else FlatIndex(usual, False)
        for boxes in blobs
    ]


def cut_ink(face: Pixels, box: Floats) -> Mask:
    left, top, right, bottom = box.astype(int)
    height, width = face.shape[:2]
    return ink_of(face[: round(height * 0.36), : round(width * 0.3)])[top:bottom, left:right].copy()
