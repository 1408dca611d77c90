"""Fetch the art and rebuild both models from a seed. Stop it at any time; run again, it carries on."""

import multiprocessing
import os
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import Annotated

import cv2
import typer

from ginsight.datasets.decks.art import fetched_art
from ginsight.models.training import corpus
from ginsight.models.training.fit import fit
from ginsight.models.training.mining import mine
from ginsight.models.training.real_corners import label_corners


@dataclass(frozen=True)
class Round:
    """Each round after the first also learns from the false alarms and real corners that the one before found."""

    scenes: range
    detector_steps: int
    classifier_steps: int
    rate: float


ROUNDS = (Round(range(2000), 4000, 3000, 4e-3), Round(range(7000), 7000, 5000, 3e-3))
FURTHER = Round(range(7000, 12000), 5500, 5000, 1.5e-3)
TRIAL = (Round(range(8), 3, 3, 4e-3), Round(range(12), 3, 3, 3e-3))
SHIPPED = Path(__file__).parents[1]
REAL_REPEATS = 3
"""How many drawn scenes a real photo counts for."""


def _side_by_side(jobs: list[Callable[[], None]]) -> None:
    """A process and one thread each: torch's own threads are several times slower beside any other load."""
    context = multiprocessing.get_context("spawn")
    with ProcessPoolExecutor(len(jobs), context, cv2.setNumThreads, (1,)) as pool:
        for job in [pool.submit(job) for job in jobs]:
            job.result()


def main(
    out: Annotated[Path, typer.Option(help="Scenes, checkpoints and weights go here.")] = Path("runs/train"),
    art: Annotated[Path, typer.Option(help="Where the fonts and vector decks are kept.")] = Path("runs/art"),
    photos: Annotated[
        Path | None, typer.Option(help="Real decks/, corners/ and surfaces/.", exists=True)
    ] = None,
    seed: int = 0,
    further: Annotated[bool, typer.Option(help="One more round, from the shipped weights.")] = False,
    trial: Annotated[bool, typer.Option(help="A few steps of every stage, to see that it all runs.")] = False,
) -> None:
    """Fetch the art and rebuild both models from a seed. Stop it at any time; run again, it carries on."""
    os.environ.update(OMP_NUM_THREADS="1", OPENBLAS_NUM_THREADS="1")
    fetched_art(art)
    workers, before = min(os.cpu_count() or 1, 16), SHIPPED if further else None
    rounds = dict(enumerate(TRIAL if trial else ROUNDS, 1))
    if further:
        rounds = {len(rounds) + 1: TRIAL[-1] if trial else FURTHER}
    for number, plan in rounds.items():
        folder = out / f"round-{number}"
        if not all((folder / f"{name}.onnx").exists() for name in ("detector", "classifier")):
            print(f"Round {number}", flush=True)
            draw = partial(corpus.generate, out / "scenes", seed=seed, art_folder=art, photos=photos)
            _side_by_side([partial(draw, plan.scenes[first::workers]) for first in range(workers)])
            scenes = [path for path in corpus.listed(out / "scenes") if int(path.stem) in plan.scenes]
            real: list[Path] = []
            if before and photos:
                label_corners(photos / "corners", before, folder / "corners", 4 if trial else None)
                real = corpus.listed(folder / "corners")
            if before:
                _side_by_side(
                    [
                        partial(mine, (scenes + real)[first::workers], before, number, seed)
                        for first in range(workers)
                    ]
                )
            scenes += real * REAL_REPEATS
            steps = {"detector": plan.detector_steps, "classifier": plan.classifier_steps}
            _side_by_side(
                [
                    partial(fit, name, folder, scenes, steps[name], plan.rate, seed + number - 1, before)
                    for name in steps
                ]
            )
        before = folder
    print(
        f"The weights are in {before}. Copy them to models/ if `make evaluate WEIGHTS={before}` prefers them."
    )


if __name__ == "__main__":
    typer.run(main)
