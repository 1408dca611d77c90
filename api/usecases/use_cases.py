"""All the use cases over one store, for a door that offers them all."""

from ginsight.api.schemas.events import Announce
from ginsight.api.store.folder import Store
from ginsight.api.usecases.backup import Backups
from ginsight.api.usecases.calls import Calls
from ginsight.api.usecases.cameras import Cameras
from ginsight.api.usecases.drafts import Drafts
from ginsight.api.usecases.games import Games
from ginsight.api.usecases.hands import Hands
from ginsight.api.usecases.mending import Mender
from ginsight.api.usecases.records import Records
from ginsight.api.usecases.reviews import Reviews


class UseCases:
    def __init__(self, store: Store, announce: Announce) -> None:
        self.store = store
        self.games = Games(store, announce)
        self.hands = Hands(store, self.games)
        self.mender = Mender(store, self.games)
        self.records = Records(store, announce)
        self.backups = Backups(store, announce)
        self.drafts = Drafts(store, announce)
        self.reviews = Reviews(store, self.drafts, announce)
        self.calls = Calls(store, self.drafts, self.hands, announce)
        self.cameras = Cameras(store, self.drafts, self.calls)
