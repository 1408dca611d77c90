"""The training loop of all three models: resumable, one thread, on a GPU if there is one."""

import time
from collections import deque
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import cv2
import numpy as np
import torch
from torch import Tensor, nn
from torch.nn import functional

from ginsight.datasets.arrays import Floats, Rng
from ginsight.models.training import card_tiles, examples, networks, onnx_files, tiles
from ginsight.models.training.muon import Muon
from ginsight.models.training.progress import reported
from ginsight.vision import crops, segmenter

CHECKPOINT_SECONDS = 120
WARM_UP_STEPS = 150
DECAYING_SHARE = 0.65
KIND_WEIGHTS = (1, 1, 2.5, 1)
"""Backs count for more, since the scenes hold far more things that look like one than a table does."""
Batch = dict[str, Tensor]


def _detector_losses(model: Any, batch: Batch) -> Tensor:
    found = model(batch["img"].permute(0, 3, 1, 2).float() / 255)
    with torch.autocast(batch["img"].device.type, enabled=False):
        exact = {name: value.float() if isinstance(value, Tensor) else value for name, value in found.items()}
        losses: Tensor = model.loss(batch, exact)[0] / tiles.BATCH
    return losses


def _classifier_losses(model: Any, batch: Batch) -> Tensor:
    answers, labels = model(batch["img"]).float(), batch["labels"]
    classes = labels[:, : examples.CLASSES].long()
    offsets, weights = labels[:, examples.CLASSES :].chunk(2, dim=1)

    def choice(column: int, part: slice) -> Tensor:
        return functional.cross_entropy(
            answers[:, part], classes[:, column], ignore_index=examples.UNKNOWN, label_smoothing=0.004
        )

    def flag(column: int, part: int) -> Tensor:
        known = classes[:, column] != examples.UNKNOWN
        return functional.binary_cross_entropy_with_logits(answers[:, part], labels[:, column], known.float())

    misplaced = (
        functional.smooth_l1_loss(answers[:, crops.POINTS], offsets, reduction="none", beta=0.03) * weights
    )
    return torch.stack(
        [
            choice(0, crops.GLYPH),
            choice(1, crops.SUIT),
            0.2 * choice(2, crops.INK),
            0.5 * flag(3, crops.COVERED),
            0.5 * flag(4, crops.MIRRORED),
            0.3 * flag(5, crops.RIGHT_CORNER),
            5 * misplaced.mean(),
        ]
    )


def _segmenter_losses(model: Any, batch: Batch) -> Tensor:
    answers = model(batch["img"]).float()
    kinds, uncovered, at_index, outlined = batch["targets"][:, :4].unbind(dim=1)
    logs = answers[:, segmenter.KIND].log_softmax(dim=1)
    # In the order of the kinds, of which the last is "a face or the table".
    logs = torch.cat([logs, logs[:, :2].logsumexp(dim=1, keepdim=True)], dim=1)

    def flag(plane: int, truth: Tensor) -> Tensor:
        known = (truth != card_tiles.UNKNOWN).float()
        return functional.binary_cross_entropy_with_logits(answers[:, plane], truth, known)

    misplaced = functional.smooth_l1_loss(
        answers[:, segmenter.CENTRE.start :], batch["targets"][:, 4:], reduction="none", beta=0.03
    )
    return torch.stack(
        [
            4 * functional.nll_loss(logs, kinds.long(), logs.new_tensor(KIND_WEIGHTS)),
            1.5 * flag(segmenter.UNCOVERED, uncovered),
            4 * flag(segmenter.AT_INDEX, at_index),
            25 * (misplaced * outlined[:, None]).mean(),
        ]
    )


@dataclass(frozen=True)
class Recipe:
    new: Callable[[], Any]
    batches: Callable[[Sequence[Path], Rng], Iterator[dict[str, Floats]]]
    losses: Callable[[Any, Batch], Tensor]
    exported: Callable[[Any], nn.Module]
    input_shape: tuple[int, ...]
    free_axes: dict[int, str]


