"""A photographed or called hand, which waits in the store, listed on its game, until it is saved or discarded."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from ginsight.api.drafts.in_progress import entered_otherwise, gist_of, known_hands
from ginsight.api.drafts.progress import Progress, UnsavedHandJson
from ginsight.api.drafts.review_forms import DraftState, ProgressJson
from ginsight.api.drafts.store import Draft
from ginsight.api.errors import Refusal
from ginsight.api.folder import Store
from ginsight.api.forms.entry import CardsJson
from ginsight.api.forms.events import Announce, DraftChanged
from ginsight.api.forms.fields import time_text
from ginsight.api.games.game import Game
from ginsight.api.live.player_sides import PlayerSides, owners
from ginsight.api.picture.files import annotated
from ginsight.api.referee import Case, Verdict, judge
from ginsight.vision import Photo, open_photo

KEPT_SIDE = 2048
"""The most pixels on a stored photo's long side. An index stays legible, and a halved 12 MP photo fits."""


@dataclass(frozen=True)
class Beginning:
    """Where a hand in progress comes from. Without a game it is listed nowhere, and is kept for a day."""

    game_id: str | None = None
    revision: int | None = None
    """Of the sheet when the photo was taken, if that was before now."""
    sides: PlayerSides | None = None
    request_id: str | None = None
    replaces: str | None = None
    called: bool = False
    keyless: bool = False


@dataclass(frozen=True)
class JudgedDraft:
    id: str
    case: Case
    verdict: Verdict
    progress: ProgressJson


class Drafts:
    def __init__(self, store: Store, announce: Announce) -> None:
        self._store, self._announce = store, announce

    def open(self, photos: Sequence[Photo], case: Case, beginning: Beginning | None = None) -> JudgedDraft:
        """Judge a new case and keep it, with one photo for each of its readings."""
        begun = beginning or Beginning()
        verdict = judge(case)
        drafts = self._store.drafts
        listed = drafts.listed(begun.game_id) if begun.game_id else []
        if sent_before := next((each for each in listed if begun.request_id in each.progress.uploads), None):
            return self.judged(sent_before)
        # It is listed only once its photos are on disk.
        draft = drafts.create([photo.jpeg(KEPT_SIDE) for photo in photos], CardsJson.of(verdict.entry), case)
        with self._store.database.transaction(write=True):
            old = drafts.find(begun.replaces) if begun.replaces else None
            old = old if old and old.progress.game == begun.game_id and self._is_open(old) else None
            draft = replace(draft, progress=self._begin(begun, verdict, old))
            drafts.update(draft)
            if old:
                drafts.update(replace(old, progress=old.progress.but(discarded=True, replaced_by=draft.id)))
        if old:
            self._announce(DraftChanged(id=old.id))
        if begun.game_id:
            self._announce(DraftChanged(id=draft.id))
        return self.judged(draft, verdict)

    def get(self, draft_id: str) -> JudgedDraft:
        return self.judged(self.stored(draft_id))

    def is_keyless(self, draft_id: str) -> bool:
        draft = self._store.drafts.get(draft_id)
        return draft.progress.keyless and not (draft.saved or draft.progress.game)

    def stored(self, draft_id: str) -> Draft:
        """Until it is saved it follows its game's rules, which may have been changed since."""
        draft = self._store.drafts.get(draft_id)
        game = None if draft.saved else self._game_of(draft)
        return replace(draft, case=replace(draft.case, rules=game.rules)) if game else draft

    def judged(self, draft: Draft, verdict: Verdict | None = None) -> JudgedDraft:
        verdict, progress, game = verdict or judge(draft.case), draft.progress, self._game_of(draft)
        shown = ProgressJson(
            state=_state(draft, game),
            version=progress.version,
            owners=progress.owners,
            knocked_by=progress.player_at(verdict.knocker_seat),
            can_undo=bool(progress.undo) or self.replaced(draft) is not None,
            known_hands=known_hands(progress, game) if game else None,
            replaced_by=progress.replaced_by,
        )
        return JudgedDraft(draft.id, draft.case, verdict, shown)

    def replaced(self, draft: Draft) -> Draft | None:
        """The draft whose photo the players replaced with this one's, for as long as it is kept."""
        progress = draft.progress
        return (
            self._store.drafts.find(progress.replaces) if progress.replaces and not progress.called else None
        )

    def in_progress(self, game: Game) -> list[Draft]:
        return [draft for draft in self._store.drafts.listed(game.id) if _state(draft, game) == "open"]

    def unsaved(self, game_id: str) -> list[UnsavedHandJson]:
        return [
            UnsavedHandJson(
                draft_id=draft.id,
                called=progress.called,
                begun_at=progress.begun_at,
                winner=progress.winner,
                points=progress.gist.points if progress.gist.settled and progress.owners else None,
            )
            for draft in self.in_progress(self._store.games.get(game_id).game)
            for progress in [draft.progress]
        ]

    def discard(self, draft_id: str) -> None:
        """Doing it twice changes nothing, and a hand that has been saved meanwhile stays saved."""
        with self._store.database.transaction(write=True):
            draft = self._store.drafts.find(draft_id)
            if draft and not draft.saved:
                self._store.drafts.update(replace(draft, progress=draft.progress.but(discarded=True)))
        self._announce(DraftChanged(id=draft_id))

    def photo(self, draft_id: str, number: int) -> bytes:
        return self._store.drafts.photo(draft_id, number)

    def picture(self, draft_id: str, number: int) -> bytes:
        """One photo as a JPEG, with its melds, deadwood and layoffs marked."""
        draft = self.get(draft_id)
        if not 0 <= number < len(draft.case.readings):
            raise Refusal("unknown_photo", "There is no such picture.")
        return annotated(open_photo(self.photo(draft_id, number)), number, draft.verdict)

    def sweep(self) -> None:
        self._store.drafts.sweep_litter()
        self._store.drafts.sweep()

    def _begin(self, begun: Beginning, verdict: Verdict, old: Draft | None) -> Progress:
        now = self._store.games.get(begun.game_id).game.revision if begun.game_id else 0
        revisions = (now, begun.revision, old.progress.revision if old else None)
        return Progress(
            game=begun.game_id,
            revision=min(each for each in revisions if each is not None),
            begun_at=time_text(self._store.clock.now()),
            called=begun.called,
            keyless=begun.keyless,
            owners=owners(verdict, begun.sides) if begun.game_id else None,
            gist=gist_of(verdict),
            uploads=[begun.request_id] if begun.request_id else [],
            replaces=old.id if old else None,
        )

    def _is_open(self, draft: Draft) -> bool:
        return _state(draft, self._game_of(draft)) == "open"

    def _game_of(self, draft: Draft) -> Game | None:
        stored = self._store.games.find(draft.progress.game) if draft.progress.game else None
        return stored.game if stored else None


def _state(draft: Draft, game: Game | None) -> DraftState:
    if draft.saved:
        return "saved"
    if draft.progress.discarded:
        return "discarded"
    return "entered" if game and entered_otherwise(draft.progress, game) else "open"
