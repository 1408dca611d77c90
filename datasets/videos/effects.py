"""What comes between a camera and the table: arms, glare and shake. Points are complex: x + iy pixels."""

from functools import lru_cache

import cv2
import numpy as np

from ginsight.datasets.arrays import Colour, Floats, Pixels, Rng, overlap

SKINS: tuple[Colour, ...] = ((224, 172, 140), (198, 134, 96), (141, 88, 58), (92, 60, 44))
GLARE_HALO = 1.8
"""How far glare reaches, in radii of its white core."""


def draw_arm(
    picture: Pixels, shoulder: complex, palm: complex, width: float, skin: Colour, sleeve: Colour
) -> None:
    """An arm as wide as `width` at the wrist, with its fingers beyond the palm."""
    ahead = (palm - shoulder) / abs(palm - shoulder) * width

    def limb(start: complex, end: complex, thickness: float, colour: Colour) -> None:
        ends = [(round(point.real), round(point.imag)) for point in (start, end)]
        cv2.line(picture, ends[0], ends[1], colour, round(thickness * width), cv2.LINE_AA)

    for spread, reach in ((-0.9, 0.9), (-0.3, 1.25), (-0.08, 1.4), (0.14, 1.3), (0.36, 1.1)):
        limb(palm, palm + ahead * reach * np.exp(1j * spread), 0.26, skin)
    limb(palm, palm - 0.1 * ahead, 1.15, skin)
    limb(palm, palm - 2 * ahead, 0.85, skin)
    limb(palm - 2 * ahead, shoulder - 2 * ahead, 1.15, sleeve)


@lru_cache(maxsize=4)
def _glare_spot(core: int) -> Pixels:
    reach = round(core * GLARE_HALO)
    distance = np.hypot(*np.indices((2 * reach + 1,) * 2) - reach) / core
    share = np.clip((GLARE_HALO - distance) / (GLARE_HALO - 1), 0, 1) ** 2
    return np.dstack([(255 * share).astype(np.uint8)] * 3)


def add_glare(picture: Pixels, centre: complex, core: float) -> None:
    """A lamp's reflection, which leaves nothing to be read within `core` pixels of its centre."""
    spot = _glare_spot(round(core))
    left, top = round(centre.real) - len(spot) // 2, round(centre.imag) - len(spot) // 2
    region, spot = overlap(picture, spot, left, top)
    if region.size:
        region[:] = cv2.add(region, cv2.multiply(255 - region, spot, scale=1 / 255))


def jolted(picture: Pixels, rng: Rng, pixels: float) -> Pixels:
    """Shifted by about so many pixels, and turned by as many at the edge."""
    height, width = picture.shape[:2]
    degrees = np.degrees(rng.normal(0, pixels / width))
    matrix: Floats = cv2.getRotationMatrix2D((width / 2, height / 2), degrees, 1)
    matrix[:, 2] += rng.normal(0, pixels, 2)
    return cv2.warpAffine(picture, matrix, (width, height), borderMode=cv2.BORDER_REPLICATE)
