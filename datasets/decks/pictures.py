"""What an invented deck prints on its courts, jokers and aces, besides their indices."""

from dataclasses import dataclass

import cv2
import numpy as np

from ginsight.datasets.arrays import Colour, Mask, Pixels, Rng, pick, resized, stamp
from ginsight.datasets.decks.art import Art, Faces
from ginsight.datasets.decks.glyphs import CHARACTERS, side_by_side, some_word, to_height
from ginsight.datasets.decks.style import Style
from ginsight.scoring import Card


@dataclass(frozen=True)
class Pictures:
    """Each method prints onto `pixels`, which are a whole face. Only a court has a `sign`."""

    art: Art
    style: Style
    index_reach: tuple[float, float]
    font: dict[str, Mask]
    courts: Faces
    frame: Colour | None
    ordinary: bool

    def print_makers_words(self, pixels: Pixels, rng: Rng, ink: Colour) -> None:
        """Words on aces and jokers, so that not every row of letters is taken for a joker's index."""
        height, width = pixels.shape[:2]
        for y in rng.uniform(0.06, 0.3, rng.integers(1, 4)):
            letters = [self.font[pick(rng, CHARACTERS)] for _ in range(rng.integers(4, 14))]
            words, wide = side_by_side(letters, 12), (0.95 - 2 * self.index_reach[0]) * width
            words = resized(words, wide, min(wide * words.shape[0] / words.shape[1] * 1.2, 0.1 * width))
            stamp(pixels if rng.random() < 0.5 else pixels[::-1, ::-1], words, width / 2, y * height, ink)

    def print_name(self, pixels: Pixels, rng: Rng) -> None:
        """A court's name, as French decks print it: below the index or beside it."""
        width, (across, down) = pixels.shape[1], self.index_reach
        name = to_height(some_word(self.font, rng), width * rng.uniform(0.035, 0.06))
        half = name.shape[1] / 2 + 0.04 * width
        x, y = across * width + half, rng.uniform(0.04, 0.12) * width
        if rng.random() < 0.6:
            name, x, y = (
                np.rot90(name, pick(rng, (1, 3))),
                across * rng.uniform(0.5, 1.2) * width,
                down * width + half,
            )
        for view in (pixels, pixels[::-1, ::-1]):
            stamp(view, name, x, y, pick(rng, ((25, 25, 30), (30, 50, 130))))

    def _choices(self, card: Card) -> list[Pixels]:
        own = self.courts.get((card.rank, card.suit))
        return self.art.emblems if card.rank <= 10 else [] if own is None else [own]

    def print_crowded(self, pixels: Pixels, rng: Rng, card: Card, ink: Colour, sign: Mask | None) -> None:
        """A picture and a frame that run on between the indices, with a large sign right beside each."""
        style, (height, width) = self.style, pixels.shape[:2]
        reach = (np.array(self.index_reach) + rng.uniform(0.005, 0.03)) * width
        left = round((style.margin[0] + style.column * rng.uniform(0.1, 0.6)) * width)
        top = round(style.margin[1] * rng.uniform(0.4, 1.6) * width)
        figures = self._choices(card) + [*self.courts.values()] * card.is_joker
        inside = pixels[top:-top, 2 * left : -2 * left]
        picture = resized(pick(rng, figures) if figures else _patchwork(rng), *inside.shape[1::-1])
        inside[:] = cv2.multiply(picture, inside, scale=1 / 255)
        frame = self.frame or pick(rng, (ink, (25, 25, 25)))
        cv2.rectangle(pixels, (left, top), (width - left, height - top), frame, 1 + width // 180)
        first, (right, bottom) = round((style.margin[1] - 0.012) * width), reach.round().astype(int)
        views = pixels, pixels[::-1, ::-1], pixels[:, ::-1], pixels[::-1]
        for view in views[: 4 if style.four_indices else 2]:
            view[first:bottom, :right] = style.paper
        if sign is not None:
            y = rng.uniform(0.55, 0.85) * bottom
            for view in views[:2]:
                stamp(view, sign, right + sign.shape[1] / 2, y, ink)

    def print_picture(self, pixels: Pixels, rng: Rng, card: Card, ink: Colour, sign: Mask | None) -> None:
        height, width = pixels.shape[:2]
        left, top = round((self.index_reach[0] + rng.uniform(0.005, 0.025)) * width), round(height * 0.085)
        if card.is_joker and not self.ordinary and rng.random() < 0.4:  # a figure that reaches under the star
            left, top = round(0.06 * width), round((self.style.margin[1] + self.style.rank_height) * width)
        inside = pixels[top:-top, left:-left]
        pictures = self._choices(card)
        picture = pick(rng, pictures) if pictures else _patchwork(rng)
        inside[:] = cv2.multiply(resized(picture, inside.shape[1], inside.shape[0]), inside, scale=1 / 255)
        if sign is not None and not pictures:
            for view in (inside, inside[::-1, ::-1]):
                stamp(view, sign, sign.shape[1] * 0.6, sign.shape[0] * 0.6, ink)
        if self.frame and sign is not None:
            cv2.rectangle(pixels, (left, top), (width - left, height - top), self.frame, 1 + width // 300)


def _patchwork(rng: Rng) -> Pixels:
    """A double-headed figure of coloured patches, for when no court pictures were fetched."""
    half = np.full((170, 190, 3), 255, np.uint8)
    for _ in range(14):
        patch = rng.integers((25, 75), (180, 200), (4, 2)).astype(np.int32)
        cv2.fillPoly(half, [patch], pick(rng, ((200, 30, 40), (240, 200, 50), (40, 70, 160), (25, 25, 25))))
    cv2.ellipse(half, (115, 55), (24, 30), 0, 0, 360, (40, 70, 160), 2, cv2.LINE_AA)
    return np.vstack([half, half[::-1, ::-1]])
