"""All the use cases over one store, for a door that offers them all.

There is no HTTP, thread or timer in them. Each is given the store, with its clock, and a way to announce.
"""

from ginsight.api.drafts.actions import Drafts
from ginsight.api.drafts.reviewing import Reviews
from ginsight.api.folder import Store
from ginsight.api.forms.events import Announce
from ginsight.api.games.actions import Games
from ginsight.api.games.mender import Mender
from ginsight.api.games.saving import Hands
from ginsight.api.live.calls import Calls
from ginsight.api.live.cameras import Cameras
from ginsight.api.record.actions import Records
from ginsight.api.sharing.backup import Backups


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
