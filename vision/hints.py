"""Why a photo may be worth taking again."""

from collections.abc import Sequence

import numpy as np

from ginsight.vision import crops
from ginsight.vision.backend import imaging
from ginsight.vision.classifier import Index
from ginsight.vision.evidence import SMALLEST_SURE
from ginsight.vision.frame import share_in_frame
from ginsight.vision.photo import LONGEST_SIDE, Photo, Pixels
from ginsight.vision.reading import Hint, SeenCard

MESSAGES = {
    "dark": "The photo is dark. Turn on a light and retake it.",
    "blurred": "The photo is blurred. Hold still and retake it.",
    "glare": "Glare washes out some cards. Move so that the lamp is not reflected in them.",
    "cut_off": "Cards run off the edge of the photo. Step back so that all of them show.",
    "too_far": "The cards are too far away. Move closer, so that they fill the photo.",
    "too_steep": "The view is too steep. Hold the phone more directly over the table.",
    "too_wide": "Cards can be missed in a panorama. Take an ordinary photo, or one of each hand.",
}
BLACK = Hint("dark", "The photo is all black. Uncover the lens or turn on a light, and retake it.")

DARK = 75
"""Of 255: paper dimmer than this is lost in a phone's noise."""
SOFT = 0.3
"""The steepest step between pixels of a crop, as a share of ink to paper. A sharp edge takes about two pixels."""
WASHED_OUT = 0.3
"""Ink this little darker than its paper."""
STEEP = 52
"""Degrees from overhead."""
PANORAMA = 3
"""The long side over the short. Shrunk to the longest that we work on, such a photo has little height left."""
BRIGHT_PAPER = 170
"""Of 255. Faint ink on dimmer paper than this is lost in the dark, and not in glare."""
OFF_THE_EDGE, WELL_OFF = 0.1, 0.4
"""The share of a card that must be beyond the frame; and the same if all are sure. A card that has lost less than
the second only touches the edge, and the next in its row would still show."""

# For a photo in which no card was found. Levels are of 255.
SMALL_COPY = 640
"""Pixels on the long side, at which it is judged."""
DARKEST, LIGHTEST, SHARPEST = 1, 99.5, 99.9
"""Percentiles of its pixels, and of the steps between them, which leave out a few stray ones."""
ALL_BLACK, BURNT_OUT, BURNT_SHARE = 12, 250, 0.3
"""A covered lens gives nothing lighter than the first. Glare makes this share of the photo lighter than the second."""
SOME_CONTRAST, NO_EDGE = 60, 0.1
"""A photo with this much contrast is blurred if no step between two pixels is this share of it."""


def _without_cards(grey: Pixels) -> set[str]:
    low, high = np.percentile(grey, (DARKEST, LIGHTEST))
    steepest = (
        np.percentile(abs(np.diff(grey.astype(np.int16), axis=1)), SHARPEST) if grey.shape[1] > 1 else 0
    )
    found = {
        "dark": high < DARK,
        "glare": (grey > BURNT_OUT).mean() > BURNT_SHARE,
        "blurred": high - low > SOME_CONTRAST and steepest < NO_EDGE * (high - low),
    }
    return {code for code, holds in found.items() if holds}


def _with_cards(photo: Photo, indices: Sequence[Index], cards: Sequence[SeenCard], tilt: float) -> set[str]:
    middles = np.array([index.crop[*crops.INK_AREA, 1] for index in indices], np.float32)
    paper, ink = middles.max(axis=(1, 2)) + 1, middles.min(axis=(1, 2))
    steps = np.minimum(*(abs(np.diff(middles, axis=axis)).max(axis=(1, 2)) for axis in (1, 2))) / (
        paper - ink
    )
    far = np.median([index.span for index in indices]) < SMALLEST_SURE
    lost = 1 - min((share_in_frame(card.outline, photo.width, photo.height) for card in cards), default=1)
    found = {
        "dark": np.median(paper) < DARK,
        "blurred": np.median(steps) < SOFT and not far,
        "glare": ((1 - ink / paper < WASHED_OUT) & (paper > BRIGHT_PAPER)).any(),
        "cut_off": lost > (WELL_OFF if all(card.sure for card in cards) else OFF_THE_EDGE),
        "too_far": far,
        "too_steep": tilt > STEEP,
    }
    return {code for code, holds in found.items() if holds}


def hints_for(
    photo: Photo, indices: Sequence[Index], cards: Sequence[SeenCard], tilt: float
) -> tuple[Hint, ...]:
    """`indices` are those that belong to `cards`."""
    if indices:
        codes = _with_cards(photo, indices, cards, tilt)
    else:
        grey = imaging.greyed(photo.pixels(SMALL_COPY))
        if grey.max() < ALL_BLACK:
            return (BLACK,)
        codes = _without_cards(grey)
    if max(photo.width, photo.height) > max(LONGEST_SIDE, PANORAMA * min(photo.width, photo.height)):
        codes.add("too_wide")
    return tuple(Hint(code, message) for code, message in MESSAGES.items() if code in codes)
