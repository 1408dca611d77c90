"""The cameras that send this server their frames. They are given one frame at a time."""

from dataclasses import dataclass

from ginsight.api.errors import Refusal
from ginsight.api.games.sheet import add_up
from ginsight.api.live.owners import PlayerSides
from ginsight.api.live.repeat_filter import SAME_DEAL, Novelty, cards_of
from ginsight.api.live.watcher import Finding, Sight, Watcher
from ginsight.api.schemas.game import StoredGame
from ginsight.api.schemas.live import CallJson
from ginsight.api.store.games import GameStore
from ginsight.api.usecases.calls import Calls
from ginsight.api.usecases.hands import GAME_OVER
from ginsight.scoring import Rules
from ginsight.vision import Photo, Reader

MOST_CAMERAS = 8
"""Each holds a frame or two. A laptop cannot keep up with more, and one that is dropped just starts afresh."""
GONE_SECONDS = 4.0
"""A camera that has sent nothing for this long gives way to another on the same game."""


@dataclass(frozen=True, slots=True)
class Setup:
    """Comes with every frame, so that a restarted server needs to be told nothing."""

    camera: str
    game_id: str | None
    rules: Rules
    """For hands scored without a game."""
    sides: PlayerSides | None
    auto_save: bool


@dataclass
class _Camera:
    watcher: Watcher
    game_id: str | None = None
    heard_at: float = 0.0
    hands: int | None = None
    """How many its game has had, deleted ones too."""
    counted_at: float = float("-inf")
    """When a hand was last saved without its cards, as two counts are."""

    def follow(self, stored: StoredGame, now: float) -> None:
        changes = list(stored.game.latest().values())
        added = self.hands is not None and len(changes) > self.hands
        if added and not changes[-1].hand.entered.has_cards:
            self.counted_at = now
        self.hands = len(changes)


class Cameras:
    def __init__(self, games: GameStore, calls: Calls) -> None:
        self._games, self._calls = games, calls
        self._cameras: dict[str, _Camera] = {}

    def see(self, reader: Reader, setup: Setup, photo: Photo, now: float) -> tuple[Sight, CallJson | None]:
        """What the camera knows after this frame, and the call if it finished a hand."""
        stored = self._games.get(setup.game_id) if setup.game_id else None
        camera = self._camera(reader, setup, now)
        camera.watcher.rules = stored.game.rules if stored else setup.rules
        camera.watcher.upcard = stored.upcard if stored else None
        if stored:
            camera.follow(stored, now)
        sight = camera.watcher.see(photo, now)
        finding = sight.finding
        if finding is None or camera.counted_at > finding.laid_at or (stored and _is_saved(finding, stored)):
            return sight, None
        return sight, self._call(finding, setup)

    def call_now(self, setup: Setup) -> CallJson:
        camera = self._cameras.get(setup.camera)
        finding = camera.watcher.call_now() if camera else None
        if finding is None:
            raise Refusal("no_cards", "The camera sees no hands yet.")
        if call := self._call(finding, setup):
            return call
        raise Refusal("game_over", GAME_OVER)

    def _call(self, finding: Finding, setup: Setup) -> CallJson | None:
        stored = self._games.get(setup.game_id) if setup.game_id else None
        if stored and add_up(stored.game).over:
            return None
        return self._calls.make(finding, stored, setup.sides, setup.auto_save)

    def _camera(self, reader: Reader, setup: Setup, now: float) -> _Camera:
        for name, each in self._cameras.items():
            rival = setup.game_id and name != setup.camera and each.game_id == setup.game_id
            if rival and now - each.heard_at < GONE_SECONDS:
                raise Refusal("other_camera", "Another device's camera is watching this game.")
        # A camera keeps its watcher from game to game: the last hand is still lying there at the rematch.
        camera = self._cameras.pop(setup.camera, None) or _Camera(Watcher(reader, setup.rules))
        camera.hands = camera.hands if camera.game_id == setup.game_id else None
        camera.game_id, camera.heard_at = setup.game_id, now
        self._cameras[setup.camera] = camera
        if len(self._cameras) > MOST_CAMERAS:
            del self._cameras[next(iter(self._cameras))]
        return camera


def _is_saved(finding: Finding, stored: StoredGame) -> bool:
    """The last hand on the sheet may have been photographed or typed, or saved before the server restarted."""
    hand = next(reversed(stored.game.hands().values()), None)
    if hand is None or finding.novelty is Novelty.LAID_AGAIN:
        return False
    saved, lying = set(hand.entered.cards), cards_of(finding.verdict)
    return saved == lying if finding.corrects else len(saved & lying) >= SAME_DEAL
