"""Invented backs of cards, in many kinds. Some kinds are never trained on, so that they can test the reader."""

from collections.abc import Callable, Sequence

import cv2
import numpy as np

from ginsight.datasets.arrays import (
    Colour,
    Floats,
    Mask,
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
from ginsight.datasets.decks.glyphs import some_word, star, to_height

WIDE, LONG = 140, 200
"""Pixels. Backs are drawn at this size and then fitted to a card."""
_DOWN, _ACROSS = np.indices((LONG, WIDE), np.float32) - np.array([[[LONG / 2]], [[WIDE / 2]]], np.float32)
_USUAL_INKS = (
    ((140, 5, 10), (225, 60, 70)),
    ((10, 25, 90), (70, 120, 205)),
    ((5, 5, 5), (45, 45, 55)),
    ((0, 0, 0), (255, 255, 255)),
)

Design = Callable[[Art, Rng], Pixels]


def _ink(rng: Rng) -> Colour:
    """Mostly the red, blue or black that shops sell, and otherwise any colour."""
    return colour_between(rng, *pick(rng, _USUAL_INKS))


def _light(rng: Rng) -> Colour:
    """What shows between the lines: mostly paper, and sometimes gold or a second ink."""
    chance = rng.random()
    if chance < 0.65:
        return colour_between(rng, (232, 230, 220), (250, 250, 250))
    return colour_between(rng, (190, 150, 40), (240, 210, 130)) if chance < 0.78 else _ink(rng)


def _two_tone(share: Floats, ink: Colour, light: Colour) -> Pixels:
    """`share` is how much of each pixel is light, from 0 to 1."""
    ramp = np.linspace(ink, light, 256).astype(np.uint8)
    result: Pixels = ramp[(np.clip(share, 0, 1) * 255).astype(np.uint8)]
    return result


def _mirrored(field: Floats) -> Floats:
    half = np.hstack([field[: LONG // 2, : WIDE // 2], field[: LONG // 2, WIDE // 2 - 1 :: -1]])
    return np.vstack([half, half[::-1]])


def _sign(art: Art, rng: Rng) -> Mask:
    return star(rng) if rng.random() < 0.25 else pick(rng, art.suits)[pick(rng, "CDHS")]


def _lattice(art: Art, rng: Rng) -> Pixels:
    pitch, slope, line = log_uniform(rng, 4, 34), rng.uniform(0.5, 1.1), rng.uniform(0.1, 0.5)
    one, other = (((_DOWN * slope + side * _ACROSS) / pitch) % 1 < line for side in (1, -1))
    return _two_tone((one ^ other if rng.random() < 0.3 else one | other) * 1.0, _ink(rng), _light(rng))


def _tartan(art: Art, rng: Rng) -> Pixels:
    colours = np.array([_ink(rng), _ink(rng), _light(rng), _light(rng)], np.uint8)
    threads = np.repeat(colours[rng.integers(4, size=8)], rng.integers(1, 8, 8), axis=0) // 2
    ways = (_DOWN, _ACROSS) if rng.random() < 0.3 else (_DOWN + _ACROSS, _DOWN - _ACROSS)
    warp, weft = (threads[way.astype(int) % len(threads)] for way in ways)
    result: Pixels = warp + weft
    return result


def _repeated(art: Art, rng: Rng) -> Pixels:
    """One small motif all over: a suit sign, a star, or an ornament."""
    size = int(log_uniform(rng, 7, 40))
    if rng.random() < 0.4:
        tile = np.pad(resized(_sign(art, rng), size * 0.75, size * 0.75), 1 + size // 10) / 255
        tile = 1 - tile if rng.random() < 0.3 else tile
    else:
        tile = np.pad(smooth_noise(rng, size // 2, size // 2, 4), (0, size // 2), "symmetric") * 3 + 0.3
    return _two_tone(np.pad(tile, (0, LONG), "wrap")[:LONG, :WIDE], _ink(rng), _light(rng))


def _ornate(art: Art, rng: Rng) -> Pixels:
    """Scrollwork with frames and medallions, as on most decks."""

    def scrolls() -> Floats:
        field = _mirrored(smooth_noise(rng, WIDE, LONG, int(log_uniform(rng, 14, 90))))
        return np.clip((rng.uniform(0.15, 0.7) - abs(field)) * 6, 0, 1) if rng.random() < 0.6 else field * 3

    share = scrolls()
    for _ in range(rng.integers(4)):
        inset = int(rng.integers(1, 26))
        line = int(rng.integers(1, 5))
        cv2.rectangle(share, (inset, inset), (WIDE - inset, LONG - inset), (int(rng.integers(2)),), line)
    radius, oval = rng.uniform(12, 42), pick(rng, (1, 1, 1.4))
    for down in pick(rng, ((), (0,), (-45, 45), (-45, 45))):
        distance = np.hypot(_ACROSS, (_DOWN - down) / oval) / radius
        share = np.where(distance < 1, scrolls() + rng.normal(0, 0.6), share)
        share[abs(distance - 1) < 0.06] = 1
    return _two_tone(share, _ink(rng), _light(rng))


def _swirl(art: Art, rng: Rng) -> Pixels:
    field = smooth_noise(rng, WIDE, LONG, int(rng.integers(3, 9))) * log_uniform(rng, 1, 12)
    return _two_tone(
        0.5 + np.sin(field) * log_uniform(rng, 0.2, 3), _ink(rng), pick(rng, (_light, _ink))(rng)
    )


def _bands(art: Art, rng: Rng) -> Pixels:
    """Stripes, checks, lozenges or blots, from fine to so bold that they look like the edges of other things."""

    def across_them() -> Floats:
        if rng.random() < 0.3:
            return _mirrored(smooth_noise(rng, WIDE, LONG, int(rng.integers(3, 12)))) * rng.uniform(0.7, 3)
        down, across = (abs(_DOWN), abs(_ACROSS)) if rng.random() < 0.5 else (_DOWN, _ACROSS)
        turn = pick(rng, (0, np.pi / 2, rng.uniform(0, np.pi)))
        result: Floats = (down * np.cos(turn) + across * np.sin(turn)) / log_uniform(rng, 4, 70) + 0.5
        return result

    numbers = sum(np.floor(across_them()).astype(int) for _ in range(pick(rng, (1, 1, 2))))
    colours = np.array([_ink(rng), _light(rng), _ink(rng)][: pick(rng, (2, 2, 3))], np.uint8)
    result: Pixels = colours[numbers % len(colours)]
    return result


def _shards(art: Art, rng: Rng) -> Pixels:
    """Large triangles and discs in two or three colours, the same from both ends."""
    colours = [_ink(rng), _light(rng), pick(rng, (_ink, _light))(rng)]
    design = np.full((LONG, WIDE, 3), pick(rng, colours), np.uint8)
    for number in range(rng.integers(2, 14)):
        points, colour = (rng.uniform(-0.3, 1.3, (3, 2)) * (WIDE, LONG)).astype(np.int32), colours[number % 3]
        if rng.random() < 0.7:
            cv2.fillPoly(design, [points], colour)
        else:
            cv2.circle(design, points[0].tolist(), int(rng.integers(15, 90)), colour, pick(rng, (-1, 6, 14)))
    design[LONG // 2 :] = design[LONG // 2 - 1 :: -1, ::-1]
    return design


def _engraving(art: Art, rng: Rng) -> Pixels:
    """Thin ornament or a picture in one ink, with much bare paper, so that it is as pale as a face."""
    grey = pick(rng, (_ornate, _ornate, _scanned, _picture))(art, rng).mean(axis=2)
    inked = np.clip((grey.mean() - grey) / (grey.std() / 2 + 1) + 0.3, 0, 1)
    bare = np.clip(_mirrored(smooth_noise(rng, WIDE, LONG, 6)) * 4 - rng.uniform(0.5, 4), 0, 1)
    paper = colour_between(rng, (232, 228, 195), (250, 250, 245))
    return _two_tone(1 - inked * (1 - bare) * rng.uniform(0.6, 1), _ink(rng), paper)


def _plain(art: Art, rng: Rng) -> Pixels:
    sheen = smooth_noise(rng, WIDE, LONG, pick(rng, (2, 3, 60))) * log_uniform(rng, 0.005, 0.1)
    return _two_tone(0.05 + sheen, _ink(rng), _light(rng))


def _add_logo(design: Pixels, art: Art, rng: Rng) -> None:
    dark = design[LONG // 2, WIDE // 2].mean() < 140
    ink = _light(rng) if dark else _ink(rng)
    lengthwise, both_ends = rng.random() < 0.4, rng.random() < 0.4
    for _ in range(rng.integers(1, 4)):
        if rng.random() < 0.65:
            mark = some_word(pick(rng, art.fonts), rng)
            room = (LONG if lengthwise else WIDE) * rng.uniform(0.4, 0.85)
            mark = to_height(mark, min(45, room * mark.shape[0] / mark.shape[1]))
            mark = np.rot90(mark) if lengthwise else mark
        elif rng.random() < 0.5:
            mark = to_height(_sign(art, rng), rng.uniform(25, 80))
        else:
            blot = (smooth_noise(rng, 64, 64, 7) > 0) & (np.hypot(*(np.indices((64, 64)) - 32)) < 30)
            mark = to_height(blot.astype(np.uint8) * 255, rng.uniform(40, 110))
        x, y = (rng.uniform(0.3, 0.7), 0.5) if lengthwise else (0.5, rng.uniform(0.2, 0.8))
        for view in (design, design[::-1, ::-1])[: 1 + both_ends]:
            stamp(view, mark, x * WIDE, y * LONG, ink)


def _advert(art: Art, rng: Rng) -> Pixels:
    """A firm's name or sign on its own colours."""
    design = _plain(art, rng)
    chance = rng.random()
    if chance < 0.15:
        design[:] = _light(rng)
    if chance < 0.6:
        way = pick(rng, (_DOWN, _ACROSS, _DOWN + _ACROSS))
        design[abs(way - rng.normal(0, 20)) < rng.uniform(12, 50)] = pick(rng, (_ink, _light, _light))(rng)
    _add_logo(design, art, rng)
    return design


def _picture(art: Art, rng: Rng) -> Pixels:
    """A souvenir's view or a product's photograph."""
    if not art.photographs:
        return _swirl(art, rng)
    photo = np.rot90(pick(rng, art.photographs), int(rng.integers(4)))
    long = int(min(photo.shape[0], photo.shape[1] * LONG / WIDE) * rng.uniform(0.3, 1))
    wide = long * WIDE // LONG
    top, left = rng.integers(np.subtract(photo.shape[:2], (long, wide)) + 1)
    design = resized(photo[top : top + long, left : left + wide, rng.permutation(3)], WIDE, LONG).copy()
    if rng.random() < 0.4:
        _add_logo(design, art, rng)
    return design


def _scanned(art: Art, rng: Rng) -> Pixels:
    """A real back, often in other colours."""
    if not art.backs:
        return _ornate(art, rng)
    design = resized(pick(rng, art.backs), WIDE, LONG)
    chance = rng.random()
    if chance < 0.3:
        grey = design.mean(axis=2)
        return _two_tone((grey - grey.min()) / (np.ptp(grey) + 1), _ink(rng), _light(rng))
    return design[..., rng.permutation(3)] if chance < 0.7 else design


def _sunburst(art: Art, rng: Rng) -> Pixels:
    rays = np.sin(np.arctan2(_DOWN, _ACROSS) * rng.integers(6, 40))
    return _two_tone(rays * 4 + 0.2, _ink(rng), _light(rng))


def _rings(art: Art, rng: Rng) -> Pixels:
    """Wavy rings, like the rosette on a banknote."""
    petals = np.sin(np.arctan2(_DOWN, _ACROSS) * rng.integers(4, 14)) * rng.uniform(0, 5)
    rings = np.sin((np.hypot(_DOWN * 0.8, _ACROSS) + petals) / log_uniform(rng, 0.8, 4))
    return _two_tone(rings * 3, _ink(rng), _light(rng))


def _zigzag(art: Art, rng: Rng) -> Pixels:
    pitch = log_uniform(rng, 10, 50)
    bands = (_DOWN + abs(_ACROSS % pitch - pitch / 2)) / log_uniform(rng, 4, 18)
    result: Pixels = np.array([_ink(rng), _light(rng), _ink(rng)], np.uint8)[np.floor(bands).astype(int) % 3]
    return result


TRAINED_KINDS: Sequence[Design] = (
    *(_ornate, _scanned, _advert, _bands) * 3,
    *(_picture, _lattice, _shards, _engraving) * 2,
    *(_tartan, _repeated, _swirl, _plain),
)
"""A kind that is commoner in shops is listed more often."""
UNSEEN_KINDS: Sequence[Design] = (_sunburst, _rings, _zigzag)


def invent_back(art: Art, rng: Rng, kinds: Sequence[Design] = TRAINED_KINDS) -> Pixels:
    """A whole back of `WIDE` by `LONG` pixels, with a border or without."""
    design = np.ascontiguousarray(pick(rng, kinds)(art, rng))
    if rng.random() < 0.12:
        _add_logo(design, art, rng)
    chance, border = rng.random(), int(rng.integers(4, 14))
    if chance < 0.35:
        return design
    back = np.full_like(design, _ink(rng) if chance < 0.42 else int(rng.integers(225, 252)))
    back[border:-border, border:-border] = resized(design, WIDE - 2 * border, LONG - 2 * border)
    return back
