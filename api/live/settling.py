"""Whether two complete hands have lain still for long enough to be called."""

from collections.abc import Iterable, Sequence

from ginsight.api.referee import Verdict
from ginsight.api.referee.verdict import TableCard
from ginsight.scoring.breakdown import HAND_SIZE
from ginsight.vision.tracking.track import Track

STILL_SECONDS = 0.95
"""About a second, and just under, so that a frame which comes a moment early is not waited out again."""
DOUBTFUL_SECONDS = 1.95
"""With a card in doubt. A better frame may settle it, or the card that is really missing may yet be laid."""
LEFT_FROM_PLAY_SECONDS = 8.0
"""When the twentieth card may be nobody's and was not the last laid: it is likelier the discard pile.

That it lay there before either hand cannot be asked, since an arm that rests on it makes it seem newly laid.
"""

_UNHELPED = frozenset({"who_knocked", "upcard_needed", "which_melds", "as_laid"})
"""Questions that no later frame can answer."""


def held_cards(verdict: Verdict) -> list[TableCard]:
    return [*verdict.hand(0), *verdict.hand(1)]


def is_complete(verdict: Verdict) -> bool:
    """Whether it has a score, or lacks only the upcard. Hands that cannot knock are still being played."""
    return verdict.breakdown is not None or (
        len(held_cards(verdict)) >= 2 * HAND_SIZE
        and any(question.code == "upcard_needed" for question in verdict.questions)
    )


def tracks_of(cards: Iterable[TableCard], tracks: Sequence[Track]) -> list[Track]:
    names = {each.seen.card for each in cards if each.seen}
    return [track for track in tracks if track.card in names]


def has_settled(verdict: Verdict, tracks: Sequence[Track]) -> bool:
    """Every card of both hands must be known to have lain there both before and after the same stretch of time.

    So a card that is only remembered can fill the gaps between its sightings, but can never complete a table.
    """
    held = tracks_of(held_cards(verdict), tracks)
    still = min(track.until for track in held) - max(track.since for track in tracks)
    return still >= _patience(verdict, held)


def _patience(verdict: Verdict, held: Sequence[Track]) -> float:
    doubts = [question for question in verdict.questions if question.code not in _UNHELPED]
    if not doubts:
        return STILL_SECONDS
    ids = {name for question in doubts if question.code != "unsure_card" for name in question.cards}
    stray = tracks_of((each for each in verdict.cards if each.id in ids), held)
    laid = max((track.since for track in held if track not in stray), default=float("-inf"))
    return LEFT_FROM_PLAY_SECONDS if any(track.since < laid for track in stray) else DOUBTFUL_SECONDS
