"""The cameras that send this server their frames. They are given one frame at a time."""

from dataclasses import dataclass, replace

from ginsight.api.drafts.actions import Drafts, Origin
from ginsight.api.drafts.owners import PlayerSides
from ginsight.api.drafts.state import VerdictSummary
from ginsight.api.errors import Refusal
from ginsight.api.folder import Store
from ginsight.api.games.game import Game
from ginsight.api.games.hand import ScoredHand
from ginsight.api.games.same_hand import KnownHand, Likeness, same_hand
from ginsight.api.games.saving import GAME_OVER
from ginsight.api.live.calls import Calls
from ginsight.api.live.forms import CallJson
from ginsight.api.live.repeat_filter import Novelty, cards_of, same_deal
from ginsight.api.live.watcher import Finding, Sight, Watcher
from ginsight.scoring import Rules
from ginsight.vision import Photo, Reader

MOST_CAMERAS = 8
"""Each holds a frame or two. A laptop cannot keep up with more, and one that is dropped just starts afresh."""
GONE_SECONDS = 4.0
"""A camera that has sent nothing for this long gives way to another on the same game."""
SETTING_UP_SECONDS = 45.0
"""Time to prop a camera up, and too little to play a hand. Cards seen this soon were lying before it looked."""


@dataclass(frozen=True, slots=True)
class Setup:
    """Comes with every frame, so that a restarted server needs to be told nothing."""

    camera: str
    game_id: str | None
    rules: Rules
    """For hands scored without a game."""
    sides: PlayerSides | None
    """If None, those that the game's last camera was told."""
    auto_save: bool


@dataclass
class _Camera:
    watcher: Watcher
    game_id: str | None = None
    heard_at: float = float("-inf")
    since: float = 0.0
    """When it began to watch this game without a break."""
    hands: int | None = None
    """How many its game has had, deleted ones too."""
    counted_at: float | None = None
    """When it saw a hand saved without its cards, as two counts are."""

    def follow(self, game: Game, now: float) -> None:
        changes = list(game.latest().values())
        if self.hands is not None and len(changes) > self.hands and not changes[-1].hand.entered.has_cards:
            self.counted_at = now
        self.hands = len(changes)

    def found_lying(self, finding: Finding) -> bool:
        return self.counted_at is None and finding.laid_at - self.since < SETTING_UP_SECONDS


