"""The labelled pictures that a run trains on: a JPEG and its labels each, in a folder."""

from collections.abc import Callable, Iterable, Sequence
from pathlib import Path

import numpy as np

from ginsight.datasets.arrays import Rng, jpeg_bytes, load_picture
from ginsight.datasets.decks.art import Art, fetched_art
from ginsight.datasets.decks.photographed import PhotographedDeck, add_real_print, training_decks
from ginsight.datasets.scenes.drawing import Scene
from ginsight.models.training.progress import reported

Draw = Callable[[Art, Sequence[PhotographedDeck], Rng], Scene]


def save(scene: Scene, path: Path) -> None:
    """The labels are written last and whole, so a scene that has them is complete."""
    path.parent.mkdir(parents=True, exist_ok=True)
    path.with_suffix(".jpg").write_bytes(jpeg_bytes(scene.pixels, 94))
    if scene.owners is not None and scene.cards is not None:
        np.savez_compressed(path.with_suffix(".npz"), owners=scene.owners, cards=scene.cards)
    with path.with_suffix(".part").open("wb") as file:
        np.save(file, scene.indices)
    path.with_suffix(".part").replace(path.with_suffix(".npy"))


def load(path: Path) -> Scene:
    pixels, indices = load_picture(path.with_suffix(".jpg")), np.load(path.with_suffix(".npy"))
    if not path.with_suffix(".npz").exists():
        return Scene(pixels, indices)
    with np.load(path.with_suffix(".npz")) as whole:
        return Scene(pixels, indices, whole["owners"], whole["cards"])


def listed(folder: Path) -> list[Path]:
    return sorted(folder.glob("*.npy"))


def generate(
    draw: Draw, folder: Path, numbers: Iterable[int], seed: int, art_folder: Path, photos: Path | None
) -> None:
    """Draw the scenes with these numbers that are not there yet. Each depends on its seed and number alone."""
    missing = [number for number in numbers if not (folder / f"{number:06}.npy").exists()]
    if not missing:
        return
    art, decks = fetched_art(art_folder), training_decks(photos) if photos else []
    if photos:
        add_real_print(art, decks, photos)
    for number in reported(missing, folder.name):
        save(draw(art, decks, np.random.default_rng([seed, number])), folder / f"{number:06}")
