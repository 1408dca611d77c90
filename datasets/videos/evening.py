"""Videos of an evening's play under a fixed camera, with the truth about each hand."""

from collections.abc import Iterator, Sequence
from pathlib import Path

import cv2
import numpy as np

from ginsight.datasets.arrays import Colour, Pixels, colour_between, pick, project
from ginsight.datasets.decks.art import Art
from ginsight.datasets.decks.invented import InventedDeck
from ginsight.datasets.scenes.camera import noisy, shaken
from ginsight.datasets.scenes.drawing import Placed, draw, framing
from ginsight.datasets.scenes.surfaces import plain_surface
from ginsight.datasets.videos.effects import SKINS, add_glare, draw_arm, jolted
from ginsight.datasets.videos.script import CLEARING, RATE, ROOM, Moment, moments, played_hand

SIZE = 1920, 1080
STEEPEST = np.radians(30)
EXPOSURE = 0.88
GRAIN, GRAINS = 2.5, 3
"""The sensor's noise in grey levels, and how many patterns of it take turns: a new one for each frame is slow."""
_MID_GREY = 128

TREMBLE, JOLT, JOLT_SHARE = 1.0, 6.0, 0.15
"""The camera's shake in pixels, at all times and in this share of frames."""
GLARE, BLINDING_GLARE = 0.45, 1.0
"""The white core's radius in card widths. The larger hides both corners of the card at its centre."""


class Evening:
    """Two players opposite each other.

    With `blinding`, glare hides a card of the hands in every frame. `hesitant` players make the table on which a
    discard can pass for the last card. With `late`, the camera starts at any time before the first hand is all down.
    """

    def __init__(
        self,
        art: Art,
        seed: int,
        hands: int = 3,
        blinding: bool = False,
        hesitant: bool = False,
        late: bool = False,
    ) -> None:
        self._seed, self._glare = seed, BLINDING_GLARE if blinding else GLARE
        rng = np.random.default_rng([seed, 0])
        self.deck = InventedDeck(art, rng, ordinary=True)
        self.hands = [
            played_hand(rng, self.deck, (seed + number) % 3 != 0, hesitant) for number in range(hands)
        ]
        scripts = [moments(played, self.deck, rng) for played in self.hands]
        missed = int(rng.integers(len(scripts[0]) - self.hands[0].manner.lying - CLEARING)) if late else 0
        self.moments = [moment for script in scripts for moment in script][missed:]
        """One for each frame."""
        room = np.array([(-1, -1), (-1, 1), (1, 1), (1, -1)]) * ROOM / 2
        self.tilt, self.turn = STEEPEST * rng.random(), rng.normal(0, 0.03)
        self.matrix = framing(room, SIZE, 0.98, self.tilt, 0, self.turn)
        """From the table to a frame, before the camera's shake."""
        self._arms: dict[int, tuple[Colour, Colour]] = {
            side: (pick(rng, SKINS), colour_between(rng, (20, 20, 30), (150, 150, 190))) for side in (-1, 1)
        }

    def frames(self) -> Iterator[Pixels]:
        rng = np.random.default_rng([self._seed, 1])
        table = surface = plain_surface(rng, *SIZE)
        grains = [noisy(np.full_like(surface, _MID_GREY), GRAIN, rng) for _ in range(GRAINS)]
        drawn: Sequence[Placed] = ()

        def with_things(picture: Pixels, things: Sequence[Placed]) -> Pixels:
            return draw(things, self.deck, self.matrix, picture, rng).pixels if things else picture

        for number, moment in enumerate(self.moments):
            if list(moment.lying[: len(drawn)]) != list(drawn):
                table, drawn = surface, ()
            table, drawn = with_things(table, moment.lying[len(drawn) :]), moment.lying
            picture = with_things(table, moment.held).copy()
            self.add_arm(picture, moment)
            picture = cv2.addWeighted(picture, EXPOSURE, grains[number % GRAINS], 1, -_MID_GREY)
            self.add_glare(picture, moment)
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

    def add_arm(self, picture: Pixels, moment: Moment) -> None:
        """The picture may be a frame of any size, here and in `add_glare`."""
        if moment.arm:
            side, spot = moment.arm
            shoulder = self._pixel(picture, complex(spot.real / 2 + side, side * ROOM[1]))
            draw_arm(
                picture, shoulder, self._pixel(picture, spot), self._card_width(picture), *self._arms[side]
            )

    def add_glare(self, picture: Pixels, moment: Moment) -> None:
        add_glare(picture, self._pixel(picture, moment.glare), self._card_width(picture) * self._glare)

    def _card_width(self, picture: Pixels) -> float:
        return abs(self._pixel(picture, 1) - self._pixel(picture, 0))

    def _pixel(self, picture: Pixels, spot: complex) -> complex:
        scale: float = picture.shape[1] / SIZE[0]
        return complex(*project(self.matrix, np.array([spot.real, spot.imag]))) * scale
