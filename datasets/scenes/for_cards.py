"""Wide, coarse scenes for the segmenter: faces, backs and piles, among things that are no cards."""

from collections.abc import Sequence

import cv2
import numpy as np

from ginsight.datasets.arrays import Floats, Pixels, Rng, log_uniform, pick, project, resized, shift
from ginsight.datasets.decks.art import Art
from ginsight.datasets.decks.backs import invent_back
from ginsight.datasets.decks.faces import Deck
from ginsight.datasets.decks.invented import InventedDeck
from ginsight.datasets.decks.photographed import PhotographedDeck
from ginsight.datasets.labels import CARD, Side
from ginsight.datasets.scenes.arranging import Pose, apart, fan, heap, line, plucked, somewhere
from ginsight.datasets.scenes.camera import over_exposed, photograph, under_a_lamp
from ginsight.datasets.scenes.clutter import add_chips, add_clutter
from ginsight.datasets.scenes.drawing import Placed, Scene, draw, view
from ginsight.datasets.scenes.kitchen_tops import TRAINED_TOPS
from ginsight.datasets.scenes.rooms import room_surface
from ginsight.datasets.scenes.thumbs import add_thumb
from ginsight.scoring import DECK, JOKER

SIZE, CARD_WIDTH = 416, 48
"""Pixels. A card is a little larger than the segmenter sees it, so that tiles can be shrunk."""
REAL_DECK_SHARE = 0.35
KITCHEN_SHARE, LAMP_SHARE = 0.4, 0.3
OVER_EXPOSED_SHARE = 0.12
LARGE_CHIPS_SHARE = 0.2
"""Of scenes. A photo with no index is searched at several sizes, and at one of them a chip is as large as a card."""
USUAL_TILT, STEEPEST = np.radians((30, 55))
"""The segmenter is shown a photo redrawn as from overhead, so mostly only the error of that remains."""

Laid = list[tuple[Placed, Side]]


def _faces(art: Art, deck: Deck, rng: Rng) -> Laid:
    poses = pick(rng, (fan, plucked, plucked, line, line, heap, apart, apart, apart))(
        rng, deck, int(rng.integers(2, 9))
    )
    if art.whole_faces and rng.random() < 0.15:
        pictures = [resized(pick(rng, art.whole_faces), 64, 64 * deck.length) for _ in poses]
        return [
            (Placed(None, *pose, picture=picture), Side.UNLABELLED_FACE)
            for pose, picture in zip(poses, pictures, strict=True)
        ]
    cards = deck.cards if isinstance(deck, PhotographedDeck) else [*DECK, JOKER, JOKER]
    return [(Placed(pick(rng, cards), *pose), Side.FACE) for pose in poses]


def _backs(art: Art, deck: Deck, rng: Rng) -> Laid:
    """One card, a few, or a pile whose white edges show on one side."""
    back = resized(invent_back(art, rng), 64, 64 * deck.length)
    chance, edges = rng.random(), np.full_like(back, rng.integers(150, 240))
    poses: list[Pose] = [(0, 0, 0)]
    if chance < 0.3:
        poses = pick(rng, (fan, line, heap, apart, apart))(rng, deck, int(rng.integers(2, 6)))
    elif chance < 0.7:
        lean, mess = rng.normal(0, 0.03, 2), log_uniform(rng, 0.004, 0.06)
        poses = [(lean[0] * level, lean[1] * level, rng.normal(0, mess)) for level in range(4)]
    squared_up = 0.3 <= chance < 0.55
    return [
        (Placed(None, *pose, picture=edges if squared_up and pose is not poses[-1] else back), Side.BACK)
        for pose in poses
    ]


def _knocked(art: Art, deck: Deck, rng: Rng) -> Laid:
    """A few discards under the knock card, or a fan with a back dropped on it."""
    cards = deck.cards if isinstance(deck, PhotographedDeck) else DECK
    *under, top = pick(rng, (heap, heap, heap, fan))(rng, deck, int(rng.integers(3, 12)))
    back = Placed(None, *top, picture=resized(invent_back(art, rng), 64, 64 * deck.length))
    return [*((Placed(pick(rng, cards), *pose), Side.FACE) for pose in under), (back, Side.BACK)]


