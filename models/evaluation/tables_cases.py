"""Photographed tables whose points are known: from a labelled folder, or generated from seeds."""

import json
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from pathlib import Path

from ginsight.api.referee import PhotoSide
from ginsight.datasets.arrays import jpeg_bytes
from ginsight.datasets.decks.art import Art
from ginsight.datasets.tables.photos import table_photo, table_view
from ginsight.scoring import Card
from ginsight.vision import Photo, open_photo


@dataclass(frozen=True)
class KnownTable:
    name: str
    group: str
    """What the results are broken down by."""
    files: tuple[bytes, ...]
    knocker_side: PhotoSide | None
    held: frozenset[Card]
    """The cards of both hands."""
    points: int
    """Under the standard rules; negative when the defender scores."""

    def photos(self) -> list[Photo]:
        return [open_photo(data) for data in self.files]


def labelled_tables(folder: Path) -> Iterator[KnownTable]:
    """Raises `ValueError`, naming the line, if labels.jsonl or a photo that it lists cannot be read."""
    path = folder / "labels.jsonl"
    if not path.is_file():
        raise ValueError(f"There is no labels.jsonl in {folder}.")
    for number, line in enumerate(path.read_text("utf-8-sig").splitlines(), 1):
        if not line.strip():
            continue
        try:
            label = json.loads(line)
            piles = (*label["knocker_piles"], *label["defender_piles"])
            yield KnownTable(
                name=Path(label["photos"][0]).stem,
                group="pairs" if len(label["photos"]) > 1 else label.get("layout", "tables"),
                files=tuple((folder / name).read_bytes() for name in label["photos"]),
                knocker_side=PhotoSide(label["knocker_side"]) if label.get("knocker_side") else None,
                held=frozenset(Card.parse(card) for pile in piles for card in pile),
                points=int(label["points"]),
            )
        except KeyError as error:
            raise ValueError(f"Line {number} of {path} has no {error}.") from error
        except (OSError, ValueError, TypeError, IndexError) as error:
            raise ValueError(f"Line {number} of {path}: {error}") from error


def generated_tables(art: Art, seeds: Iterable[int]) -> Iterator[KnownTable]:
    for seed in seeds:
        view = table_view(art, seed)
        entry = view.table.entry
        yield KnownTable(
            name=f"seed-{seed}",
            group=view.table.seating,
            files=(jpeg_bytes(table_photo(view, seed)),),
            knocker_side=PhotoSide(view.knocker_side),
            held=frozenset((*entry.knocker, *entry.defender)),
            points=view.table.points,
        )
