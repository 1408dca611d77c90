"""Backs and unread cards: how many are found on drawn tables, and how many are invented in real photos."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Annotated

import cv2
import numpy as np
import typer

from ginsight.datasets.arrays import Floats, Pixels, pick, project
from ginsight.datasets.decks.art import plain_art
from ginsight.datasets.decks.unseen import unseen_deck
from ginsight.datasets.real.labelled import labelled_photos
from ginsight.datasets.scenes.arranging import fan, line
from ginsight.datasets.scenes.camera import photograph
from ginsight.datasets.scenes.clutter import add_clutter
from ginsight.datasets.scenes.drawing import Placed, draw, framing
from ginsight.datasets.scenes.surfaces import plain_surface
from ginsight.models.evaluation.options import Weights
from ginsight.models.evaluation.photos import read_all
from ginsight.models.evaluation.tally import Result
from ginsight.models.report import print_table
from ginsight.scoring import DECK
from ginsight.vision import Photo, Reader
from ginsight.vision.reading import Box

SEED = 1_000_033
"""Not one to train with."""
SIZE = (1280, 960)
STEEPEST = np.radians(50)
CUT_SHARE = 0.25
"""So many of the stocks have their middle at the edge of the frame."""
HARSHNESS = 0.5


@dataclass(frozen=True)
class DrawnTable:
    pixels: Pixels
    stock: Floats
    blank: Floats
    """The outlines of the stock's top card, and of a face-up card whose indices were painted out."""
    cut: bool


def drawn_table(seed: int, train: Path | None) -> DrawnTable:
    """A stock with a back that was never trained on, and a card without indices, between two players' melds."""
    rng, art = np.random.default_rng([SEED, seed]), plain_art()
    deck = unseen_deck(art, rng, train)
    cards = [DECK[number] for number in rng.permutation(len(DECK))]
    placed = [
        Placed(cards.pop(), x + across, y * np.sign(down) + down, angle + np.pi * (down < 0))
        for across, down in ((-1.2, 2.2), (1.2, 2.2), (0, -2.2))
        for x, y, angle in pick(rng, (fan, line))(rng, deck, 3)
    ]
    side, turn, mess = pick(rng, (-1, 1)), rng.uniform(0, np.pi), rng.uniform(0.005, 0.05)
    face = deck.face(cards.pop(), 200)
    wiped = face.pixels.copy()
    for boxes in face.indices * 200:
        left, top = np.maximum(boxes[:, :2].min(axis=0) - 3, 0).astype(int)
        right, bottom = (boxes[:, 2:].max(axis=0) + 4).astype(int)
        wiped[top:bottom, left:right] = np.percentile(face.pixels[top:bottom, left:right], 85, axis=(0, 1))
    blank = Placed(None, -0.3 * side, 0, rng.uniform(0, np.pi), picture=wiped)
    stock = [Placed(None, 2.9 * side, -0.015 * level, turn + rng.normal(0, mess)) for level in range(4)]
    cut = bool(rng.random() < CUT_SHARE)
    everything = [*placed, blank, *stock]
    corners = np.concatenate([item.outline(deck.length) for item in everything])
    matrix = framing(corners, SIZE, rng.uniform(0.75, 0.95), STEEPEST * rng.random(), 0, rng.normal(0, 0.1))
    surface = plain_surface(rng, *SIZE)
    outlines = [project(matrix, item.outline(deck.length)) for item in (stock[-1], blank)]
    width = float(np.linalg.norm(outlines[1][1] - outlines[1][0]))
    add_clutter(surface, art, rng, width, pick(rng, (0, 0, 1, 2)))
    pixels = photograph(
        draw(everything, deck, matrix, surface, rng).pixels, rng, width * deck.span, HARSHNESS
    )
    edge = round(outlines[0][:, 0].mean())
    left, right = (0, SIZE[0]) if not cut else (edge, SIZE[0]) if side < 0 else (0, edge)
    return DrawnTable(
        np.ascontiguousarray(pixels[:, left:right]), outlines[0] - (left, 0), outlines[1] - (left, 0), cut
    )


def _on(outline: Floats, boxes: Sequence[Box]) -> list[bool]:
    """For each box, whether its middle lies within the outline."""
    middles = [((left + right) / 2, (top + bottom) / 2) for left, top, right, bottom in boxes]
    return [cv2.pointPolygonTest(outline.astype(np.float32), middle, False) >= 0 for middle in middles]


@dataclass(frozen=True)
class Findings:
    cut: bool
    back_found: bool
    blank_found: bool
    false_back: bool


def on_drawn_tables(reader: Reader, seeds: range, train: Path | None) -> list[Findings]:
    outcomes = []
    for seed in seeds:
        table = drawn_table(seed, train)
        reading = reader.read(Photo.from_pixels(table.pixels))
        backs = _on(table.stock, reading.backs)
        outcomes.append(
            Findings(table.cut, any(backs), any(_on(table.blank, reading.unread)), not all(backs))
        )
    return outcomes


def with_false_backs(results: Sequence[Result]) -> list[Result]:
    return [result for result in results if result.reading.backs and not result.label.backs]


def with_needless_unread(results: Sequence[Result]) -> list[Result]:
    """Those with more unread cards than they have cards that were not named."""
    return [
        result
        for result in results
        if len(result.reading.unread) > len((result.label.cards | result.label.optional) - result.reported)
    ]


def backs_found(result: Result) -> int:
    reading = result.reading
    return sum(
        any(
            left <= x * reading.width <= right and top <= y * reading.height <= bottom
            for left, top, right, bottom in reading.backs
        )
        for x, y in result.label.backs
    )


def _share(part: int, whole: int) -> str:
    return f"{part} of {whole} ({part / max(whole, 1):.1%})"


def main(
    photos: Annotated[Path, typer.Argument(help="Holds check/, more/ and train/.", exists=True)],
    tables: Annotated[int, typer.Option(help="How many to draw.", min=1)] = 300,
    first_seed: int = 0,
    weights: Weights = None,
) -> None:
    """Backs and unread cards: how many are found on drawn tables, and how many are invented in real photos."""
    reader = Reader(weights)
    drawn = on_drawn_tables(reader, range(first_seed, first_seed + tables), photos / "train")
    in_view = [outcome.back_found for outcome in drawn if not outcome.cut]
    cut = [outcome.back_found for outcome in drawn if outcome.cut]
    print_table(
        ("Drawn tables with unseen backs", ""),
        [
            ("Stock found, if wholly in view", _share(sum(in_view), len(in_view))),
            ("Stock found, if the frame cuts it in half", _share(sum(cut), len(cut))),
            ("With a false back", _share(sum(outcome.false_back for outcome in drawn), tables)),
            (
                "Card without indices listed as unread",
                _share(sum(each.blank_found for each in drawn), tables),
            ),
        ],
    )
    results = read_all(reader, labelled_photos(photos / "check") + labelled_photos(photos / "more"))
    without = sum(not result.label.backs for result in results)
    print_table(
        ("Real photos", ""),
        [
            ("Exact", _share(sum(result.exact for result in results), len(results))),
            (
                "Backs found",
                _share(sum(map(backs_found, results)), sum(len(each.label.backs) for each in results)),
            ),
            ("With a false back", _share(len(with_false_backs(results)), without)),
            ("With a needless unread card", _share(len(with_needless_unread(results)), len(results))),
        ],
    )


if __name__ == "__main__":
    typer.run(main)
