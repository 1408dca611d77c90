"""Drawing cards that lie on a table, seen through a camera, with a label for every index.

The table's unit is one card width; x grows right and y down, as in a picture taken from overhead.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache

import cv2
import numpy as np

from ginsight.datasets.arrays import Floats, Pixels, Rng, project, resized, shift
from ginsight.datasets.decks.faces import Deck, Face
from ginsight.datasets.labels import GLYPHS, INDEX, INKS, SUITS
from ginsight.scoring import Card

# A phone's main camera: the focal length in lengths of the picture's long side.
FOCAL = 0.78
SHADOW_MARGIN = 0.06


@dataclass(frozen=True)
class Placed:
    """A card, or with no card a back or a `picture`, centred at (x, y) and turned clockwise by `angle` radians."""

    card: Card | None
    x: float
    y: float
    angle: float = 0.0
    scale: float = 1.0
    picture: Pixels | None = None

    def to_table(self, length: float) -> Floats:
        """From the card's own frame (card widths from its upper left corner) to the table's."""
        cos, sin = np.cos(self.angle) * self.scale, np.sin(self.angle) * self.scale
        turned: Floats = np.array([[cos, -sin, self.x], [sin, cos, self.y], [0, 0, 1]])
        return turned @ shift(-0.5, -length / 2)

    def outline(self, length: float) -> Floats:
        return project(self.to_table(length), np.array([[0, 0], [1, 0], [1, length], [0, length]]))


@dataclass(frozen=True)
class Scene:
    pixels: Pixels
    indices: Floats
    """An array of `labels.INDEX`, covered ones too."""
    owners: Pixels | None = None
    """For each pixel, which of the things laid it shows, counting from 1. The table is 0."""
    cards: Floats | None = None
    """An array of `labels.CARD`, in the order of `owners`."""


def view(
    size: tuple[int, int], card_width: float, tilt: float = 0, lean: float = 0, turn: float = 0
) -> Floats:
    """The homography from table to picture, with the table's origin at the centre.

    There a card is `card_width` pixels wide. The table is turned clockwise by `turn`; the camera is `tilt` from
    overhead, with the top of the picture farthest away unless `lean` turns that direction. Angles are radians.
    """

    def rotation(angle: float) -> Floats:
        return np.array([[np.cos(angle), -np.sin(angle), 0], [np.sin(angle), np.cos(angle), 0], [0, 0, 1]])

    depth = -np.sin(tilt) * card_width / (FOCAL * max(size))
    tilted = np.array([[card_width, 0, 0], [0, card_width * np.cos(tilt), 0], [0, depth, 1]])
    result: Floats = shift(size[0] / 2, size[1] / 2) @ rotation(lean) @ tilted @ rotation(turn - lean)
    return result


def framing(
    points: Floats, size: tuple[int, int], fill: float, tilt: float = 0, lean: float = 0, turn: float = 0
) -> Floats:
    """The closest `view` of the points' middle in which all of them lie within `fill` of the picture."""
    x, y = (points.min(axis=0) + points.max(axis=0)) / 2
    card_width = max(size) / 2.0
    while True:
        matrix: Floats = view(size, card_width, tilt, lean, turn) @ shift(-x, -y)
        in_front = (points @ matrix[2, :2] + matrix[2, 2] > 0).all()
        if in_front and (abs(project(matrix, points) / size - 0.5) < fill / 2).all():
            return matrix
        card_width *= 0.97


@lru_cache(maxsize=16)
def _cutout(width: int, height: int, shadow: float) -> tuple[Pixels, Pixels]:
    """A card's rounded shape as a factor on its colours, and its opacity with a soft shadow round it."""
    margin, radius = round(width * SHADOW_MARGIN), max(1, round(width * 0.055))
    inner = np.zeros((height + 2 * margin, width + 2 * margin), np.uint8)
    inner[margin + radius : margin + height - radius, margin + radius : margin + width - radius] = 255
    shape = cv2.dilate(inner, cv2.getStructuringElement(cv2.MORPH_ELLIPSE, (2 * radius + 1,) * 2))
    soft = cv2.GaussianBlur(shape, (0, 0), 0.4 + width * 0.016 * shadow)
    opacity = np.maximum(shape, cv2.convertScaleAbs(soft, alpha=0.25 + shadow))
    return cv2.merge([shape] * 3), opacity


