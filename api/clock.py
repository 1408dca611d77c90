"""The time, behind one small class so that a test can give the use cases another."""

import time
from datetime import UTC, datetime


class Clock:
    def now(self) -> datetime:
        return datetime.now(UTC)

    def seconds(self) -> float:
        """For countdowns and frames: it never jumps, but means nothing after a restart."""
        return time.monotonic()
