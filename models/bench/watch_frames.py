"""Prints the mean milliseconds for a changed frame of twenty cards, given a folder of frames and their rate.

It is run by its path, with today's code and with the first release's, so it may use only what both have.
"""

import sys
import time
from pathlib import Path
from statistics import mean

from ginsight.api.live.watcher import Watcher
from ginsight.scoring.rules import STANDARD
from ginsight.vision import Reader, open_photo

FIRST_DECODE = 480
"""Pixels, as both servers open a frame."""
FULL_TABLE = 20

if __name__ == "__main__":
    watcher, times = Watcher(Reader(), STANDARD), []
    for number, path in enumerate(sorted(Path(sys.argv[1]).iterdir())):
        frame, began = path.read_bytes(), time.perf_counter()
        sight = watcher.see(open_photo(frame, first_decode=FIRST_DECODE), number / float(sys.argv[2]))
        if sight.changed and len(sight.cards) + len(sight.remembered) >= FULL_TABLE:
            times.append(time.perf_counter() - began)
    print(1000 * mean(times))
