"""Videos of an evening's play under a fixed camera, with the truth about each hand.

Each hand is played, laid down card by card, left lying under passing arms and moving glare, and cleared away.
"""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import cycle
from pathlib import Path

import cv2
import numpy as np

from ginsight.datasets.arrays import Colour, Pixels, colour_between, pick, project
from ginsight.datasets.decks.art import Art
from ginsight.datasets.decks.invented import InventedDeck
from ginsight.datasets.scenes.camera import noisy, shaken
from ginsight.datasets.scenes.drawing import Placed, draw, framing
from ginsight.datasets.scenes.surfaces import plain_surface
from ginsight.datasets.tables import piles
from ginsight.datasets.tables.layout import GinTable, gin_table
from ginsight.datasets.videos.effects import SKINS, add_glare, draw_arm, jolted
from ginsight.scoring import DECK, min_deadwood
from ginsight.scoring.breakdown import HAND_SIZE
from ginsight.scoring.rules import STANDARD

SIZE = 1920, 1080
RATE = 4
"""Frames a second. Few, since every frame has to be drawn and then read."""
ROOM = 13.0, 7.3
"""Card widths across and down: the part of the table that the players have learnt to lay their cards in."""
STEEPEST = np.radians(30)
EXPOSURE = 0.88

# Frames.
HOLDING, PAUSE, LYING, CLEARING = 6, 6, 16, 4
"""Hands are held while the discard pile grows; the defender pauses before the last card; all lie; all go."""

TREMBLE, JOLT, JOLT_SHARE = 1.0, 6.0, 0.15
"""The camera's shake in pixels, at all times and in this share of frames."""
GLARE, BLINDING_GLARE = 0.45, 1.0
"""The white core's radius in card widths. The larger hides both corners of the card at its centre."""


@dataclass(frozen=True)
class Played:
    table: GinTable
    knocker_side: str

    @property
    def hand_cards(self) -> list[Placed]:
        return [*self.table.knocker.cards, *self.table.defender.cards]


