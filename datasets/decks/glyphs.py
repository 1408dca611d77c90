"""Rank glyphs and suit signs as masks: from fonts, from curves, and restyled."""

import cv2
import numpy as np
from PIL import Image, ImageDraw, ImageFont

from ginsight.datasets.arrays import Floats, Mask, Rng, pick, resized, smooth_noise, trimmed

TALL = 72
"""The height in pixels that shapes are kept at."""
SMALL_LETTERS = "nabdegors"
CHARACTERS = "0123456789ABCDEFGHJKLMNOPQRSTUVW" + SMALL_LETTERS
Font = ImageFont.FreeTypeFont | ImageFont.ImageFont


def to_height(mask: Mask, height: float = TALL) -> Mask:
    return resized(mask, mask.shape[1] * height / mask.shape[0], height)


def font_glyphs(font: Font) -> dict[str, Mask]:
    def printed(character: str) -> Mask:
        sheet = Image.new("L", (220, 220))
        ImageDraw.Draw(sheet).text((40, 30), character, font=font, fill=255)
        return to_height(trimmed(np.asarray(sheet)))

    glyphs = {character: printed(character) for character in (*CHARACTERS, "Д")}
    if np.array_equal(glyphs["Д"], printed("Ж")):  # both are the sign for a missing letter
        glyphs["Д"] = _drawn_de(stroke=max(4, round(glyphs["T"][TALL * 2 // 3].sum() / 255)))
    return glyphs


def _drawn_de(stroke: int) -> Mask:
    """The Russian queen's Д, for a font that has none."""
    mask = np.zeros((120, 120), np.uint8)
    for line in (
        [(30, 78), (39, 58), (42, 20), (72, 20), (72, 78)],
        [(22, 92), (22, 78), (82, 78), (82, 92)],
    ):
        cv2.polylines(mask, [np.array(line, np.int32)], False, (255,), stroke, cv2.LINE_AA)
    return to_height(trimmed(mask))


def side_by_side(masks: list[Mask], gap: int) -> Mask:
    """Set masks on one baseline."""
    height = max(mask.shape[0] for mask in masks)
    return np.hstack([np.pad(mask, ((height - mask.shape[0], 0), (gap, 0))) for mask in masks])[:, gap:]


def stacked(masks: list[Mask], gap: int) -> Mask:
    width = max(mask.shape[1] for mask in masks)
    spare = [width - mask.shape[1] for mask in masks]
    rows = [
        np.pad(mask, ((gap, 0), (room // 2, room - room // 2)))
        for mask, room in zip(masks, spare, strict=True)
    ]
    return np.vstack(rows)[gap:]


def some_word(font: dict[str, Mask], rng: Rng, longest: int = 9) -> Mask:
    """Letters and digits at random, in capitals or with small letters after the first."""
    small = rng.random() < 0.5
    letters = [font[pick(rng, CHARACTERS)]]
    for _ in range(rng.integers(2, longest)):
        letter = font[pick(rng, SMALL_LETTERS if small else CHARACTERS)]
        letters.append(to_height(letter, TALL * 0.7) if small else letter)
    return side_by_side(letters, int(rng.integers(5, 20)))


def restyled(mask: Mask, rng: Rng, weight: int, wobble: float) -> Mask:
    """Thicken by `weight` pixels (thin, if negative) and bend by about `wobble`."""
    mask = np.pad(mask, 10)
    if weight:
        brush = cv2.getStructuringElement(cv2.MORPH_ELLIPSE, (abs(weight) + 1,) * 2)
        changed = cv2.dilate(mask, brush) if weight > 0 else cv2.erode(mask, brush)
        if changed.sum() > 0.68 * mask.sum():  # thinning must not eat a light face
            mask = changed
    height, width = mask.shape
    rows, columns = np.indices(mask.shape, np.float32)
    across, down = (smooth_noise(rng, width, height, 3) * wobble for _ in range(2))
    return trimmed(cv2.remap(mask, columns + across, rows + down, cv2.INTER_LINEAR))


def with_hairlines(mask: Mask) -> Mask:
    """With thick upright strokes and thin level ones, as in the type of many continental decks."""
    thick = cv2.dilate(np.pad(mask, 4), np.ones((1, 5), np.uint8))
    thin = cv2.erode(thick, np.ones((4, 1), np.uint8))
    # A stroke that was already a hairline fades, but stays.
    return trimmed(np.maximum(thin, np.pad(mask, 4) // 2))


def _curve(*controls: tuple[float, float]) -> Floats:
    t = np.linspace(0, 1, 20)[:, None]
    a, b, c, d = np.array(controls)
    result: Floats = (1 - t) ** 3 * a + 3 * t * (1 - t) ** 2 * b + 3 * t**2 * (1 - t) * c + t**3 * d
    return result


def _disc(x: float, y: float, radius: float) -> Floats:
    turn = np.linspace(0, 2 * np.pi, 40)
    return np.stack([x + radius * np.cos(turn), y + radius * np.sin(turn)], axis=1)


def _symmetric(halves: list[Floats]) -> Mask:
    """Fill outlines given for x from 0 to 0.5 and y from 0 to 1, and their mirror images."""
    mask = np.zeros((200, 200), np.uint8)
    for half in halves:
        for sign in (1, -1):
            cv2.fillPoly(mask, [(half * (160 * sign, 160) + (100, 20)).round().astype(np.int32)], (255,))
    return to_height(trimmed(mask))


def drawn_suits(rng: Rng) -> dict[str, Mask]:
    """Four suit signs with proportions of their own."""
    vary = rng.uniform
    notch, belly, point = vary(0.15, 0.3), vary(0.5, 0.62), vary(0.72, 0.9)
    lobe = _curve((0, notch), (0.08, -0.08), (0.46, -0.06), (0.46, 0.28))
    heart = np.vstack([lobe, _curve((0.46, 0.28), (0.46, belly), (0.12, point - 0.08), (0, 1))])
    sag = vary(0, 0.06)
    edge = _curve((0, 0), (0.13 - sag, 0.17 + sag), (0.26 - sag, 0.33 + sag), (vary(0.34, 0.44), 0.5))
    foot = vary(0.08, 0.22)
    stem = np.vstack([[(0, 0.4)], _curve((0.025, 0.4), (0.025, 0.8), (0.05, 0.93), (foot, 1)), [(0, 1)]])
    leaf = vary(0.2, 0.24)
    club = [_disc(0, leaf, leaf), _disc(vary(0.24, 0.29), vary(0.56, 0.62), leaf), _disc(0, 0.5, 0.11), stem]
    return {
        "C": _symmetric(club),
        "D": _symmetric([np.vstack([edge, (edge * (1, -1) + (0, 1))[::-1]])]),
        "H": _symmetric([heart]),
        "S": _symmetric([(heart * (vary(0.85, 1), -1) + (0, 1)) * (1, vary(0.78, 0.88)), stem]),
    }


def star(rng: Rng) -> Mask:
    """A joker's star or rosette: plain, in outline, in a ring, or cut out of a disc."""
    mask, points = np.zeros((200, 200), np.uint8), pick(rng, (5, 5, 5, 5, 5, 5, 6, 8, 12))
    turn = np.arange(2 * points) * np.pi / points
    reach = np.tile([rng.uniform(62, 84), rng.uniform(24, 38)], points)
    outline = np.stack([100 + reach * np.sin(turn), 100 - reach * np.cos(turn)], axis=1).astype(np.int32)
    style = pick(rng, ("plain", "plain", "plain", "outline", "ring", "ring", "disc", "disc"))
    if style in ("ring", "disc"):
        cv2.circle(mask, (100, 100), 88, (255,), int(rng.integers(5, 16)) if style == "ring" else -1)
    if style == "outline":
        cv2.polylines(mask, [outline], True, (255,), int(rng.integers(8, 16)))
    else:
        cv2.fillPoly(mask, [outline], (0 if style == "disc" else 255,))
    return to_height(trimmed(mask))
