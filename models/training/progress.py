"""Progress as plain lines, which several processes can share and a log file can keep."""

import time
from collections.abc import Callable, Iterator, Sequence
from typing import TypeVar

T = TypeVar("T")
EVERY_SECONDS = 60


def reported(items: Sequence[T], name: str, detail: Callable[[], str] = str) -> Iterator[T]:
    started = last = time.monotonic()
    for done, item in enumerate(items, 1):
        yield item
        now = time.monotonic()
        if now - last > EVERY_SECONDS or done == len(items):
            left = (now - started) / done * (len(items) - done) / 60
            print(f"{name}: {done} of {len(items)}, {left:.0f} min left  {detail()}", flush=True)
            last = now
