"""Photographed tables whose points are known: from a labelled folder, or generated from seeds."""

import json
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from ginsight.api.referee import PhotoSide
from ginsight.datasets.arrays import jpeg_bytes
from ginsight.datasets.decks.art import Art
from ginsight.datasets.decks.unseen import unseen_deck
from ginsight.datasets.tables.layout import Manner
from ginsight.datasets.tables.photos import table_photo, table_view, view_with
from ginsight.models.evaluation.tables_simulated import simulated_reading
from ginsight.scoring import Card
from ginsight.vision import Photo, Reading, open_photo


@dataclass(frozen=True)
class KnownTable:
    name: str
    group: str
    """What the results are broken down by."""
    files: tuple[bytes, ...]
    """Empty if the reading is `simulated`."""
    knocker_side: PhotoSide | None
    held: frozenset[Card]
    """The cards of both hands."""
    points: int | None
    """Under the standard rules; negative when the defender scores, and None if the knock is illegal."""
    simulated: Reading | None = None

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


def generated_tables(
    art: Art,
    seeds: Iterable[int],
    train: Path | None = None,
    *,
    drawn: bool = True,
    manners: Sequence[Manner] = (Manner.TIDY,),
) -> Iterator[KnownTable]:
    """Drawn with decks and backs that were held out of training, or else simulated. Manners take turns."""
    for seed in seeds:
        rng, manner = np.random.default_rng([seed, 2]), manners[seed % len(manners)]
        view = (
            view_with(unseen_deck(art, rng, train), rng, manner) if drawn else table_view(art, seed, manner)
        )
        entry = view.table.entry
        yield KnownTable(
            name=f"seed-{seed}",
            group=manner + ", no stock" * (view.table.middle == "no stock"),
            files=(jpeg_bytes(table_photo(view, seed)),) if drawn else (),
            knocker_side=PhotoSide(view.knocker_side),
            held=frozenset((*entry.knocker, *entry.defender)),
            points=view.table.points,
            simulated=None if drawn else simulated_reading(view, rng),
        )