def _lay(canvas: Pixels, owners: Pixels, number: int, sprite: Pixels, matrix: Floats) -> None:
    """Warp a sprite with premultiplied opacity onto the canvas, and note the pixels it now owns."""
    height, width = sprite.shape[:2]
    corners = np.array([[0, 0], [width, 0], [width, height], [0, height]])
    if (corners @ matrix[2, :2] + matrix[2, 2] <= 0.05).any():
        return
    outline = project(matrix, corners)
    left, top = np.maximum(outline.min(axis=0), 0).astype(int)
    right, bottom = np.minimum(outline.max(axis=0) + 1, canvas.shape[1::-1]).astype(int)
    if right <= left or bottom <= top:
        return
    local = shift(-left, -top) @ matrix
    warped = cv2.warpPerspective(sprite, local, (int(right - left), int(bottom - top)))
    opacity, region = cv2.extractChannel(warped, 3), canvas[top:bottom, left:right]
    behind = cv2.multiply(region, cv2.merge([255 - opacity] * 3), scale=1 / 255)
    region[:] = cv2.add(behind, cv2.cvtColor(warped, cv2.COLOR_RGBA2RGB))
    np.putmask(owners[top:bottom, left:right], opacity > 235, number)


def _labels(face: Face, card: Card, length: float, matrix: Floats, owners: Pixels, number: int) -> Floats:
    labels = np.zeros(len(face.indices), INDEX)
    low, high = face.indices[..., :2], face.indices[..., 2:]
    rank, suit = ((low + high) / 2).transpose(1, 0, 2)
    across = (suit - rank)[:, ::-1] * (1, -1)
    labels["points"] = project(matrix, np.stack([rank, suit, rank + across], axis=1)) - 0.5
    labels["glyph"], labels["suit"], labels["ink"] = (
        GLYPHS.index(face.glyph),
        SUITS.find(str(card)[1]),
        INKS.index(face.ink),
    )
    labels["right"], labels["square"] = (rank[:, 0] > 0.5) == (rank[:, 1] < length / 2), True
    grid = (np.indices((8, 6)).reshape(2, -1).T + 0.5) / (8, 6)
    probes = project(matrix, low[:, :, None] + grid * (high - low)[:, :, None])
    inside = np.asarray(((probes >= 0) & (probes < owners.shape[::-1])).all(axis=-1))
    x, y = np.moveaxis(np.where(inside[..., None], probes, 0).astype(int), -1, 0)
    labels["shown"] = (inside & (owners[y, x] == number)).mean(axis=-1)
    return labels


def draw(placed: Sequence[Placed], deck: Deck, matrix: Floats, surface: Pixels, rng: Rng) -> Scene:
    """Lay the cards in order, each over those before, on a `surface` that is already the picture's size.

    The light is flat: `camera.photograph` makes a photo of it.
    """
    canvas, owners = surface.copy(), np.zeros(surface.shape[:2], np.uint16)
    shadow, laid = round(rng.uniform(0.05, 0.65), 1), []
    middle = np.mean([(item.x, item.y) for item in placed] or [(0, 0)], axis=0)
    steps = project(matrix, middle + np.array([[0, 0], [1, 0], [0, 1]]))
    sharp = 1.15 * np.linalg.norm(steps[1:] - steps[0], axis=1).max()
    for number, item in enumerate(placed, 1):
        width = int(np.clip(sharp * item.scale, 36, 1400))
        face = deck.face(item.card, width) if item.card else None
        if item.picture is not None:
            pixels = resized(item.picture, width, width * item.picture.shape[0] / item.picture.shape[1])
        else:
            pixels = face.pixels if face else deck.back(width)
        shape, opacity = _cutout(width, pixels.shape[0], shadow)
        margin = (shape.shape[1] - width) // 2
        padded = cv2.copyMakeBorder(pixels, margin, margin, margin, margin, cv2.BORDER_CONSTANT)
        sprite = cv2.merge(
            [*cv2.split(cv2.multiply(padded, shape, scale=rng.uniform(0.95, 1) / 255)), opacity]
        )
        to_picture = matrix @ item.to_table(pixels.shape[0] / width)
        from_sprite = np.array([[1, 0, 0.5 - margin], [0, 1, 0.5 - margin], [0, 0, width]]) / width
        _lay(
            canvas,
            owners,
            number,
            sprite,
            shift(-0.5, -0.5) @ to_picture @ from_sprite,
        )
        if face and item.card:
            laid.append((face, item.card, to_picture, number))
    labels = [
        _labels(face, card, deck.length, to_picture, owners, number)
        for face, card, to_picture, number in laid
    ]
    return Scene(canvas, np.concatenate([np.zeros(0, INDEX), *labels]), owners)
