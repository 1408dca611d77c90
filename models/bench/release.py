"""A changed live frame, against the first release on the same video. It needs the project's git history."""

import os
import subprocess
import sys
import tempfile
import zipfile
from pathlib import Path
from statistics import median

from ginsight.datasets.arrays import jpeg_bytes
from ginsight.datasets.decks.art import plain_art
from ginsight.datasets.videos.evening import Evening
from ginsight.datasets.videos.script import RATE
from ginsight.models.bench.live import QUALITY
from ginsight.models.bench.row import Row

RELEASE = "8e5b6ad"
TURNS = 3


def _milliseconds(frames: Path, **environment: str) -> float:
    # -P keeps this folder, whose files have names such as `server`, off the path.
    command = [sys.executable, "-P", str(Path(__file__).with_name("watch_frames.py")), str(frames), str(RATE)]
    return float(subprocess.check_output(command, env=os.environ | environment))


def _unpack_release(folder: Path) -> None:
    archive = folder / "release.zip"
    command = ["git", "archive", "--prefix=ginsight/", f"--output={archive}", RELEASE]
    subprocess.run([*command, "api", "models", "scoring", "vision"], check=True)
    with zipfile.ZipFile(archive) as files:
        files.extractall(folder)
    # A plain package, so that none of today's modules can stand in for one of its own.
    (folder / "ginsight/__init__.py").touch()
    # It imports a HEIC plugin that is no longer installed, and that today's stands in for.
    (folder / "pi_heif.py").write_text("from pillow_heif import register_heif_opener\n")


def measure() -> list[Row]:
    with tempfile.TemporaryDirectory() as release, tempfile.TemporaryDirectory() as frames:
        _unpack_release(Path(release))
        for number, frame in enumerate(Evening(plain_art(), seed=0, hands=2).frames()):
            Path(frames, f"{number:04}.jpg").write_bytes(jpeg_bytes(frame, QUALITY))
        turns = [
            (_milliseconds(Path(frames)), _milliseconds(Path(frames), PYTHONPATH=release))
            for _ in range(TURNS)
        ]
    ours, theirs = map(median, zip(*turns, strict=True))
    return [
        Row("A changed live frame of 20 cards", ours, f"Release {RELEASE}, same video", theirs, "ms", 0.5)
    ]
