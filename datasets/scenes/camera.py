"""What light, a lens and a sensor do to a flat drawing of a table."""

import cv2
import numpy as np

from ginsight.datasets.arrays import Floats, Pixels, Rng, jpeg_bytes, log_uniform, pick, smooth_noise

# Lamps as gains on red, green and blue: warm, cold, greenish, and a red bulb.
LAMPS = ((1, 0.8, 0.55), (1, 0.88, 0.7), (0.72, 0.88, 1), (0.85, 1, 0.8), (1, 0.4, 0.3))
# Light varies slowly, so it is worked out on a grid this many cells across and then enlarged.
GRID = 96
PHONE_SHADOW_SHARE = 0.6


def recompressed(pixels: Pixels, quality: int) -> Pixels:
    decoded = cv2.imdecode(np.frombuffer(jpeg_bytes(pixels, quality), np.uint8), cv2.IMREAD_COLOR_RGB)
    assert decoded is not None
    return decoded


def shaken(pixels: Pixels, length: float, angle: float) -> Pixels:
    """Motion blur of `length` pixels."""
    reach = int(length / 2) + 1
    kernel = np.zeros((2 * reach + 1,) * 2, np.float32)
    for step in np.linspace(-(length - 1) / 2, (length - 1) / 2, 32):
        kernel[reach + round(step * np.sin(angle)), reach + round(step * np.cos(angle))] += 1 / 32
    return cv2.filter2D(pixels, -1, kernel)


def noisy(pixels: Pixels, levels: float, rng: Rng) -> Pixels:
    noise = np.empty(pixels.shape, np.int16)
    cv2.setRNGSeed(int(rng.integers(2**31)))
    cv2.randn(noise, np.zeros(3), np.full(3, levels))
    return cv2.add(pixels, noise, dtype=cv2.CV_8U)


def over_exposed(pixels: Pixels, rng: Rng, span: float, strength: float) -> Pixels:
    """As a webcam shows cards on a dark table: the paper spills over the ink, which all but goes at `strength` 1."""
    spilt = cv2.GaussianBlur(pixels, (0, 0), 0.3 + span * rng.uniform(0.01, 0.04))
    veil = cv2.blur(pixels, (round(span * 1.5),) * 2)
    gain, haze = 1 + 0.5 * strength, 0.7 * strength
    return cv2.addWeighted(spilt, gain * (1 - haze), veil, gain * haze, 0)


def _light(rng: Rng, harshness: float) -> Floats:
    light = np.clip(
        1 + smooth_noise(rng, GRID, GRID, 3) * rng.uniform(0.02, 0.08 + 0.12 * harshness), 0.4, 1.3
    )
    if rng.random() < 0.35:
        shadow = np.zeros((GRID, GRID), np.float32)
        cv2.fillPoly(shadow, [rng.integers(-GRID // 2, GRID * 3 // 2, (5, 2)).astype(np.int32)], (1,))
        light *= 1 - cv2.GaussianBlur(shadow, (0, 0), log_uniform(rng, 0.4, 5)) * rng.uniform(
            0.15, 0.3 + 0.45 * harshness
        )
    lamp = np.array(pick(rng, LAMPS)) ** (rng.random() ** 2 * harshness * 1.2)
    chance = rng.random() / max(harshness, 1e-6)
    exposure = (
        rng.uniform(0.16, 0.45)
        if chance < 0.13
        else rng.uniform(1.2, 2)
        if chance < 0.21
        else rng.uniform(0.65, 1.05)
    )
    result: Floats = (light[..., None] * lamp * exposure).astype(np.float32)
    return result


def _glare(rng: Rng, harshness: float) -> Floats:
    """The share of each cell that reflects the lamp instead of showing the table."""
    glare = np.full((GRID, GRID), rng.uniform(0, 0.2) * rng.random() * harshness, np.float32)
    down, across = np.indices((GRID, GRID), np.float32) / GRID
    for _ in range(pick(rng, (0, 0, 0, 1, 1, 2))):
        x, y, wide, tall = *rng.random(2), log_uniform(rng, 0.05, 0.4), log_uniform(rng, 0.05, 0.4)
        spot = np.exp(-(((across - x) / wide) ** 2) - ((down - y) / tall) ** 2)
        glare = np.maximum(glare, spot * rng.uniform(0.2, 0.8) * harshness).astype(np.float32)
    return glare


def under_a_lamp(pixels: Pixels, rng: Rng) -> Pixels:
    """With the lamp's sheen on the cards, and mostly the hard shadow of the phone reaching in from one side."""
    down, across = np.indices((GRID, GRID), np.float32) / GRID
    x, y = rng.uniform(0.1, 0.9, 2).tolist()
    sheen = np.exp(-((across - x) ** 2 + (down - y) ** 2) / rng.uniform(0.05, 0.25) ** 2) * rng.uniform(
        0, 0.45
    )
    shadow = np.zeros((GRID, GRID), np.float32)
    if rng.random() < PHONE_SHADOW_SHARE:
        middle = rng.permutation([rng.uniform(0.2, 0.8), pick(rng, (0, 1))]) * GRID
        phone = middle.tolist(), (rng.uniform(0.25, 0.9, 2) * GRID).tolist(), rng.uniform(0, 180)
        cv2.fillPoly(shadow, [cv2.boxPoints(phone).astype(np.int32)], (rng.uniform(0.3, 0.65),))
    light = 1 - cv2.GaussianBlur(shadow, (0, 0), log_uniform(rng, 0.5, 2.5))
    kept, added = (
        cv2.resize(cv2.merge([cv2.convertScaleAbs(share * light, alpha=255)] * 3), pixels.shape[1::-1])
        for share in (1 - sheen, sheen)
    )
    return cv2.add(cv2.multiply(pixels, kept, scale=1 / 255), added)


def photograph(pixels: Pixels, rng: Rng, span: float, harshness: float = 1.0) -> Pixels:
    """`span` is an index's size in pixels, which bounds the blur; `harshness` runs from a good photo at 0 to 1."""
    size = pixels.shape[1], pixels.shape[0]
    light, glare = _light(rng, harshness), _glare(rng, harshness)[..., None]
    sheen = light.mean(axis=(0, 1)).clip(0, 1) * np.array(
        pick(rng, ((255, 255, 255), (255, 225, 170), (255, 190, 130)))
    )
    lit = cv2.multiply(pixels, cv2.resize(light * (1 - glare), size), dtype=cv2.CV_8U)
    photo: Pixels = cv2.add(lit, cv2.resize((glare * sheen).astype(np.uint8), size))
    chance = rng.random()
    if chance < 0.25:
        photo = shaken(photo, 1 + span * rng.uniform(0.05, 0.12 + 0.26 * harshness), rng.uniform(0, np.pi))
    elif chance < 0.7:
        photo = cv2.GaussianBlur(photo, (0, 0), 0.3 + span * rng.random() ** 2 * (0.02 + 0.06 * harshness))
    if rng.random() < 0.3:
        amount = rng.uniform(0.3, 1.3)
        photo = cv2.addWeighted(photo, 1 + amount, cv2.GaussianBlur(photo, (0, 0), 1.5), -amount, 0)
    photo = noisy(photo, rng.uniform(0.5, 2.5 + 3.5 * harshness), rng)
    return recompressed(photo, int(rng.uniform(80 - 50 * harshness, 96)))
