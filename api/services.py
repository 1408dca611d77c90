"""What the routes of one running app share."""

from collections.abc import Callable
from typing import Annotated

from fastapi import Depends, Request

from ginsight.api.games.scorebook import Scorebook
from ginsight.api.live.calls import Calls
from ginsight.api.live.cameras import Cameras
from ginsight.api.server.access import Access
from ginsight.api.server.events import Events
from ginsight.api.server.photo_queue import PhotoQueue
from ginsight.api.store.folder import Store
from ginsight.vision import Reader


class Services:
    def __init__(self, store: Store, access: Access, load_reader: Callable[[], Reader]) -> None:
        self.store = store
        self.scorebook = Scorebook(store)
        self.access = access
        self.events = Events()
        self.calls = Calls(store, self.scorebook, self.events)
        self.cameras = Cameras(store.games, self.calls)
        self.photos = PhotoQueue()
        self.loading = self.photos.submit(load_reader)
        """First in the queue: the sheet is served at once, and every photo finds the models loaded."""

    @property
    def reader(self) -> Reader:
        return self.loading.result()

    def close(self) -> None:
        self.photos.close()
        self.calls.close()
        self.store.close()


async def _services(request: Request) -> Services:
    services: Services = request.app.state.services
    return services


Served = Annotated[Services, Depends(_services)]