class Evening:
    """Two players opposite each other. With `blinding`, glare hides a card of the hands in every frame."""

    def __init__(self, art: Art, seed: int, hands: int = 3, blinding: bool = False) -> None:
        self._seed, self._blinding = seed, blinding
        rng = self._rng = np.random.default_rng([seed, 0])
        self._deck = InventedDeck(art, rng, ordinary=True)
        self.hands = [self._played(melds_apart=number % 3 != 1) for number in range(hands)]
        room = np.array([(-1, -1), (-1, 1), (1, 1), (1, -1)]) * ROOM / 2
        self._matrix = framing(room, SIZE, 0.98, STEEPEST * rng.random(), 0, rng.normal(0, 0.03))
        self._surface = plain_surface(rng, *SIZE)
        self._card_width = abs(self._pixel(1) - self._pixel(0))
        self._arms: dict[int, tuple[Colour, Colour]] = {
            side: (pick(rng, SKINS), colour_between(rng, (20, 20, 30), (150, 150, 190))) for side in (-1, 1)
        }

    def frames(self) -> Iterator[Pixels]:
        rng = self._rng = np.random.default_rng([self._seed, 1])
        grains = [noisy(np.full_like(self._surface, 128), 2.5, rng) for _ in range(3)]
        scenes = (scene for played in self.hands for scene in self._one_hand(played))
        for number, (picture, glare) in enumerate(scenes):
            picture = cv2.addWeighted(picture, EXPOSURE, grains[number % len(grains)], 1, -128)
            add_glare(picture, glare, self._card_width * (BLINDING_GLARE if self._blinding else GLARE))
            if rng.random() < JOLT_SHARE:
                yield shaken(jolted(picture, rng, JOLT), JOLT, rng.uniform(0, np.pi))
            else:
                yield jolted(picture, rng, TREMBLE)

    def write(self, path: Path) -> Path:
        """As an MP4 file."""
        video = cv2.VideoWriter(str(path), cv2.VideoWriter.fourcc(*"mp4v"), RATE, SIZE)
        for frame in self.frames():
            video.write(cv2.cvtColor(frame, cv2.COLOR_RGB2BGR))
        video.release()
        return path

    def _played(self, melds_apart: bool) -> Played:
        """A table that fits the room, and on which only one player can have knocked: a video cannot say who did."""
        while True:
            table = gin_table(self._rng, self._deck)
            entry, points = table.entry, piles.corners(table.placed, self._deck)
            could_knock = (
                len(entry.defender) == HAND_SIZE and min_deadwood(entry.defender) <= STANDARD.knock_limit
            )
            discards = any(thing.card for pile in table.others for thing in pile)
            wanted = table.seating == "opposite" and discards and melds_apart == bool(entry.knocker_melds)
            if wanted and not could_knock and (np.ptp(points, axis=0) < ROOM).all():
                break
        x, y = -(points.min(axis=0) + points.max(axis=0)) / 2
        knocker, defender = table.knocker.moved(x, y), table.defender.moved(x, y)
        others = [piles.moved(pile, x, y) for pile in table.others]
        side = "near" if knocker.middle[1] > defender.middle[1] else "far"
        return Played(replace(table, knocker=knocker, defender=defender, others=others), side)

    def _one_hand(self, played: Played) -> Iterator[tuple[Pixels, complex]]:
        """Each frame in flat light, and where its glare falls."""
        table, rng = played.table, self._rng
        anywhere = self._pixel(complex(*rng.uniform(-3, 3, 2)))
        middle = [thing for pile in table.others for thing in pile]
        picture = self._surface
        for number, things in enumerate(np.array_split(np.arange(len(middle)), HOLDING)):
            picture = self._with(picture, [middle[at] for at in things])
            yield self._with(picture, self._held(played)), anywhere + 40 * number

        glare = self._glare_path(played)
        cards = played.hand_cards
        for number, card in enumerate(cards):
            if card is cards[-1]:
                yield from ((picture, next(glare)) for _ in range(PAUSE))
            picture = self._with(picture, [card])
            knocker = number < len(table.knocker.cards)
            side = 1 if knocker == (played.knocker_side == "near") else -1
            yield self._reaching(picture, side, complex(card.x, card.y + side * 1.6)), next(glare)

        for number in range(LYING):
            sweep = (number - 2) / 5
            across = complex((sweep - 0.5) * ROOM[0], -1.5)
            yield self._reaching(picture, 1, across) if 0 <= sweep <= 1 else picture, next(glare)

        for number in range(1, CLEARING + 1):
            edge = ROOM[0] * (number / CLEARING - 0.5)
            left = [thing for thing in table.placed if thing.x > edge]
            yield self._reaching(self._with(self._surface, left), -1, complex(edge, 1)), next(glare)

    def _glare_path(self, played: Played) -> Iterator[complex]:
        """Round and round, as under a swinging lamp: along the knocker's cards and back along the defender's."""
        spots = []
        for hand, stops, way in ((played.table.knocker, 4, 1), (played.table.defender, 3, -1)):
            cards = sorted(hand.cards, key=lambda card: card.x * way)
            spots += [cards[at] for at in np.linspace(0, len(cards) - 1, stops).astype(int)]
        return cycle([self._pixel(complex(card.x, card.y)) for card in spots])

    def _held(self, played: Played) -> list[Placed]:
        """Both hands as they were early in the play, tipped so far that the camera sees their faces."""
        rng, table = self._rng, played.table
        dealt = {thing.card for thing in table.placed}
        spare = [card for card in DECK if card not in dealt]
        cards, fans = [*table.entry.knocker, *table.entry.defender], []
        for side, hand in ((1, [*cards[:10:2], *spare[:15:3]]), (-1, [*cards[-10::2], *spare[1:16:3]])):
            fan = piles.centred(piles.fan(np.random.default_rng(self._seed), self._deck, hand), self._deck)
            x, y, turn = rng.normal(0, 0.06, 3)
            fans += piles.moved(fan, x, y + side * (ROOM[1] / 2 - 0.9), turn + (np.pi if side < 0 else 0))
        return fans

    def _with(self, picture: Pixels, things: list[Placed]) -> Pixels:
        return draw(things, self._deck, self._matrix, picture, self._rng).pixels if things else picture

    def _reaching(self, picture: Pixels, side: int, spot: complex) -> Pixels:
        """With the arm of the near player (`side` 1) or the far one (-1) stretched out to a spot on the table."""
        picture = picture.copy()
        shoulder = self._pixel(complex(spot.real / 2 + side, side * ROOM[1]))
        draw_arm(picture, shoulder, self._pixel(spot), self._card_width, *self._arms[side])
        return picture

    def _pixel(self, spot: complex) -> complex:
        return complex(*project(self._matrix, np.array([spot.real, spot.imag])))
