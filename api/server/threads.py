"""The laptop's way of doing the routes' work: on threads, so that a photo never holds up the sheet."""

import asyncio
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from threading import BoundedSemaphore
from typing import ParamSpec, TypeVar

from starlette.concurrency import run_in_threadpool

from ginsight.api.errors import Refusal
from ginsight.api.folder import Store
from ginsight.api.routes.services import Services
from ginsight.vision import Reader

QUEUE_LENGTH = 24
"""Pieces of photo work, the running one included: ten phones, each with a photo and a picture, and some spare."""

_P = ParamSpec("_P")
_T = TypeVar("_T")


class ThreadedServices(Services):
    def __init__(self, store: Store, load_reader: Callable[[], Reader]) -> None:
        super().__init__(store, load_reader)
        # One reading already uses every core, and one photo at a time keeps memory flat.
        self._photo_thread = ThreadPoolExecutor(max_workers=1, thread_name_prefix="photos")
        self._places = BoundedSemaphore(QUEUE_LENGTH)
        # First in the queue: the sheet is served at once, and every photo finds the models loaded.
        self._loading = self._photo_thread.submit(self.reader)

    async def run(self, work: Callable[_P, _T], *args: _P.args, **kwargs: _P.kwargs) -> _T:
        return await run_in_threadpool(work, *args, **kwargs)

    async def run_photo(self, work: Callable[_P, _T], *args: _P.args, **kwargs: _P.kwargs) -> _T:
        if not self._places.acquire(blocking=False):
            raise Refusal("busy", "The laptop is busy with other photos. Try again in a moment.")
        future = self._photo_thread.submit(work, *args, **kwargs)
        future.add_done_callback(lambda _: self._places.release())
        return await asyncio.wrap_future(future)

    async def ready(self) -> None:
        await asyncio.shield(asyncio.wrap_future(self._loading))

    def close(self) -> None:
        self._photo_thread.shutdown(cancel_futures=True)
        super().close()