def _spread(groups: Sequence[Laid], rng: Rng, reach: float) -> Laid:
    """Move each group somewhere, mostly clear of the others."""
    laid: Laid = []
    for group in groups:
        taken = np.array([complex(item.x, item.y) for item, _ in laid] or [np.inf])
        for _ in range(4):
            poses = somewhere([(item.x, item.y, item.angle) for item, _ in group], rng, reach)
            if abs(np.array([complex(x, y) for x, y, _ in poses])[:, None] - taken).min() > 1.2:
                break
        laid += [
            (Placed(item.card, *pose, picture=item.picture), side)
            for (item, side), pose in zip(group, poses, strict=True)
        ]
    return laid


def _labels(laid: Laid, deck: Deck, matrix: Floats, owners: Pixels) -> Floats:
    cards = np.zeros(len(laid), CARD)
    areas = np.bincount(owners.ravel(), minlength=len(laid) + 1)[1:]
    frame = np.array([[0, 0], [SIZE, 0], [SIZE, SIZE], [0, SIZE]], np.float32)
    for card, (item, side), area in zip(cards, laid, areas, strict=True):
        card["outline"], card["side"] = project(matrix, item.outline(deck.length)) - 0.5, side
        card["shown"] = area / max(cv2.intersectConvexConvex(card["outline"], frame)[0], 1)
    return cards


def card_scene(art: Art, real_decks: Sequence[PhotographedDeck], rng: Rng) -> Scene:
    real = real_decks and rng.random() < REAL_DECK_SHARE
    deck: Deck = pick(rng, real_decks) if real else InventedDeck(art, rng, ordinary=rng.random() < 0.3)
    tilt = rng.random() * (STEEPEST if rng.random() < 0.2 else USUAL_TILT)
    matrix = shift(-SIZE / 2, -SIZE / 2) @ view(
        (2 * SIZE, 2 * SIZE), CARD_WIDTH / np.cos(tilt) ** 0.5, tilt, rng.uniform(0, 2 * np.pi)
    )
    makers = [_faces] * int(rng.integers(2, 7)) + [_backs] * int(rng.integers(2, 7))
    makers += [_knocked] * int(rng.integers(3))
    groups = [makers[number](art, deck, rng) for number in rng.permutation(len(makers))]
    groups = groups[: pick(rng, (3, 6, None, None))]  # much of a real table is bare
    laid = _spread(groups, rng, 0.45 * SIZE / CARD_WIDTH)
    kitchen = rng.random() < KITCHEN_SHARE
    surface = pick(rng, TRAINED_TOPS)(art, rng, SIZE, CARD_WIDTH) if kitchen else room_surface(art, rng, SIZE)
    add_clutter(surface, art, rng, CARD_WIDTH, pick(rng, (0, 2, 4, 7)))
    if rng.random() < LARGE_CHIPS_SHARE:
        add_chips(surface, art, rng, CARD_WIDTH * rng.uniform(1.4, 2.4))
    scene = draw([item for item, _ in laid], deck, matrix, surface, rng)
    for _ in range(pick(rng, (0, 0, 1, 3))):
        add_thumb(scene, rng, CARD_WIDTH)
    pixels, harshness, span = scene.pixels, pick(rng, (0.3, 0.7, 1.0)), deck.span * CARD_WIDTH
    if rng.random() < LAMP_SHARE:
        pixels, harshness = under_a_lamp(pixels, rng), min(harshness, 0.7)
    if rng.random() < OVER_EXPOSED_SHARE:
        pixels, harshness = over_exposed(pixels, rng, span, rng.uniform(0.3, 1)), 0.2
    assert scene.owners is not None
    return Scene(
        photograph(pixels, rng, 0.6 * span, harshness),
        scene.indices,
        scene.owners.astype(np.uint8),
        _labels(laid, deck, matrix, scene.owners),
    )
