"""Videos of an evening's play, with the truth about each hand."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from pathlib import Path

import cv2
import numpy as np

from ginsight.datasets.arrays import Colour, Floats, Pixels, Rng, colour_between, pick, project
from ginsight.datasets.decks.art import Art
from ginsight.datasets.decks.invented import InventedDeck
from ginsight.datasets.scenes.camera import noisy, shaken
from ginsight.datasets.scenes.drawing import Placed, draw, framing
from ginsight.datasets.scenes.surfaces import plain_surface
from ginsight.datasets.tables.photos import TableView, kitchen_top
from ginsight.datasets.videos import mishaps
from ginsight.datasets.videos.effects import SKINS, add_glare, draw_arm, jolted
from ginsight.datasets.videos.script import (
    CLEARING,
    RATE,
    ROOM,
    Moment,
    Played,
    Pose,
    moments,
    ordinary_hand,
    played_hand,
)
from ginsight.scoring.rules import STANDARD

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
FLOOR, SHIRT = (70, 60, 55), (45, 50, 80)
"""What a camera sees beyond the table, and of someone who leans over it."""
MISHAP = 0.25
"""The share of a whole game's hands that each kind of mishap befalls."""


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
        self.moments = _numbered(scripts)[missed:]
        """One for each frame."""
        self._set_up(rng, fill=0.98)

    def _set_up(self, rng: Rng, fill: float) -> None:
        room = np.array([(-1, -1), (-1, 1), (1, 1), (1, -1)]) * ROOM / 2
        self.tilt, self.turn = STEEPEST * rng.random(), rng.normal(0, 0.03)
        self.matrix = framing(room, SIZE, fill, self.tilt, 0, self.turn)
        """From the table to a frame, before the camera moves or shakes."""
        self._arms: dict[int, tuple[Colour, Colour]] = {
            side: (pick(rng, SKINS), colour_between(rng, (20, 20, 30), (150, 150, 190))) for side in (-1, 1)
        }

    def surface(self, rng: Rng) -> Pixels:
        return plain_surface(rng, *SIZE)

    def frames(self) -> Iterator[Pixels]:
        rng = np.random.default_rng([self._seed, 1])
        table = surface = self.surface(rng)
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
            picture = as_aimed(picture, moment)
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


class WholeGame(Evening):
    """Ordinary hands until a player has 100 points, or `hands` of them, with all that can befall a camera.

    The seed's remainders choose a kitchen table (by 3), deals 15 seconds apart (by 4) and a camera that is held in
    a hand (by 5). Each hand may bring a cover, a pan and a nudge, at any moment.
    """

    def __init__(self, art: Art, seed: int, hands: int | None = None) -> None:
        self._seed, self._glare, self.kitchen = seed, GLARE, seed % 3 == 0
        rng = np.random.default_rng([seed, 0])
        self.deck, self.hands = InventedDeck(art, rng, ordinary=True), []
        while len(self.hands) < hands if hands else not _someone_has_won(self.hands):
            self.hands.append(ordinary_hand(rng, self.deck, self.kitchen, quick=seed % 4 == 0))
        self.moments = _numbered([self._script(played, rng) for played in self.hands])
        for _ in range(rng.binomial(len(self.hands), MISHAP)):
            nudged_at = int(rng.integers(len(self.moments)))
            self.moments = mishaps.nudged(self.moments, nudged_at, rng)
        if seed % 5 == 0:
            self.moments = mishaps.hand_held(self.moments, rng)
        self._set_up(rng, fill=0.9)

    def _script(self, played: Played, rng: Rng) -> list[Moment]:
        script = moments(played, self.deck, rng)
        for mishap in (mishaps.covered, mishaps.panned):
            if rng.random() < MISHAP:
                # Half of them come just before the table is cleared, when it is most likely to be called again.
                at = pick(rng, (int(rng.integers(len(script))), len(script) - CLEARING - 1))
                script = [*mishap(script[: at + 1], at, rng), *[script[at]] * 2 * RATE, *script[at + 1 :]]
        return script

    def surface(self, rng: Rng) -> Pixels:
        view = TableView(self.hands[0].table, self.deck, self.matrix, SIZE, self.tilt, self.turn)
        return kitchen_top(view, rng) if self.kitchen else super().surface(rng)


def _someone_has_won(hands: Sequence[Played]) -> bool:
    gains = [(played.table.points or 0, played.knocker_sign) for played in hands]
    totals = [sum(abs(gain) for gain, sign in gains if gain * sign * side > 0) for side in (-1, 1)]
    return max(totals) >= STANDARD.target


def _numbered(scripts: Sequence[Sequence[Moment]]) -> list[Moment]:
    return [replace(moment, hand=number) for number, script in enumerate(scripts) for moment in script]


def aim_of(moment: Moment, size: tuple[int, int]) -> Floats:
    """From a frame of this size as the camera was set up, to the frame that it takes now."""
    width, height = size
    turn, shift = moment.aim.turn + moment.pose.turn, (moment.aim.shift + moment.pose.shift) * width
    matrix: Floats = cv2.getRotationMatrix2D((width / 2, height / 2), np.degrees(turn), 1)
    matrix[:, 2] += shift.real, shift.imag
    return matrix


def as_aimed(picture: Pixels, moment: Moment) -> Pixels:
    """A frame of any size as the camera takes it, wherever it points and whatever covers it."""
    height, width = picture.shape[:2]
    if (moment.aim, moment.pose) != (Pose(), Pose()):
        picture = cv2.warpAffine(picture, aim_of(moment, (width, height)), (width, height), borderValue=FLOOR)
    top, bottom = (round(share * height) for share in moment.cover)
    picture[top:bottom] = SHIRT
    return picture
