"""`ginsight score` on typed cards, as a whole process, against a Python that does nothing."""

import shutil
import subprocess
import sys
import sysconfig
import time
from statistics import median

from ginsight.datasets.solver_hands import USUAL_SHOWDOWN
from ginsight.models.bench.row import Row

RUNS = 15
_TYPED = ("--knocker-cards", USUAL_SHOWDOWN[0], "--defender-cards", USUAL_SHOWDOWN[1])


def measure() -> list[Row]:
    command = shutil.which("ginsight", path=sysconfig.get_path("scripts")) or "ginsight"
    pairs = [(_run_ms(command, "score", *_TYPED), _run_ms(sys.executable, "-c", "pass")) for _ in range(RUNS)]
    ours, theirs = (median(times) for times in zip(*pairs, strict=True))
    return [Row("`ginsight score` on typed cards, whole process", ours, "`python -c pass`", theirs, "ms")]


def _run_ms(*command: str) -> float:
    start = time.perf_counter()
    subprocess.run(command, check=True, capture_output=True)
    return (time.perf_counter() - start) * 1e3
