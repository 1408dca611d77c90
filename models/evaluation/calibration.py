"""How often cards of each confidence are right, on pictures that are neither trained on nor used for checking."""

from collections.abc import Iterator
from itertools import pairwise
from pathlib import Path
from typing import Annotated

import numpy as np
import typer

from ginsight.datasets.decks.art import fetched_art, vector_deck
from ginsight.datasets.decks.sources import UNSEEN_RUSSIAN_DECK
from ginsight.datasets.labels import GLYPHS, LETTERINGS, SUITS, glyph_of
from ginsight.datasets.real.boxed import boxed_photos
from ginsight.datasets.real.labelled import Labelled
from ginsight.datasets.scenes.for_indices import index_scene
from ginsight.models.evaluation.hardships import on_a_table
from ginsight.models.evaluation.options import Weights
from ginsight.models.evaluation.tally import Result, Tally
from ginsight.models.report import print_table
from ginsight.scoring import Card
from ginsight.vision import Photo, Reader, open_photo
from ginsight.vision.reading import Doubt, SeenCard

SEED = 1_000_003
"""Not one to train with."""
BANDS = (0.5, 0.8, 0.9, 0.95, 0.98, 0.99, 1.0)
Judged = tuple[SeenCard, bool]


def _centre(seen: SeenCard) -> tuple[float, float]:
    left, top, right, bottom = seen.corners[0]
    return (left + right) / 2, (top + bottom) / 2


def _drawn(reader: Reader, art_folder: Path, count: int) -> Iterator[Judged]:
    art = fetched_art(art_folder)
    for number in range(count):
        scene = index_scene(art, [], np.random.default_rng([SEED, number]))
        centres = scene.indices["points"][:, :2].mean(axis=1)
        for seen in reader.read(Photo.from_pixels(scene.pixels)).cards:
            reach = 0.5 * max(
                seen.corners[0][2] - seen.corners[0][0], seen.corners[0][3] - seen.corners[0][1]
            )
            there = scene.indices[np.linalg.norm(centres - _centre(seen), axis=1) < reach]
            glyphs = [GLYPHS.index(glyph_of(seen.card.rank, letters)) for letters in LETTERINGS.values()]
            yield (
                seen,
                bool(
                    (np.isin(there["glyph"], glyphs) & (there["suit"] == SUITS.find(str(seen.card)[1]))).any()
                ),
            )


def _real(reader: Reader, corners: Path) -> Iterator[Judged]:
    """Only cards inside a box are judged, since the authors left some indices unboxed."""
    for path, boxes in boxed_photos(corners, held_out=True):
        for seen in reader.read(open_photo(path.read_bytes())).cards:
            there = [
                card
                for card, box in boxes
                if (box[:2] < _centre(seen)).all() and (box[2:] > _centre(seen)).all()
            ]
            if there:
                yield seen, seen.card in there


def russian_deck(reader: Reader, art_folder: Path) -> list[Result]:
    """Its aces and courts, four to a photo, since a deck's language is told from all of its letters."""
    faces, _, _ = vector_deck(art_folder, UNSEEN_RUSSIAN_DECK)
    results = []
    for first in range(len(SUITS)):
        cards = [Card(rank, SUITS[(first + step) % 4]) for step, rank in enumerate((1, 11, 12, 13))]
        row = np.hstack([faces[card.rank, card.suit] for card in cards])
        label = Labelled(art_folder, UNSEEN_RUSSIAN_DECK, frozenset(cards), frozenset(), ())
        results += [
            Result(label, reader.read(Photo.from_pixels(on_a_table(row, height)))) for height in (24, 36)
        ]
    return results


def _report(name: str, judged: list[Judged]) -> None:
    def row(label: str, part: list[bool]) -> tuple[str, ...]:
        return label, str(len(part)), str(part.count(False)), f"{np.mean(part):.1%}" if part else ""

    plain = [(seen.confidence, right) for seen, right in judged if seen.doubt in (None, Doubt.UNCLEAR)]
    rows = [
        row(f"Confidence {low} to {high}", [right for confidence, right in plain if low <= confidence < high])
        for low, high in pairwise(BANDS)
    ]
    rows.append(
        row(
            "Doubted for another reason",
            [right for seen, right in judged if seen.doubt not in (None, Doubt.UNCLEAR)],
        )
    )
    rows.append(row("All that are `sure`", [right for seen, right in judged if seen.sure]))
    print_table((name, "Cards", "Wrong", "Right"), rows)


def main(
    corners: Annotated[
        Path | None, typer.Option(help="Real photos with boxes round their indices.", exists=True)
    ] = None,
    art: Path = Path("runs/art"),
    scenes: int = 300,
    weights: Weights = None,
) -> None:
    """How often cards of each confidence are right, on pictures that are neither trained on nor used for checking."""
    reader = Reader(weights)
    _report("Unseen drawn scenes", list(_drawn(reader, art, scenes)))
    print_table(
        ("", *Tally.HEADINGS), [("Unseen Russian deck", *Tally.of(russian_deck(reader, art)).cells())]
    )
    if corners:
        _report("Held-out real photos", list(_real(reader, corners)))


if __name__ == "__main__":
    typer.run(main)