RECIPES = {
    "detector": Recipe(
        networks.new_detector,
        tiles.batches,
        _detector_losses,
        networks.ExportedDetector,
        (1, 64, 64, 3),
        {1: "height", 2: "width"},
    ),
    "classifier": Recipe(
        networks.Classifier,
        examples.batches,
        _classifier_losses,
        lambda model: model,
        (2, crops.HEIGHT, crops.WIDTH, 3),
        {0: "crops"},
    ),
    "segmenter": Recipe(
        networks.Segmenter,
        card_tiles.batches,
        _segmenter_losses,
        lambda model: model,
        (1, 64, 64, 3),
        {1: "height", 2: "width"},
    ),
}


def _optimisers(model: nn.Module, half: bool) -> list[torch.optim.Optimizer]:
    weights = [p for p in model.parameters() if p.requires_grad]
    hidden = [
        p
        for p in weights
        if p.ndim > 1 and p.shape[0] >= 16 and p.shape[1] >= 16 and p.shape[0] != crops.OUTPUTS
    ]
    rest = [p for p in weights if all(p is not other for other in hidden)]
    return [
        Muon(hidden, weight_decay=0.05, half=half),
        torch.optim.AdamW(rest, betas=(0.9, 0.99), weight_decay=0, fused=True),
    ]


def fit(
    name: str, folder: Path, scenes: Sequence[Path], steps: int, rate: float, seed: int, start: Path | None
) -> None:
    """Train `name` into `folder`, from the weights in the folder `start`, or from where it was stopped."""
    torch.set_num_threads(1)
    cv2.setNumThreads(1)
    torch.set_flush_denormal(True)
    torch.manual_seed(seed)
    device = "cuda" if torch.cuda.is_available() else "cpu"
    # bfloat16 is quicker where the hardware has it, and many times slower where it must be emulated.
    half = torch.cuda.is_bf16_supported() if device == "cuda" else torch.cpu._is_avx512_bf16_supported()
    recipe, checkpoint = RECIPES[name], folder / f"{name}.pt"
    folder.mkdir(parents=True, exist_ok=True)
    model = recipe.new().to(device, memory_format=torch.channels_last).train()
    optimisers, done = _optimisers(model, half), 0
    if checkpoint.exists():
        state = torch.load(checkpoint, map_location=device)
        model.load_state_dict(state["model"])
        for optimiser, saved in zip(optimisers, state["optimisers"], strict=True):
            optimiser.load_state_dict(saved)
        done = state["step"]
    elif start and (start / checkpoint.name).exists():
        model.load_state_dict(torch.load(start / checkpoint.name, map_location=device)["model"])
    elif start:
        examples_of = recipe.batches(scenes, np.random.default_rng(seed))
        pixels = torch.cat([torch.from_numpy(next(examples_of)["img"]) for _ in range(8)])
        onnx_files.restore(recipe.exported(model), start / f"{name}.onnx", pixels.to(device))
        model.train()

    batches, saved_at = recipe.batches(scenes, np.random.default_rng([seed, done])), time.monotonic()
    recent: deque[Floats] = deque(maxlen=200)
    for step in reported(
        range(done + 1, steps + 1), name, lambda: f"losses {np.mean(recent, axis=0).round(3)}"
    ):
        batch = {key: torch.from_numpy(value).to(device) for key, value in next(batches).items()}
        with torch.autocast(device, torch.bfloat16, enabled=half):
            losses = recipe.losses(model, batch)
        losses.sum().backward()  # type: ignore[no-untyped-call]
        nn.utils.clip_grad_norm_(model.parameters(), 10, foreach=True)
        for optimiser in optimisers:
            optimiser.param_groups[0]["lr"] = rate * min(
                step / WARM_UP_STEPS, 1, (1 - (step - 1) / steps) / DECAYING_SHARE
            )
            optimiser.step()
            optimiser.zero_grad()
        recent.append(losses.detach().cpu().numpy())
        if step == steps or time.monotonic() - saved_at > CHECKPOINT_SECONDS:
            state = {
                "model": model.state_dict(),
                "optimisers": [each.state_dict() for each in optimisers],
                "step": step,
            }
            torch.save(state, checkpoint.with_suffix(".part"))
            checkpoint.with_suffix(".part").replace(checkpoint)
            saved_at = time.monotonic()
    network = recipe.exported(model.cpu().to(memory_format=torch.contiguous_format))
    onnx_files.export(network, recipe.input_shape, recipe.free_axes, folder / f"{name}.onnx")