class Cameras:
    def __init__(self, store: Store, drafts: Drafts, calls: Calls) -> None:
        self._store, self._drafts, self._calls = store, drafts, calls
        self._cameras: dict[str, _Camera] = {}

    def see(self, reader: Reader, setup: Setup, photo: Photo, now: float) -> tuple[Sight, CallJson | None]:
        """What the camera knows after this frame, and the call if it made or withdrew one."""
        stored = self._store.games.get(setup.game_id) if setup.game_id else None
        game, camera = stored.game if stored else None, self._camera(reader, setup, now)
        camera.watcher.rules = game.rules if game else setup.rules
        camera.watcher.upcard = stored.upcard if stored else None
        if game:
            camera.follow(game, now)
        sight, beginning, call = camera.watcher.see(photo, now), self._beginning(setup), None
        if sight.withdrawal:
            call = self._calls.warn(setup.game_id, f"The call is withdrawn: {sight.withdrawal.message}")
        if sight.finding:
            call = self._call(sight.finding, camera, game, beginning, setup.auto_save) or call
        return sight, call

    def sides(self, game_id: str | None) -> PlayerSides | None:
        return self._store.watched.get(game_id).sides

    def call_now(self, setup: Setup) -> CallJson:
        """Review the table as it stands. Whoever asks for that wants to look before anything is saved."""
        camera = self._cameras.get(setup.camera)
        finding = camera.watcher.call_now() if camera else None
        if finding is None:
            raise Refusal("no_cards", "The camera sees no hands yet.")
        if setup.game_id and self._store.games.get(setup.game_id).game.sheet.over:
            raise Refusal("game_over", GAME_OVER)
        call = self._calls.make(finding, self._beginning(setup), auto_save=False)
        assert call
        return call

    def _call(
        self, finding: Finding, camera: _Camera, game: Game | None, beginning: Origin, auto_save: bool
    ) -> CallJson | None:
        if game and (game.sheet.over or self._is_entered(finding, camera, game)):
            self._calls.pass_over(finding, game.id)
            return None
        table = self._store.watched.get(beginning.game_id)
        if finding.corrects:
            if table.call is None or not same_deal(table.cards, cards_of(finding.verdict)):
                return None
            return self._calls.make(finding, replace(beginning, replaces=table.call.draft_id), auto_save)
        last = self._last_hand(game) if game else None
        if game is None or last is None or last.entered.has_cards:
            return self._calls.make(finding, beginning, auto_save)
        # It may be the hand that was last counted, so only the players can say that it is another.
        if camera.found_lying(finding):
            return self._calls.make(finding, replace(beginning, revision=_before_last_hand(game)), False)
        return self._calls.make(finding, beginning, auto_save and not _has_counts_of(last, finding))

    def _is_entered(self, finding: Finding, camera: _Camera, game: Game) -> bool:
        """Whether the players have this table already. This camera may be new, or the server restarted."""
        if camera.counted_at is not None and camera.counted_at >= finding.laid_at:
            return True
        if finding.novelty is Novelty.LAID_AGAIN:
            return False
        lying, last = cards_of(finding.verdict), self._last_hand(game)
        if finding.corrects:
            return last is not None and {*last.entered.cards} == lying
        if last and camera.found_lying(finding) and _has_counts_of(last, finding):
            return True
        known = [
            self._store.watched.get(game.id).cards,
            last.entered.cards if last else (),
            *(draft.state.summary.cards for draft in self._drafts.in_progress(game)),
        ]
        return any(same_deal(lying, cards) for cards in known)

    def _last_hand(self, game: Game) -> ScoredHand | None:
        """At the start of a rematch, the last hand of the game before may still be lying."""
        played = game if game.hands() else self._store.games.before(game.id)
        return next(reversed(played.hands().values()), None) if played else None

    def _beginning(self, setup: Setup) -> Origin:
        with self._store.database.lock:
            table = self._store.watched.get(setup.game_id)
            if setup.sides and setup.sides != table.sides:
                self._store.watched.put(setup.game_id, table.but(sides=setup.sides))
        return Origin(setup.game_id, sides=setup.sides or table.sides, called=True)

    def _camera(self, reader: Reader, setup: Setup, now: float) -> _Camera:
        for name, each in self._cameras.items():
            rival = setup.game_id and name != setup.camera and each.game_id == setup.game_id
            if rival and now - each.heard_at < GONE_SECONDS:
                raise Refusal("other_camera", "Another device's camera is watching this game.")
        # A camera keeps its watcher from game to game: the last hand is still lying there at the rematch.
        camera = self._cameras.pop(setup.camera, None) or _Camera(Watcher(reader, setup.rules))
        if camera.game_id != setup.game_id or now - camera.heard_at > SETTING_UP_SECONDS:
            camera = _Camera(camera.watcher, setup.game_id, since=now)
        camera.heard_at = now
        self._cameras[setup.camera] = camera
        if len(self._cameras) > MOST_CAMERAS:
            del self._cameras[next(iter(self._cameras))]
        return camera


def _has_counts_of(hand: ScoredHand, finding: Finding) -> bool:
    lying = KnownHand(cards_of(finding.verdict), counts=VerdictSummary.of(finding.verdict).counts)
    return same_hand(KnownHand.of(hand), lying) is Likeness.SAME_COUNTS


def _before_last_hand(game: Game) -> int:
    """The revision at which the last hand on the sheet was not saved yet."""
    last = next(reversed(game.hands()), None)
    return next((at for at, change in enumerate(game.changes) if change.hand_id == last), game.revision)
