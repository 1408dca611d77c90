"""The reader on the reference photos in bad conditions, turned round, at other sizes, and on an unseen deck."""

from collections.abc import Sequence
from functools import partial
from pathlib import Path
from typing import Annotated

import cv2
import numpy as np
import typer

from ginsight.datasets.arrays import Pixels, load_picture, resized
from ginsight.datasets.decks.photographed import UNSEEN_DECK
from ginsight.datasets.real.conditions import CONDITIONS, TURNS
from ginsight.datasets.real.labelled import Labelled, labelled_photos
from ginsight.models.evaluation.covered import read_covered
from ginsight.models.evaluation.options import Weights
from ginsight.models.evaluation.photos import photo_of, read_all
from ginsight.models.evaluation.small import read_small, too_far
from ginsight.models.evaluation.tally import Result, Tally
from ginsight.models.report import print_table
from ginsight.scoring import JOKER, Card
from ginsight.vision import Photo, Reader

FAN_SOURCES = ("bridge-deals", "four-colour-fans")
COVERS = [(share, from_left) for share in (0.2, 0.35, 0.5) for from_left in (True, False)]
SMALL_HEIGHTS = (8, 10, 12, 14, 16, 20)
INDEX_HEIGHTS = (16, 24, 40, 100, 250, 500)
"""Pixels from the top of the rank to the foot of the suit."""
UNSEEN_INDEX_HEIGHT = 0.16
"""The unseen deck's, as a share of the card's."""


def fans(photos: Path) -> list[Labelled]:
    return [label for label in labelled_photos(photos / "check") if label.source in FAN_SOURCES]


def changed_by(reader: Reader, upright: Sequence[Result], turn: str) -> int:
    """How many photos give other cards when turned."""
    turned = (reader.read(photo_of(result.label, TURNS[turn])) for result in upright)
    return sum(
        {seen.card for seen in reading.cards} != result.reported
        for result, reading in zip(upright, turned, strict=True)
    )


def on_a_table(face: Pixels, index_height: float) -> Pixels:
    """In a frame of at least 1600 x 1200, so that a small card is also a distant one."""
    scale = index_height / (UNSEEN_INDEX_HEIGHT * len(face))
    card = resized(face, face.shape[1] * scale, face.shape[0] * scale)
    down, across = np.maximum(np.subtract((1200, 1600), card.shape[:2]) // 2, len(card) // 10).tolist()
    return cv2.copyMakeBorder(card, down, down, across, across, cv2.BORDER_CONSTANT, value=(70, 55, 45))


def unseen_deck(reader: Reader, photos: Path, index_height: float = 100) -> list[Result]:
    results = []
    for path in sorted((photos / "train" / "decks" / UNSEEN_DECK).glob("*.jpg")):
        label = Labelled(path, UNSEEN_DECK, frozenset([Card.parse(path.stem)]), frozenset(), ())
        results.append(
            Result(label, reader.read(Photo.from_pixels(on_a_table(load_picture(path), index_height))))
        )
    return results


def jokers(reader: Reader, photos: Path) -> list[Result]:
    """Real jokers, of which four have only a star or a rosette for an index."""
    return [
        Result(
            Labelled(path, "jokers", frozenset([JOKER]), frozenset(), ()),
            reader.read(Photo.from_pixels(on_a_table(load_picture(path), 60))),
        )
        for path in sorted((photos / "train" / "jokers").glob("*.jpg"))
    ]


def main(
    photos: Annotated[Path, typer.Argument(help="Holds check/ and train/.", exists=True)],
    weights: Weights = None,
) -> None:
    """The reader on the reference photos in bad conditions, turned round, at other sizes, and on an unseen deck."""
    reader, labels = Reader(weights), fans(photos)
    trials = {name: partial(read_all, reader, labels, condition) for name, condition in CONDITIONS.items()}
    for share, from_left in COVERS:
        name = f"{share:.0%} of each rank covered from the {'left' if from_left else 'right'}"
        trials[name] = partial(read_covered, reader, labels, share, from_left)
    print_table(
        ("Deals and fans", *Tally.HEADINGS),
        ((name, *Tally.of(run()).cells()) for name, run in trials.items()),
    )
    print_table(
        ("Unseen deck, index height", *Tally.HEADINGS),
        (
            (f"{height} px", *Tally.of(unseen_deck(reader, photos, height)).cells())
            for height in INDEX_HEIGHTS
        ),
    )
    print_table(
        ("Deals and fans, index height", *Tally.HEADINGS, "Too far"),
        (
            (f"{height} px", *Tally.of(results).cells(), str(sum(map(too_far, results))))
            for height, results in read_small(reader, labels, SMALL_HEIGHTS).items()
        ),
    )
    print_table(
        ("Joker", "Read as", "Unread"),
        (
            (result.label.path.name, " ".join(map(str, result.reported)), str(len(result.reading.unread)))
            for result in jokers(reader, photos)
        ),
    )
    upright = read_all(reader, labelled_photos(photos / "check"))
    print_table(
        ("All photos", "Cards changed in"),
        ((turn, f"{changed_by(reader, upright, turn)} of {len(upright)}") for turn in TURNS),
    )


if __name__ == "__main__":
    typer.run(main)
