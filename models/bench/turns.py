"""Timing two pieces of work against each other."""

import time
from collections.abc import Callable
from statistics import median

ROUNDS = 100


def medians(ours: Callable[[int], object], theirs: Callable[[int], object]) -> tuple[float, float]:
    """In milliseconds. They take turns, so that a busy moment of the machine falls on both."""
    times = [(_milliseconds(ours, turn), _milliseconds(theirs, turn)) for turn in range(ROUNDS)]
    return median(pair[0] for pair in times), median(pair[1] for pair in times)


def _milliseconds(work: Callable[[int], object], turn: int) -> float:
    start = time.perf_counter()
    work(turn)
    return (time.perf_counter() - start) * 1000
