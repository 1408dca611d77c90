"""Photo work, one piece at a time on a thread of its own, so that it never holds up the sheet."""

import asyncio
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from threading import BoundedSemaphore
from typing import ParamSpec, TypeVar

from ginsight.api.errors import Refusal

QUEUE_LENGTH = 24
"""Pieces of work, the running one included: ten phones, each with a photo and a picture, and some spare."""

_P = ParamSpec("_P")
_T = TypeVar("_T")


class PhotoQueue:
    """One reading already uses every core, and one photo at a time keeps memory flat."""

    def __init__(self) -> None:
        self._thread = ThreadPoolExecutor(max_workers=1, thread_name_prefix="photos")
        self._places = BoundedSemaphore(QUEUE_LENGTH)

    def submit(self, work: Callable[_P, _T], *args: _P.args, **kwargs: _P.kwargs) -> Future[_T]:
        if not self._places.acquire(blocking=False):
            raise Refusal("busy", "The laptop is busy with other photos. Try again in a moment.", 503)
        future = self._thread.submit(work, *args, **kwargs)
        future.add_done_callback(lambda _: self._places.release())
        return future

    async def run(self, work: Callable[_P, _T], *args: _P.args, **kwargs: _P.kwargs) -> _T:
        return await asyncio.wrap_future(self.submit(work, *args, **kwargs))

    def close(self) -> None:
        self._thread.shutdown(cancel_futures=True)
