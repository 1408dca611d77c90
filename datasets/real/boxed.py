"""Real photos with a labelled box round each index."""

import json
from pathlib import Path
from typing import Any

import numpy as np

from ginsight.datasets.arrays import Floats
from ginsight.scoring import Card

HELD_OUT_EVERY = 5
"""Every fifth photo is kept out of training, for calibration."""
WITH_BACKS = ("274", "277", "278", "298", "300", "301", "339", "340", "341")
"""These photos show face-down cards, nearly all without a box."""

Boxes = list[tuple[Card, Floats]]


def boxed_photos(folder: Path, held_out: bool) -> list[tuple[Path, Boxes]]:
    lines = (folder / "labels.jsonl").read_text(encoding="utf-8").splitlines()
    records = [
        json.loads(line) for number, line in enumerate(lines) if (number % HELD_OUT_EVERY == 0) == held_out
    ]
    return [(folder / record["photo"], _faces(record["boxes"])) for record in records]


def _faces(boxes: list[dict[str, Any]]) -> Boxes:
    return [(Card.parse(box["card"]), np.array(box["box"], float)) for box in boxes if box["card"] != "BACK"]
