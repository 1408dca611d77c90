"""A folder of photos with a labels.jsonl that says which cards each shows."""

import json
from dataclasses import dataclass
from pathlib import Path

from ginsight.scoring import Card, parse_cards


@dataclass(frozen=True)
class Labelled:
    path: Path
    source: str
    """The first folder of the photo's path."""
    cards: frozenset[Card]
    optional: frozenset[Card]
    """Partly hidden: neither right nor wrong to report."""
    hands: tuple[frozenset[Card], ...]
    backs: tuple[tuple[float, float], ...] = ()
    """The centre of each face-down card, as shares of the photo's width and height."""


def _cards(names: str | list[str]) -> frozenset[Card]:
    return frozenset(parse_cards(names if isinstance(names, str) else " ".join(names)))


def labelled_photos(folder: Path) -> list[Labelled]:
    """Lines hold `photo`, `cards`, and perhaps `optional`, `hands` and `backs`. A ValueError names a bad one."""
    labels, photos = folder / "labels.jsonl", []
    if not labels.is_file():
        raise ValueError(f"There is no labels.jsonl in {folder}.")
    for number, line in enumerate(labels.read_text(encoding="utf-8-sig").splitlines(), 1):
        if not line.strip():
            continue
        try:
            record = json.loads(line)
            parts = Path(record["photo"]).parts
            photos.append(
                Labelled(
                    folder / record["photo"],
                    parts[0] if len(parts) > 1 else folder.name,
                    _cards(record["cards"]),
                    _cards(record.get("optional", [])),
                    tuple(_cards(hand) for hand in record.get("hands", [])),
                    tuple((float(x), float(y)) for x, y in record.get("backs", [])),
                )
            )
        except (ValueError, KeyError, TypeError) as error:
            raise ValueError(f"{labels}, line {number}: expected a photo and its cards ({error}).") from error
    return photos
