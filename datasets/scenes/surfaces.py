"""Table tops to lay cards on."""

import cv2
import numpy as np

from ginsight.datasets.arrays import (
    Floats,
    Pixels,
    Rng,
    colour_between,
    log_uniform,
    pick,
    resized,
    smooth_noise,
    stamp,
)
from ginsight.datasets.decks.art import Art
from ginsight.datasets.decks.glyphs import CHARACTERS, side_by_side, to_height

_PHOTOGRAPHED_SHARE, _PATTERNED_SHARE = 0.35, 0.35
"""Of all surfaces. The rest are plain wood or cloth."""
_DARKEST_UNDER_DARK_INK = 100
"""A mean grey level. On a darker surface, print is light so that it shows."""


def _shaded(colour: Floats, shade: Floats) -> Pixels:
    return cv2.merge([cv2.convertScaleAbs(shade, alpha=float(level)) for level in colour])


def wood(rng: Rng, width: int, height: int) -> Pixels:
    grain = rng.standard_normal((int(rng.integers(60, 260)), int(rng.integers(3, 12))), dtype=np.float32)
    shade = (
        1
        + cv2.resize(grain, (width, height)) * rng.uniform(0.03, 0.14)
        + smooth_noise(rng, width, height, 5) * 0.05
    )
    return _shaded(
        (np.array([1, 0.72, 0.47]) ** rng.uniform(0.5, 1.6) + rng.normal(0, 0.015, 3)) * rng.uniform(70, 200),
        shade,
    )


def cloth(rng: Rng, width: int, height: int) -> Pixels:
    shades = (
        ((10, 70, 30), (50, 140, 90)),
        ((5, 5, 5), (50, 50, 60)),
        ((205,) * 3, (240,) * 3),
        ((20,) * 3, (200,) * 3),
    )
    weave = smooth_noise(rng, width, height, int(rng.integers(60, 300))) * log_uniform(rng, 0.008, 0.12)
    shade = 1 + weave + smooth_noise(rng, width, height, 4) * 0.04
    return _shaded(np.array(colour_between(rng, *pick(rng, shades))), shade)


def tiled(tile: Pixels, width: int, height: int) -> Pixels:
    spare = max(0, height - tile.shape[0]), max(0, width - tile.shape[1])
    return cv2.copyMakeBorder(tile, 0, spare[0], 0, spare[1], cv2.BORDER_REFLECT)[:height, :width].copy()


def photographed(real: Pixels, zoom: float, width: int, height: int) -> Pixels:
    return tiled(resized(real, real.shape[1] * zoom, real.shape[0] * zoom), width, height)


def _pattern(rng: Rng, width: int, height: int) -> Pixels:
    size = int(rng.integers(20, 170))
    tile = cloth(rng, size, size)
    for _ in range(rng.integers(2, 10)):
        colour, (x, y, x2, y2) = (
            colour_between(rng, (0, 0, 0), (255, 255, 255)),
            rng.integers(0, size, 4).tolist(),
        )
        if rng.random() < 0.6:
            cv2.line(tile, (x, y), (x2, y2), colour, int(rng.integers(1, 9)), cv2.LINE_AA)
        else:
            cv2.circle(tile, (x, y), x2 // 4, colour, pick(rng, (-1, 2)), cv2.LINE_AA)
    return tiled(tile, width, height)


def _blotches(rng: Rng, width: int, height: int) -> Pixels:
    """Ragged patches of two cloths, as on printed fabric, stone or a rug."""
    cells = int(log_uniform(rng, 6, 50))
    field = smooth_noise(rng, width, height, cells) + smooth_noise(
        rng, width, height, 3 * cells
    ) * rng.uniform(0, 0.7)
    return np.where(
        field[..., None] > rng.uniform(0, 1.3), cloth(rng, width, height), cloth(rng, width, height)
    )


def _add_text(surface: Pixels, art: Art, rng: Rng) -> None:
    """Lines of print, as on a newspaper or keyboard: letters and digits with no suit under them."""
    font, size = pick(rng, art.fonts), log_uniform(rng, 9, 45)
    ink = (20, 20, 30) if surface[::16, ::16].mean() > _DARKEST_UNDER_DARK_INK else (225, 225, 225)
    x, y = rng.random(2) * surface.shape[1::-1]
    for line in range(rng.integers(1, 8)):
        letters = [font[pick(rng, CHARACTERS)] for _ in range(rng.integers(1, 16))]
        stamp(
            surface,
            to_height(side_by_side(letters, int(rng.integers(6, 70))), size),
            x,
            y + line * size * 1.5,
            ink,
        )


def plain_surface(rng: Rng, width: int, height: int) -> Pixels:
    return pick(rng, (wood, cloth))(rng, width, height)


def any_surface(art: Art, rng: Rng, width: int, height: int) -> Pixels:
    chance = rng.random()
    if chance < _PHOTOGRAPHED_SHARE and art.surfaces:
        surface = photographed(pick(rng, art.surfaces), log_uniform(rng, 0.7, 2.5), width, height)
    elif chance > 1 - _PATTERNED_SHARE:
        surface = pick(rng, (_pattern, _blotches))(rng, width, height)
    else:
        surface = plain_surface(rng, width, height)
    for _ in range(pick(rng, (0, 0, 0, 1, 3))):
        _add_text(surface, art, rng)
    return surface
